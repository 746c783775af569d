package dev.afina.cli;

import dev.afina.jit.train.ExampleTable;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "export",
    description = "Print the history's training rows as CSV.",
    footerHeading = "%nExample:%n",
    footer = "  afina jit export > rows.csv")
final class JitExportCommand implements Action {
  @Mixin private RowOptions rows = new RowOptions();

  @Override
  public ExitStatus run(Invocation invocation) throws IOException {
    ExampleTable.print(rows.rows(invocation), invocation.terminal()::result);
    return ExitStatus.DONE;
  }
}
