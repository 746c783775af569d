package dev.afina.cli;

import dev.afina.exec.BadInput;
import dev.afina.exec.process.Supervisor;
import dev.afina.layout.bolt.Bolt;
import dev.afina.layout.deploy.AccessRights;
import dev.afina.tuner.history.HistoryFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "build",
    description = {
      "Lay a program out from the runs in the history, without running it.",
      "`--merge bayes` is the whole method of Assis (2005)."
    },
    sortOptions = false,
    footerHeading = "%nExample:%n",
    footer = "  afina layout build app -o app.fast --merge bayes --alpha 0.5")
final class LayoutBuildCommand implements Action {
  @Parameters(paramLabel = "PROGRAM", description = "The executable, as the linker left it.")
  private Path program = Path.of("");

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "OUT",
      description = "Where to write the new one.")
  private Path output = Path.of("");

  @Mixin private RecipeOptions recipe = new RecipeOptions();

  @Override
  public ExitStatus run(Invocation invocation) throws IOException {
    Path file = invocation.directory().resolve(output);
    try (Supervisor supervisor = invocation.supervisor();
        HistoryFile history = invocation.history()) {
      Bolt bolt =
          Bolt.of(invocation.directory().resolve(program), supervisor, invocation.environment());
      if (Files.exists(file)
          && (!Files.isRegularFile(file) || Files.isSameFile(file, bolt.program().file()))) {
        throw new BadInput("usage", "-o must name a file, and not the program itself");
      }
      Path binary = recipe.build(bolt, bolt.program().profileStore(history));
      Files.createDirectories(file.resolveSibling("."));
      AccessRights.of(bolt.program().file())
          .install(binary, Files.exists(file) ? file.toRealPath() : file);
    }
    invocation
        .terminal()
        .result("%s: %s. It is neither checked nor timed.".formatted(output, recipe.recipe()));
    return ExitStatus.DONE;
  }
}
