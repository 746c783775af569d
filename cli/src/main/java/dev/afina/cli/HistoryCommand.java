package dev.afina.cli;

import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "history",
    description = {"List, show and prune past runs of `afina tune`.", "Alone, it lists them."},
    subcommands = {HistoryListCommand.class, HistoryShowCommand.class, HistoryPruneCommand.class},
    footerHeading = "%nExamples:%n",
    footer = {"  afina history", "  afina history show 12", "  afina history prune --keep 50"})
final class HistoryCommand implements Action {
  @Mixin private HistoryListing listing = new HistoryListing();

  @Override
  public ExitStatus run(Invocation invocation) throws IOException {
    return listing.print(invocation);
  }
}
