package dev.afina.cli;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.afina.cli.report.Report;
import dev.afina.cli.terminal.TerminalProgress;
import dev.afina.exec.Host;
import dev.afina.tuner.history.HistoryFile;
import dev.afina.tuner.history.Tunings;
import dev.afina.tuner.out.OutFolder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Gathers what is to be told of one tuning, and leaves it in the out folder and the history. */
final class Ledger {
  private final Invocation invocation;
  private final String typed;
  private final ObjectMapper json = new ObjectMapper();
  private final Set<Refusal> refusals = new LinkedHashSet<>();
  private final List<String> summary = new ArrayList<>();
  private final List<String> next = new ArrayList<>();

  /** Something that was left alone. */
  record Refusal(String place, String id, String message) {}

  /** {@code typed} is the command line. */
  Ledger(Invocation invocation, String typed) {
    this.invocation = invocation;
    this.typed = typed;
  }

  /** Shows a job's progress, and takes note of its refusals. */
  TerminalProgress progress() {
    return invocation
        .terminal()
        .progress((place, id, message) -> refusals.add(new Refusal(place, id, message)));
  }

  /** Prints what came of a job. */
  void conclude(Summary closing) {
    closing.lines().forEach(invocation.terminal()::result);
    summary.addAll(closing.lines());
    next.addAll(closing.next());
  }

  /** Writes result.json and report.html, for a tuning that may yet go on. */
  ObjectNode store(OutFolder out, Object result) throws IOException {
    ObjectNode all = json.valueToTree(result);
    all.put("invocation", typed).put("folder", invocation.directory().toString());
    all.set("summary", json.valueToTree(summary));
    all.set("next", json.valueToTree(next));
    all.set("refusals", json.valueToTree(refusals));
    out.storeResult(all.toPrettyString() + "\n");
    new Report(out).write();
    OutOption.showWarnings(out, invocation);
    return all;
  }

  /** The same for one that has ended, on {@code host}. */
  void publish(OutFolder out, Object result, Host host) throws IOException {
    out.earlierWinner()
        .ifPresent(line -> {
          summary.add(line);
          invocation.terminal().result(line);
        });
    String stored = store(out, result).toString();
    try (HistoryFile history = invocation.history()) {
      new Tunings(history).add(host, invocation.directory(), stored);
    }
    invocation.terminal().result("Report: " + invocation.shown(new Report(out).file()));
  }
}
