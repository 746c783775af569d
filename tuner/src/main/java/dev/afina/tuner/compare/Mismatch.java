package dev.afina.tuner.compare;

import dev.afina.exec.trial.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The lines of two outputs that are not the same at the same place.
 *
 * @param complete false if there are too many to hold, and these are only the first
 */
record Mismatch(List<Line> first, List<Line> second, boolean complete) {
  private static final int LIMIT_LINES = 200_000;
  private static final int LIMIT_CHARACTERS = 16 << 20;

  static Mismatch between(Output one, Output other, LineTest test) throws IOException {
    return between(one, other, test, LIMIT_LINES);
  }

  static Mismatch between(Output one, Output other, LineTest test, int mostLines)
      throws IOException {
    List<Line> first = new ArrayList<>();
    List<Line> second = new ArrayList<>();
    if (Files.mismatch(Path.of(one.file()), Path.of(other.file())) < 0) {
      return new Mismatch(first, second, true);
    }
    try (LineReader firstReader = new LineReader(one);
        LineReader secondReader = new LineReader(other)) {
      long characters = 0;
      while (characters < LIMIT_CHARACTERS && first.size() + second.size() < mostLines) {
        Optional<Line> left = firstReader.next();
        Optional<Line> right = secondReader.next();
        if (left.isEmpty() && right.isEmpty()) {
          return new Mismatch(first, second, true);
        }
        if (left.isEmpty() || right.isEmpty() || differ(left.get(), right.get(), test)) {
          left.ifPresent(first::add);
          right.ifPresent(second::add);
          characters += length(left) + length(right);
        }
      }
      return new Mismatch(first, second, false);
    }
  }

  private static boolean differ(Line one, Line other, LineTest test) {
    return !one.text().equals(other.text()) && !test.accepts(one, other, Set.of());
  }

  private static int length(Optional<Line> line) {
    return line.map(present -> present.text().length()).orElse(0);
  }

  /** The lines that are held, as if they were all. */
  Mismatch asComplete() {
    return new Mismatch(first, second, true);
  }

  /** Without the lines that both outputs have, in different places. */
  Mismatch withoutMoved() {
    return new Mismatch(without(first, second), without(second, first), complete);
  }

  private static List<Line> without(List<Line> lines, List<Line> others) {
    Map<String, Integer> available = new HashMap<>();
    others.forEach(line -> available.merge(line.text(), 1, Integer::sum));
    List<Line> left = new ArrayList<>();
    for (Line line : lines) {
      if (available.merge(line.text(), -1, Integer::sum) < 0) {
        left.add(line);
      }
    }
    return left;
  }
}
