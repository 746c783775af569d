package dev.afina.cli;

import dev.afina.cli.lsp.Menu;
import dev.afina.cli.lsp.Server;
import dev.afina.cli.lsp.Setup;
import dev.afina.exec.BadInput;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "lsp",
    description = "Offer the refactorings in an editor, as a language server on stdin and stdout.",
    footerHeading = "%nExample:%n",
    footer = "  afina lsp --factor 4 --factor 8 -I include")
final class LspCommand implements Action {
  @Option(
      names = "--factor",
      paramLabel = "N",
      description = "A factor to offer for unroll and unroll-and-jam (default: 2 and 4).")
  private List<Integer> factors = List.of(2, 4);

  @Option(names = "--size", paramLabel = "N", description = "A tile size to offer (default: 32).")
  private List<Integer> sizes = List.of(32);

  // Some editors add it to every server's command.
  @Option(names = "--stdio", hidden = true)
  boolean stdio;

  @ParentCommand private AfinaCommand afina = new AfinaCommand();
  @Mixin private CompileOptions compileOptions = new CompileOptions();

  @Override
  public ExitStatus run(Invocation invocation) {
    requireUpTo(RefactoringOptions.MAX_FACTOR, "--factor", factors);
    requireUpTo(RefactoringOptions.MAX_SIZE, "--size", sizes);
    Menu menu = new Menu(factors, sizes);
    Setup setup =
        new EditorSetup(
            compileOptions, invocation, new Failures(invocation.terminal(), afina.debug));
    boolean orderly =
        Server.serve(menu, setup, invocation.input(), invocation.terminal().outStream());
    return orderly ? ExitStatus.DONE : ExitStatus.REFUSED;
  }

  private static void requireUpTo(int most, String option, List<Integer> values) {
    for (int value : values) {
      if (value < 2 || value > most) {
        throw new BadInput(
            "usage", "%s must be from 2 to %d, not %d".formatted(option, most, value));
      }
    }
  }
}
