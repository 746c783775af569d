package dev.afina.bench;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What a program printed: lines of a label and a value. */
record Output(String text) {
  /** Relative. Compilers fuse multiplications and additions differently, so last digits differ. */
  private static final double TOLERANCE = 1e-9;

  /** For a program that says that it computes in single precision. */
  private static final double SINGLE_TOLERANCE = 1e-5;

  private static final Pattern TIMING = Pattern.compile("(\\S+) seconds .*");
  private static final Pattern REAL = Pattern.compile("[-+]?\\d*\\.\\d+([eE][-+]?\\d+)?");

  /** What follows {@code label} on the first line that starts with it. */
  Optional<String> value(String label) {
    return text.lines()
        .filter(line -> line.startsWith(label))
        .map(line -> line.substring(label.length()).strip())
        .findFirst();
  }

  /** The routines that the program timed itself, each on a line such as "NT seconds 0.5". */
  List<String> timedRoutines() {
    return TIMING.matcher(text).results().map(line -> line.group(1)).toList();
  }

  double seconds(String routine) {
    return Double.parseDouble(value(routine + " seconds").orElseThrow());
  }

  /** Whether, timings aside, words and integers are equal and reals within the tolerance. */
  boolean agreesWith(Output expected) {
    List<String> ours = words();
    List<String> theirs = expected.words();
    double tolerance =
        expected.value("single precision").isPresent() ? SINGLE_TOLERANCE : TOLERANCE;
    return ours.size() == theirs.size()
        && IntStream.range(0, ours.size())
            .allMatch(at -> agree(ours.get(at), theirs.get(at), tolerance));
  }

  private List<String> words() {
    return text.lines()
        .filter(line -> !TIMING.matcher(line).matches())
        .flatMap(line -> Arrays.stream(line.strip().split("\\s+")))
        .toList();
  }

  private static boolean agree(String word, String expected, double tolerance) {
    if (!REAL.matcher(word).matches() || !REAL.matcher(expected).matches()) {
      return word.equals(expected);
    }
    double reference = Double.parseDouble(expected);
    return Math.abs(Double.parseDouble(word) - reference) <= tolerance * Math.abs(reference);
  }
}
