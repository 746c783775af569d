package dev.afina.cli;

import dev.afina.jit.learn.Model;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "learn",
    description = "Make a model from the history's training rows.",
    sortOptions = false,
    footerHeading = "%nExample:%n",
    footer = "  afina jit learn --learner tree --set depth=4 --features bytecodes,Looping")
final class JitLearnCommand implements Action {
  @Mixin private LearnerOptions learner = new LearnerOptions();
  @Mixin private RowOptions rows = new RowOptions();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Where to write the model (default: afina.model).")
  private Path output = Path.of("afina.model");

  @Override
  public ExitStatus run(Invocation invocation) throws IOException {
    Model model = learner.learner().learn(rows.rows(invocation));
    Path file = invocation.directory().resolve(output);
    Files.createDirectories(file.resolveSibling("."));
    model.write(file);
    invocation.terminal().result(output + ": " + model);
    return ExitStatus.DONE;
  }
}
