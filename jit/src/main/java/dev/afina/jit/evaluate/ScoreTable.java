package dev.afina.jit.evaluate;

import dev.afina.tuner.race.Speedup;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An evaluation as Markdown: accuracy, and then run and compile time if they were measured. */
public record ScoreTable(List<Score> scores) {
  public ScoreTable {
    scores = List.copyOf(scores);
  }

  public List<String> lines() {
    List<Score> rows = Score.withOverall(scores);
    List<String> lines = new ArrayList<>();
    lines.addAll(
        table(
            Stream.of("Methods", "Accuracy", "By time", "Accuracy of `default`", "By time"),
            rows,
            ScoreTable::accuracies));
    if (scores.getFirst().wasTimed()) {
      lines.add("");
      lines.addAll(
          table(
              Stream.concat(Stream.of("Run, s"), rivals("Speed-up, ")),
              rows,
              ScoreTable::speedups));
      lines.add("");
      lines.addAll(
          table(
              Stream.concat(Stream.of("Compile, s"), rivals("Share left, ")),
              rows,
              ScoreTable::compileTimes));
    }
    return lines;
  }

  private static Stream<String> rivals(String prefix) {
    return Contender.RIVALS.stream().map(rival -> prefix + rival.title());
  }

  private static Stream<String> accuracies(Score score) {
    return Stream.concat(
        Stream.of(Integer.toString(score.accuracy().methods())),
        Stream.of(score.accuracy(), score.baseline())
            .flatMap(it -> Stream.of(percent(it.ofMethods()), percent(it.ofTime()))));
  }

  private static Stream<String> speedups(Score score) {
    return Stream.concat(
        Stream.of(usual(score.runSeconds())),
        Contender.RIVALS.stream()
            .map(score::speedup)
            .map(it -> "%.3f (%.2f to %.2f)".formatted(it.estimate(), it.low(), it.high())));
  }

  private static Stream<String> compileTimes(Score score) {
    return Stream.concat(
        Stream.of(usual(score.compileSeconds())),
        Contender.RIVALS.stream().map(rival -> percent(score.compileRatio(rival))));
  }

  private static String usual(Map<Contender, List<Double>> seconds) {
    return "%.2f".formatted(Speedup.geometricMean(Score.of(seconds, Contender.DEFAULT)));
  }

  private static String percent(double share) {
    return "%.0f%%".formatted(100 * share);
  }

  private static List<String> table(
      Stream<String> head, List<Score> rows, Function<Score, Stream<String>> cells) {
    List<String> titles = head.toList();
    List<String> lines = new ArrayList<>();
    lines.add(line("Program", titles.stream()));
    lines.add(line("---", titles.stream().map(_ -> "---:")));
    rows.forEach(score -> lines.add(line(score.program().replace("|", "\\|"), cells.apply(score))));
    return lines;
  }

  private static String line(String first, Stream<String> rest) {
    return rest.collect(Collectors.joining(" | ", "| " + first + " | ", " |"));
  }
}
