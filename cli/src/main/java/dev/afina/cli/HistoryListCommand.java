package dev.afina.cli;

import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "list",
    description = "List past runs, the latest first.",
    footerHeading = "%nExample:%n",
    footer = "  afina history list --last 5 --json")
final class HistoryListCommand implements Action {
  @Mixin private HistoryListing listing = new HistoryListing();

  @Override
  public ExitStatus run(Invocation invocation) throws IOException {
    return listing.print(invocation);
  }
}
