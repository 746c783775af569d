package dev.afina.cli;

import dev.afina.exec.process.Shell;
import dev.afina.exec.process.Usage;
import dev.afina.jit.tune.Change;
import dev.afina.jit.tune.JvmResult;
import dev.afina.tuner.race.Speedup;
import dev.afina.tuner.result.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * The lines that close the tuning of a JVM program.
 *
 * @param args the word that names jvm.args on {@code java}'s command line
 */
record JvmSummary(JvmResult result, String args) implements Summary {
  @Override
  public List<String> lines() {
    Speedup speedup = result.speedup();
    if (result.verdict() != Verdict.FASTER || speedup == null) {
      return List.of(TuneSummary.refusal(result.verdict(), result.explanation(), speedup));
    }
    List<String> lines = new ArrayList<>();
    result.changes().stream().map(JvmSummary::describe).forEach(lines::add);
    lines.add(TuneSummary.gain(speedup, result.samples().original(), result.samples().tuned()));
    List<Usage> before = result.usage().original();
    List<Usage> after = result.usage().tuned();
    String cpu =
        "  CPU time from %.3g s to %.3g s"
            .formatted(mean(before, Usage::cpuSeconds), mean(after, Usage::cpuSeconds));
    String memory =
        "; peak memory from %.0f MB to %.0f MB"
            .formatted(
                mean(before, Usage::peakBytes) / (1 << 20),
                mean(after, Usage::peakBytes) / (1 << 20));
    boolean wasMetered =
        Stream.concat(before.stream(), after.stream()).allMatch(run -> run.peakBytes() > 0);
    lines.add(cpu + (wasMetered ? memory : "") + ".");
    lines.add("Verified: " + result.explanation() + ".");
    lines.add(
        "  It suits runs of this length. A much longer one, or a service, may be slower with it:"
            + " tune on the run that matters.");
    lines.add("Run: " + run());
    return lines;
  }

  @Override
  public List<String> next() {
    return result.verdict() == Verdict.FASTER ? List.of(run()) : List.of();
  }

  private String run() {
    return "java " + Shell.quoted(args) + " ...";
  }

  private static String describe(Change change) {
    String detail =
        change.methods() > 0
            ? "plans for %d methods".formatted(change.methods())
            : String.join(" ", change.flags());
    return "%.2fx, %s%s"
        .formatted(change.speedup(), change.done(), detail.isEmpty() ? "" : ": " + detail);
  }

  private static double mean(List<Usage> runs, ToDoubleFunction<Usage> part) {
    return runs.stream().mapToDouble(part).average().orElseThrow();
  }
}
