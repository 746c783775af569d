package dev.afina.cli.listing;

import dev.afina.cli.terminal.Terminal;
import dev.afina.ir.Reason;
import dev.afina.loops.survey.FileReport;
import dev.afina.loops.survey.NestReport;
import dev.afina.refactor.Advice;
import java.util.List;

/** Prints each nest as it is found, and then the totals, for people. */
public final class TextListing implements NestListing {
  private final Terminal terminal;
  private final Tally tally = new Tally();

  public TextListing(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void add(FileReport file) {
    tally.add(file);
    if (file instanceof FileReport.Read(List<NestReport> nests)) {
      nests.forEach(this::print);
    }
  }

  private void print(NestReport nest) {
    String verdict = nest.refusal().isEmpty() ? "modelled" : "not modelled";
    terminal.result("%s: depth %d, %s".formatted(nest.origin(), nest.depth(), verdict));
    nest.refusal()
        .ifPresent(reason ->
            terminal.result("  line %d: %s".formatted(reason.origin().line(), withId(reason))));
    nest.findings().forEach(finding -> terminal.result("  " + finding));
    for (Advice advice : nest.advice()) {
      terminal.result("  advice: " + withId(advice.reason()));
      terminal.result("    " + Remedy.command(advice));
    }
  }

  private static String withId(Reason reason) {
    return reason.message() + " [" + reason.id() + "]";
  }

  @Override
  public void finish() {
    tally.lines().forEach(terminal::result);
  }
}
