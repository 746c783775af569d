package dev.afina.cli.listing;

import dev.afina.cli.terminal.Terminal;
import dev.afina.ir.Reason;
import dev.afina.loops.survey.FileReport;
import dev.afina.loops.survey.NestReport;
import dev.afina.refactor.Advice;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Prints each nest as it is found, and then the totals, for people. */
public final class TextListing implements NestListing {
  private final Terminal terminal;
  private final Totals totals = new Totals();

  public TextListing(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void add(FileReport file) {
    totals.add(file);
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
      terminal.result("    " + NestListing.commandFor(advice));
    }
  }

  private static String withId(Reason reason) {
    return reason.message() + " [" + reason.id() + "]";
  }

  @Override
  public void finish() {
    totals.lines().forEach(terminal::result);
  }

  /** Counts the files, the nests, and each reason why a nest is not modelled. */
  private static final class Totals {
    private final Map<String, Integer> byReason = new TreeMap<>();
    private final SkippedLanguages languages = new SkippedLanguages();
    private int files;
    private int filesRead;
    private int nests;
    private int modelled;
    private int advised;

    void add(FileReport file) {
      files++;
      if (file instanceof FileReport.Read read) {
        filesRead++;
        read.nests().forEach(this::add);
      } else if (file instanceof FileReport.Unsupported unsupported) {
        languages.add(unsupported);
      }
    }

    private void add(NestReport nest) {
      nests++;
      modelled += nest.refusal().isEmpty() ? 1 : 0;
      advised += nest.advice().isEmpty() ? 0 : 1;
      nest.refusal().ifPresent(reason -> byReason.merge(reason.id(), 1, Integer::sum));
    }

    List<String> lines() {
      List<String> lines = new ArrayList<>();
      if (files > 1) {
        lines.add("Read %d of %d files.".formatted(filesRead, files));
      }
      languages.forEach((message, _) ->
          lines.add(Character.toUpperCase(message.charAt(0)) + message.substring(1) + "."));
      if (nests > 0) {
        lines.add("Modelled %d of %s.".formatted(modelled, nests(nests)));
      } else if (filesRead > 0 || languages.isEmpty()) {
        lines.add(
            languages.isEmpty()
                ? "No loops found."
                : "No loops found in the files that were read.");
      }
      if (advised > 0) {
        lines.add("Advice for %s.".formatted(nests(advised)));
      }
      if (!byReason.isEmpty()) {
        lines.add("Not modelled, by reason:");
      }
      byReason.entrySet().stream()
          .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
          .forEach(count -> lines.add("%7d  %s".formatted(count.getValue(), count.getKey())));
      return lines;
    }

    private static String nests(int count) {
      return count + (count == 1 ? " nest" : " nests");
    }
  }
}
