package dev.afina.jit.evaluate;

import static java.util.Objects.requireNonNull;

import dev.afina.tuner.race.Speedup;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How one program did, round by round.
 *
 * @param baseline the accuracy of always predicting the default plan
 * @param runSeconds of the whole process; all contenders have the same number
 * @param compileSeconds of both compilers together
 */
public record Score(
    String program,
    Accuracy accuracy,
    Accuracy baseline,
    Map<Contender, List<Double>> runSeconds,
    Map<Contender, List<Double>> compileSeconds) {

  /** These, and last the one that stands for them all. */
  static List<Score> withOverall(List<Score> scores) {
    return Stream.concat(scores.stream(), Stream.of(overall(scores))).toList();
  }

  /** In each round, the geometric mean of all programs. Their accuracies count the same. */
  private static Score overall(List<Score> scores) {
    return new Score(
        "All",
        mean(scores.stream().map(Score::accuracy).toList()),
        mean(scores.stream().map(Score::baseline).toList()),
        geometricMeans(scores.stream().map(Score::runSeconds).toList()),
        geometricMeans(scores.stream().map(Score::compileSeconds).toList()));
  }

  private static Accuracy mean(List<Accuracy> all) {
    return new Accuracy(
        all.stream().mapToInt(Accuracy::methods).sum(),
        all.stream().mapToDouble(Accuracy::ofMethods).average().orElseThrow(),
        all.stream().mapToDouble(Accuracy::ofTime).average().orElseThrow());
  }

  private static Map<Contender, List<Double>> geometricMeans(
      List<Map<Contender, List<Double>>> all) {
    Map<Contender, List<Double>> means = new EnumMap<>(Contender.class);
    all.getFirst()
        .forEach((contender, rounds) ->
            means.put(
                contender,
                IntStream.range(0, rounds.size())
                    .mapToObj(round ->
                        Speedup.geometricMean(
                            all.stream().map(it -> of(it, contender).get(round)).toList()))
                    .toList()));
    return means;
  }

  boolean wasTimed() {
    return !runSeconds.isEmpty();
  }

  Speedup speedup(Contender rival) {
    return Speedup.of(of(runSeconds, Contender.DEFAULT), of(runSeconds, rival)).orElseThrow();
  }

  /** Its compile time over the default's. */
  double compileRatio(Contender rival) {
    return Speedup.ratio(of(compileSeconds, rival), of(compileSeconds, Contender.DEFAULT));
  }

  static List<Double> of(Map<Contender, List<Double>> seconds, Contender contender) {
    return requireNonNull(seconds.get(contender));
  }
}
