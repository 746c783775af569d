package dev.afina.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.afina.build.SourceProgram;
import dev.afina.build.Target;
import dev.afina.build.Toolchain;
import dev.afina.exec.compiler.Compiler;
import dev.afina.exec.process.Command;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.process.Usage;
import dev.afina.exec.profile.Profile;
import dev.afina.exec.runner.BuildContext;
import dev.afina.exec.runner.LocalRunner;
import dev.afina.exec.runner.Program;
import dev.afina.exec.runner.Runner;
import dev.afina.exec.trial.Build;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.trial.Pgo;
import dev.afina.exec.trial.SourceKind;
import dev.afina.exec.trial.Trial;
import dev.afina.tuner.Findings;
import dev.afina.tuner.Optimization;
import dev.afina.tuner.Tuning;
import dev.afina.tuner.out.OutFolder;
import dev.afina.tuner.publish.ResultWriter;
import dev.afina.tuner.race.Speedup;
import dev.afina.tuner.result.Conclusion;
import dev.afina.tuner.result.Samples;
import dev.afina.tuner.result.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** Stores a configuration as a tuning would, had it won. Nothing is timed. */
public record HandMadeWinner(BuildContext context, Program program, Runner runner) {
  private static final double LIMIT_SECONDS = 120;

  /** Makes the configuration, while the program is open. */
  public interface Maker {
    Configuration make(HandMadeWinner tuning) throws Exception;
  }

  /**
   * Returns result.json. A change of sources gains 1.5 times, and with {@code last} the whole gains
   * twice.
   */
  public static ObjectNode store(Shell shell, Target target, Optimization last, Maker maker)
      throws Exception {
    return store(shell, target, last, maker, Optional.empty());
  }

  /** The same, where {@code patch} makes the sources that are right in any program. */
  public static ObjectNode store(
      Shell shell, Target target, Optimization last, Maker maker, Optional<Maker> patch)
      throws Exception {
    try (Supervisor supervisor = new Supervisor(shell.scratch());
        OutFolder out = OutFolder.lock(shell.folder().resolve(OutFolder.USUAL))) {
      BuildContext context = shell.buildContext(supervisor);
      Program program = target.open(context);
      Runner runner = new LocalRunner(context, program, Command.NO_INPUT);
      Configuration winner = maker.make(new HandMadeWinner(context, program, runner));
      Optional<Tuning.Patch> separate = Optional.empty();
      if (patch.isPresent()) {
        separate =
            Optional.of(
                new Tuning.Patch(
                    patch.get().make(new HandMadeWinner(context, program, runner)).sources(),
                    new Speedup(1.2, 1.2, 1.2)));
      }
      List<Tuning.Stage> stages = new ArrayList<>();
      if (!winner.sources().isEmpty()) {
        stages.add(new Tuning.Stage(new ToyOptimization(), faster(1.5), Findings.empty()));
      }
      stages.add(new Tuning.Stage(last, faster(2 / 1.5), Findings.empty()));
      ResultWriter.Result result =
          new ResultWriter(
                  context,
                  program,
                  runner,
                  out,
                  shell.folder(),
                  !(target instanceof Target.OfCommand))
              .write(
                  new Tuning(
                      stages,
                      faster(2),
                      winner,
                      separate,
                      true,
                      OptionalInt.empty(),
                      Profile.NONE,
                      Profile.NONE,
                      List.of()));
      ObjectMapper json = new ObjectMapper();
      result.json().set("summary", json.valueToTree(result.summary()));
      result.json().set("next", json.valueToTree(result.next()));
      out.storeResult(result.json().toString());
      return result.json();
    }
  }

  private static Conclusion faster(double times) {
    List<Double> original = List.of(times, times);
    List<Double> tuned = List.of(1.0, 1.0);
    return new Conclusion(
        Verdict.FASTER,
        new Speedup(times, times, times),
        "by hand",
        null,
        null,
        new Samples(original, tuned, List.of(), List.of()),
        new Conclusion.Usages(List.of(Usage.NONE), List.of(Usage.NONE)),
        List.of());
  }

  /** The original, with one word of the source {@code name} replaced. */
  public Configuration replacing(String name, String word, String other) throws IOException {
    Path source = program.workload().root().resolve(name);
    return Configuration.ORIGINAL.withSources(
        Map.of(source, Files.readString(source).replace(word, other)));
  }

  public Configuration built(Configuration configuration) throws IOException {
    assertThat(runner.build(List.of(configuration), LIMIT_SECONDS).getFirst())
        .isInstanceOf(Build.Made.class);
    return configuration;
  }

  public void run(Configuration configuration) throws IOException {
    assertThat(
            runner
                .run(new Trial(built(configuration), LIMIT_SECONDS, false, false))
                .ending()
                .succeeded())
        .isTrue();
  }

  /** {@code base} with the counts of a training run. */
  public Configuration trained(Configuration base, Pgo.Format format) throws IOException {
    Path counts = runner.newFolder("counts");
    run(
        base.withCompile(
            base.compile().withPgo(new Pgo(Pgo.Phase.GENERATE, format, counts.toString()))));
    if (format == Pgo.Format.LLVM) {
      Toolchain toolchain = ((SourceProgram) program).toolchain();
      Compiler clang =
          toolchain.installed(SourceKind.C).stream()
              .filter(each -> each.family() == Compiler.Family.CLANG)
              .findFirst()
              .orElseThrow();
      assertThat(toolchain.mergeCounts(clang, counts)).isEmpty();
    }
    return base.withCompile(
        base.compile().withPgo(new Pgo(Pgo.Phase.USE, format, counts.toString())));
  }
}
