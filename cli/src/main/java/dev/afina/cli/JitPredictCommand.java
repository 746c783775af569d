package dev.afina.cli;

import dev.afina.bytecode.Features;
import dev.afina.bytecode.MethodId;
import dev.afina.cli.terminal.TerminalProgress;
import dev.afina.exec.BadInput;
import dev.afina.exec.process.Supervisor;
import dev.afina.jit.jvm.ArgumentFile;
import dev.afina.jit.jvm.Setup;
import dev.afina.jit.learn.Model;
import dev.afina.jit.plan.Assignment;
import dev.afina.jit.plan.Plan;
import dev.afina.jit.plan.Thresholds;
import dev.afina.jit.scan.ClassPath;
import dev.afina.tuner.out.OutFolder;
import dev.afina.tuner.publish.ResultWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "predict",
    description = {
      "Write a jvm.args with a plan for each method, without running anything.",
      "Nothing shows that it is faster; `afina tune -- java ARGS` measures that."
    },
    sortOptions = false,
    footerHeading = "%nExample:%n",
    footer = {"  afina jit predict app.jar --out plans", "  java @plans/jvm.args -jar app.jar"})
final class JitPredictCommand implements Action {
  private static final ArgumentFile ARGUMENTS = new ArgumentFile("predicted, and not measured.");

  @Parameters(
      arity = "1..*",
      paramLabel = "CLASSPATH",
      description = "Jars and class folders, singly or joined by colons.")
  private List<String> paths = new ArrayList<>();

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where to leave jvm.args (default: afina-out).")
  private Path out = OutFolder.USUAL;

  @Mixin private ModelOption model = new ModelOption();

  @Override
  public ExitStatus run(Invocation invocation) throws IOException {
    try (OutFolder folder =
        OutFolder.lock(invocation.directory().resolve(out).normalize(), ARGUMENTS.names())) {
      if (folder.find(OutFolder.RESULT).or(() -> folder.find(OutFolder.PATCH)).isPresent()) {
        throw new BadInput(
            "out-folder-in-use", out + " holds the result of a tuning; choose another --out");
      }
      predict(folder, invocation);
    }
    return ExitStatus.DONE;
  }

  private void predict(OutFolder folder, Invocation invocation) throws IOException {
    Model chosen = model.read(invocation);
    Map<MethodId, Features> methods;
    try (TerminalProgress progress = invocation.terminal().progress()) {
      ClassPath classes = ClassPath.named(paths, invocation.directory()).followingManifests();
      methods = classes.features(Model::isWorthAPlan, progress);
    }
    Map<MethodId, Plan> plans = Thresholds.affordable(chosen.predict(methods));
    try (Supervisor supervisor = invocation.supervisor()) {
      Path staging = supervisor.newFolder("staging");
      ARGUMENTS.write(
          Setup.of(Assignment.widely(plans)).options(supervisor.newFolder("plans")),
          staging,
          folder.folder());
      folder.storeWinner(
          new OutFolder.Winner(Optional.empty(), ResultWriter.filesIn(staging), Map.of()));
    }
    OutOption.showWarnings(folder, invocation);
    Consumer<String> print = invocation.terminal()::result;
    Assignment.countByPlan(plans.values())
        .forEach(it -> print.accept("%7d %s".formatted(it.getValue(), it.getKey())));
    print.accept(
        "%d methods in all. Smaller ones get the most common plan.".formatted(methods.size()));
    ARGUMENTS
        .command(invocation.shown(folder.pathOf(ArgumentFile.NAME)))
        .ifPresent(command -> print.accept("Run: " + command));
  }
}
