package dev.afina.bench;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What a program printed: lines of a label and a value. */
record Output(String text) {
  /** Relative. Compilers fuse multiplications and additions differently, so last digits differ. */
  static final double TOLERANCE = 1e-9;

  private static final String TIMING = "product seconds";
  private static final Pattern REAL = Pattern.compile("[-+]?\\d*\\.\\d+([eE][-+]?\\d+)?");

  /** What follows {@code label} on the first line that starts with it. */
  Optional<String> value(String label) {
    return text.lines()
        .filter(line -> line.startsWith(label))
        .map(line -> line.substring(label.length()).strip())
        .findFirst();
  }

  /** The time that a matrix product measured for itself. */
  OptionalDouble productSeconds() {
    return value(TIMING).stream().mapToDouble(Double::parseDouble).findFirst();
  }

  /** Whether, timings aside, words and integers are equal and reals within the tolerance. */
  boolean agreesWith(Output expected) {
    List<String> ours = words();
    List<String> theirs = expected.words();
    return ours.size() == theirs.size()
        && IntStream.range(0, ours.size()).allMatch(at -> agree(ours.get(at), theirs.get(at)));
  }

  private List<String> words() {
    return text.lines()
        .filter(line -> !line.startsWith(TIMING))
        .flatMap(line -> Arrays.stream(line.strip().split("\\s+")))
        .toList();
  }

  private static boolean agree(String word, String expected) {
    if (!REAL.matcher(word).matches() || !REAL.matcher(expected).matches()) {
      return word.equals(expected);
    }
    double reference = Double.parseDouble(expected);
    return Math.abs(Double.parseDouble(word) - reference) <= TOLERANCE * Math.abs(reference);
  }
}
