package dev.afina.cli;

import dev.afina.loops.search.FactorChoice;
import java.util.ArrayList;
import java.util.List;

/** The lines that show a race of factors. {@code patch} and {@code git apply} skip them. */
record FactorTable(FactorChoice choice) {
  List<String> lines() {
    List<String> lines = new ArrayList<>();
    if (!choice.standings().isEmpty()) {
      lines.add("%-8s  %10s  %8s  %4s".formatted("factor", "time", "speed-up", "runs"));
      choice.standings().stream().map(this::row).forEach(lines::add);
    }
    choice
        .winner()
        .ifPresent(winner -> {
          String gain = TuneSummary.interval(choice.speedup().orElseThrow());
          lines.add("Faster: %s with --factor %s, on fresh runs.".formatted(gain, winner.label()));
          lines.add("Verified: " + choice.explanation() + ".");
        });
    return lines;
  }

  /** Why the loop stays as it is. */
  String whyNoWinner() {
    return choice.explanation()
        + choice.speedup().map(speedup -> ": " + TuneSummary.interval(speedup)).orElse("");
  }

  private String row(FactorChoice.Standing standing) {
    double speedup = choice.standings().getFirst().seconds() / standing.seconds();
    boolean won =
        choice.winner().filter(winner -> winner.label().equals(standing.label())).isPresent();
    return "%-8s  %8.3f s  %7.2fx  %4d%s"
        .formatted(
            standing.label(), standing.seconds(), speedup, standing.runs(), won ? "  chosen" : "");
  }
}
