package dev.afina.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.afina.cli.report.Json;
import dev.afina.cli.terminal.Terminal;
import dev.afina.tuner.history.HistoryFile;
import dev.afina.tuner.history.Tunings;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import picocli.CommandLine.Option;

/** The list of past runs, and its options. */
final class HistoryListing {
  private static final String ROW = "%5s  %-16s  %-14s  %8s  %s";

  @Option(names = "--last", paramLabel = "N", description = "How many runs to list (default: 50).")
  private int last = 50;

  @Option(names = "--json", description = "Print a JSON list.")
  private boolean json;

  static Json resultOf(Tunings.Tuning run) throws IOException {
    return Json.parse(run.result().getBytes(UTF_8), "run " + run.id() + " of the history");
  }

  static String localTime(Tunings.Tuning run) {
    return "%tF %<tR".formatted(run.ended().atZone(ZoneId.systemDefault()));
  }

  ExitStatus print(Invocation invocation) throws IOException {
    List<Tunings.Tuning> runs;
    try (HistoryFile history = invocation.history()) {
      runs = new Tunings(history).latest(Math.max(0, last));
    }
    Terminal terminal = invocation.terminal();
    if (json) {
      terminal.result(asJson(runs));
    } else if (runs.isEmpty()) {
      terminal.remark("afina: the history holds no run; `afina tune` adds one");
    } else {
      terminal.result(ROW.formatted("Run", "Ended", "Verdict", "Speed-up", "Folder and command"));
      for (Tunings.Tuning run : runs) {
        terminal.result(row(run));
      }
    }
    return ExitStatus.DONE;
  }

  private static String row(Tunings.Tuning run) throws IOException {
    Json result = resultOf(run);
    return ROW.formatted(
        run.id(),
        localTime(run),
        result.text("verdict"),
        result.has("speedup") ? "%.2fx".formatted(result.at("speedup").number("estimate")) : "-",
        run.folder() + ": " + result.text("invocation"));
  }

  private static String asJson(List<Tunings.Tuning> runs) throws IOException {
    ArrayNode all = new ObjectMapper().createArrayNode();
    for (Tunings.Tuning run : runs) {
      Json result = resultOf(run);
      all.addObject()
          .put("id", run.id())
          .put("ended", run.ended().toString())
          .put("folder", run.folder())
          .put("invocation", result.text("invocation"))
          .put("verdict", result.text("verdict"))
          .set("speedup", result.node().get("speedup"));
    }
    return all.toPrettyString();
  }
}
