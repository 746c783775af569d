package dev.afina.cli;

import dev.afina.tuner.race.Speedup;
import dev.afina.loops.search.HotSpot;
import dev.afina.tuner.result.Result;
import dev.afina.tuner.result.RunResult;
import dev.afina.tuner.result.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The lines that close a tuning.
 *
 * @param apply the command that puts the result into the source tree
 * @param patch where the change can be read first
 * @param build the command that builds it, from the working folder
 * @param appliesFirst whether the build command needs the result to be applied
 */
record TuneSummary(Result result, String apply, String patch, String build, boolean appliesFirst)
    implements Summary {
  @Override
  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    result.hotSpots().stream().map(TuneSummary::describe).forEach(lines::add);
    lines.addAll(runs());
    Speedup speedup = result.speedup();
    if (result.verdict() != Verdict.FASTER || speedup == null) {
      lines.add(refusal(result.verdict(), result.explanation(), speedup));
      return lines;
    }
    lines.add(gain(speedup, result.samples().original(), result.samples().tuned()));
    lines.add(threads(speedup));
    lines.add("Verified: " + result.explanation() + ".");
    if (!result.reassociated()) {
      lines.add(
          "  Under your own flags, the last bits can still differ where the compiler fuses a"
              + " multiply and an add.");
    }
    lines.add("Build: " + (appliesFirst ? apply + " && " : "") + build);
    lines.add("Next: read " + patch + ", then `" + apply + "`.");
    return lines;
  }

  @Override
  public List<String> next() {
    if (result.verdict() != Verdict.FASTER) {
      return List.of();
    }
    return appliesFirst ? List.of(apply, build) : List.of(build, apply);
  }

  static String refusal(Verdict verdict, String explanation, @Nullable Speedup speedup) {
    return (verdict == Verdict.NOTHING_TO_TRY ? "Nothing to try: " : "No gain: ")
        + explanation
        + (speedup == null ? "" : ": " + interval(speedup))
        + ".";
  }

  static String gain(Speedup speedup, List<Double> original, List<Double> tuned) {
    return "Faster: %s, from %.3g s to %.3g s."
        .formatted(
            interval(speedup), Speedup.geometricMean(original), Speedup.geometricMean(tuned));
  }

  private static String describe(HotSpot spot) {
    String place =
        "%s:%d (%.0f%% of the run): ".formatted(spot.file(), spot.line(), 100 * spot.share());
    return place
        + (spot.changed()
            ? "%.1fx%s, %s"
                .formatted(
                    spot.speedup(),
                    spot.reassociated() ? " (reassociated)" : "",
                    String.join("; ", spot.done()))
            : "left alone, with %d %s tried"
                .formatted(spot.tried(), spot.tried() == 1 ? "candidate" : "candidates"));
  }

  private List<String> runs() {
    List<RunResult> runs = result.runs();
    return IntStream.range(0, runs.size() > 1 ? runs.size() : 0)
        .mapToObj(index ->
            "Run %d (%s): %s"
                .formatted(
                    index + 1, runs.get(index).command(), interval(runs.get(index).speedup())))
        .toList();
  }

  static String interval(Speedup speedup) {
    return "%.2fx (95%% interval %.2f to %.2f)"
        .formatted(speedup.estimate(), speedup.low(), speedup.high());
  }

  private String threads(Speedup speedup) {
    int threads = result.setting().threads();
    if (result.samples().tunedOnOneThread().equals(result.samples().tuned())) {
      return "  All of it is gained on one thread.";
    }
    return result
        .samples()
        .speedupOnOneThread()
        .map(alone ->
            "  %.2fx on one thread, times %.2fx through %d threads."
                .formatted(alone, speedup.estimate() / alone, threads))
        .orElse(
            "  That is on %d threads; the budget left no time for a run on one."
                .formatted(threads));
  }
}
