package dev.afina.cli;

import dev.afina.exec.process.Shell;
import dev.afina.layout.tune.LayoutResult;
import dev.afina.tuner.race.Speedup;
import dev.afina.tuner.result.Verdict;
import java.util.List;

/**
 * The lines that close the tuning of an executable.
 *
 * @param binary where the winner is
 */
record LayoutSummary(LayoutResult result, String binary) implements Summary {
  @Override
  public List<String> lines() {
    Speedup speedup = result.speedup();
    if (result.verdict() != Verdict.FASTER || speedup == null) {
      return List.of(TuneSummary.refusal(result.verdict(), result.explanation(), speedup));
    }
    return List.of(
        "The best of %d layouts: %s."
            .formatted(result.candidates().size(), result.changes().getFirst().done()),
        TuneSummary.gain(speedup, result.samples().original(), result.samples().tuned()),
        "Verified: " + result.explanation() + ".",
        "Run: " + run(),
        "  To strip it, use llvm-strip. GNU strip breaks it.");
  }

  @Override
  public List<String> next() {
    return result.verdict() == Verdict.FASTER ? List.of(run()) : List.of();
  }

  private String run() {
    return Shell.quoted(binary) + " ...";
  }
}
