package dev.afina.jit.evaluate;

import dev.afina.tuner.race.Speedup;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * An evaluation as evaluation.json holds it.
 *
 * @param programs the last stands for them all
 */
public record Figures(int format, String learner, List<Program> programs) {
  /** Its maps are by the rivals' titles, and empty if nothing was timed. */
  public record Program(
      String program,
      Accuracy accuracy,
      Accuracy baseline,
      Map<String, Speedup> speedups,
      Map<String, Double> compileShares) {}

  public static Figures of(String learner, List<Score> scores) {
    return new Figures(1, learner, Score.withOverall(scores).stream().map(Figures::of).toList());
  }

  private static Program of(Score score) {
    Map<String, Speedup> speedups = new LinkedHashMap<>();
    Map<String, Double> compileShares = new LinkedHashMap<>();
    for (Contender rival : score.wasTimed() ? Contender.RIVALS : List.<Contender>of()) {
      speedups.put(rival.title(), score.speedup(rival));
      compileShares.put(rival.title(), score.compileRatio(rival));
    }
    return new Program(
        score.program(), score.accuracy(), score.baseline(), speedups, compileShares);
  }
}
