package dev.afina.tuner.publish;

import static java.util.Objects.requireNonNull;

import dev.afina.exec.process.Usage;
import dev.afina.exec.workload.Service;
import dev.afina.tuner.Tuning;
import dev.afina.tuner.account.Account;
import dev.afina.tuner.account.AccountLines;
import dev.afina.tuner.race.Speedup;
import dev.afina.tuner.result.Conclusion;
import dev.afina.tuner.result.Samples;
import dev.afina.tuner.result.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** The lines that say what a tuning found. */
final class Summary {
  private final List<String> lines = new ArrayList<>();

  Summary(Tuning tuning, Optional<Account> account, Optional<Service.Goal> goal) {
    account.map(AccountLines::of).ifPresent(lines::addAll);
    Conclusion whole = tuning.whole();
    long winners = tuning.stages().stream().filter(stage -> stage.conclusion().won()).count();
    for (Tuning.Stage stage : tuning.stages()) {
      lines.addAll(stage.findings().lines());
      Conclusion own = stage.conclusion();
      String name = stage.optimization().name();
      if (own.won() && winners > 1) {
        lines.add("  Gained by " + name + ": " + requireNonNull(own.speedup()).phrase() + ".");
      } else if (!own.won() && !own.equals(whole)) {
        lines.add("  Nothing gained by " + name + ": " + why(own));
      }
    }
    for (int run = 0; whole.runs().size() > 1 && run < whole.runs().size(); run++) {
      lines.add(
          "Run %d (%s): %s"
              .formatted(
                  run + 1,
                  whole.runs().get(run).command(),
                  whole.runs().get(run).speedup().phrase()));
    }
    if (!whole.won()) {
      lines.add(
          (whole.verdict() == Verdict.NOTHING_TO_TRY ? "Nothing to try: " : "No gain: ")
              + why(whole));
      return;
    }
    Speedup speedup = requireNonNull(whole.speedup());
    lines.add(
        "Faster: %s, from %.3g s to %.3g s."
            .formatted(
                speedup.phrase(),
                Speedup.geometricMean(whole.samples().original()),
                Speedup.geometricMean(whole.samples().tuned())));
    goal.ifPresent(it -> lines.add("  These are " + it.figures() + "."));
    if (!tuning.winner().launch().options().isEmpty()) {
      lines.add(usage(whole.usage(), goal.isPresent()));
    } else if (winners == 1
        && !tuning.winner().sources().isEmpty()
        && tuning.threads().isPresent()) {
      lines.add(threads(whole.samples(), speedup, tuning.threads().getAsInt()));
    }
    lines.add("Verified: " + whole.explanation() + ".");
    Optional.ofNullable(whole.lastBits())
        .ifPresent(lastBits -> lines.add("  " + lastBits.sentence()));
    tuning.stages().stream()
        .filter(stage -> stage.conclusion().won())
        .flatMap(stage -> stage.findings().advice().stream())
        .forEach(advice -> lines.add("  " + advice));
  }

  private static String why(Conclusion lost) {
    Speedup speedup = lost.speedup();
    return lost.explanation() + (speedup == null ? "" : ": " + speedup.phrase()) + ".";
  }

  private static String threads(Samples samples, Speedup speedup, int threads) {
    if (samples.tunedOnOneThread().equals(samples.tuned())) {
      return "  All of it is gained on one thread.";
    }
    return samples
        .speedupOnOneThread()
        .map(alone ->
            "  %.2fx on one thread, times %.2fx through %d threads."
                .formatted(alone, speedup.estimate() / alone, threads))
        .orElse(
            "  That is on %d threads; the budget left no time for a run on one."
                .formatted(threads));
  }

  /** Options of a JVM may buy their speed with these. */
  private static String usage(Conclusion.Usages usage, boolean isService) {
    String cpu =
        "  CPU time from %.3g s to %.3g s"
            .formatted(
                mean(usage.original(), Usage::cpuSeconds), mean(usage.tuned(), Usage::cpuSeconds));
    String memory =
        "; peak memory from %.0f MB to %.0f MB"
            .formatted(
                mean(usage.original(), Usage::peakBytes) / (1 << 20),
                mean(usage.tuned(), Usage::peakBytes) / (1 << 20));
    boolean wasMetered =
        !isService
            && Stream.concat(usage.original().stream(), usage.tuned().stream())
                .allMatch(run -> run.peakBytes() > 0);
    return cpu + (wasMetered ? memory : "") + ".";
  }

  private static double mean(List<Usage> runs, ToDoubleFunction<Usage> part) {
    return runs.stream().mapToDouble(part).average().orElseThrow();
  }

  List<String> lines() {
    return List.copyOf(lines);
  }
}
