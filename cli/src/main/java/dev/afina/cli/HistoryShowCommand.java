package dev.afina.cli;

import dev.afina.cli.report.Json;
import dev.afina.cli.terminal.Terminal;
import dev.afina.tuner.history.HistoryFile;
import dev.afina.tuner.history.Tunings;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "show",
    description = "Show what a past run found.",
    footerHeading = "%nExample:%n",
    footer = "  afina history show 12 --json > result.json")
final class HistoryShowCommand implements Action {
  @Parameters(paramLabel = "RUN", description = "Its number, as `afina history` lists it.")
  private long id;

  @Option(names = "--json", description = "Print its result.json.")
  private boolean json;

  @Override
  public ExitStatus run(Invocation invocation) throws IOException {
    Tunings.Tuning run;
    try (HistoryFile history = invocation.history()) {
      run = new Tunings(history).get(id);
    }
    Json result = HistoryListing.resultOf(run);
    Terminal terminal = invocation.terminal();
    if (json) {
      terminal.result(result.node().toPrettyString());
      return ExitStatus.DONE;
    }
    terminal.result(result.text("invocation"));
    terminal.result(
        "  in %s, on %s, for %.0f s until %s: %s"
            .formatted(
                run.folder(),
                result.at("machine").text("processor"),
                result.number("seconds"),
                HistoryListing.localTime(run),
                result.text("verdict")));
    result.texts("summary").forEach(terminal::result);
    return ExitStatus.DONE;
  }
}
