package dev.afina.tuner.compare;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * How far the user's own flags move the original's results from those of its strict build. A winner
 * may differ from the original by not much more.
 */
public final class Yardstick {
  private static final int MARGIN = 10;

  /** A larger relative difference is no rounding error, and says nothing of other numbers. */
  private static final double ROUNDING = 1e-4;

  private static final double EPSILON = Math.ulp(1.0);
  private static final double LARGEST_RESIDUAL = 1e-12;

  /** Whole numbers this large that differ by more than rounding are taken for checksums. */
  private static final double CHECKSUM_SIZE = 1e5;

  /** One number in all lines of an output that have the same words. */
  private record Column(String output, String shape, int field) {}

  private record Place(String output, int line) {}

  private final Tolerance tolerance;

  /** The largest difference in each; infinite where none can be measured. */
  private final Map<Column, Double> moved = new HashMap<>();

  private final Set<Place> rewordedLines = new HashSet<>();
  private final Set<String> unjudgedOutputs = new HashSet<>();
  private final Set<String> notJudged = new LinkedHashSet<>();
  private final Map<String, Long> passedChecksums = new HashMap<>();
  private double rounding;
  private double largest;
  private double distance;
  private boolean identical = true;

  /** A winner that is reassociated may also be off by its {@code tolerance}. */
  Yardstick(Tolerance tolerance) {
    this.tolerance = tolerance;
  }

  /** Takes in a line of the original that differs from its like in the strict build. */
  void measure(String output, Line plain, Line strict, Set<Integer> masked) {
    List<String> ours = plain.fields();
    List<String> theirs = strict.fields();
    if (!plain.shape().equals(strict.shape()) || ours.size() != theirs.size()) {
      rewordedLines.add(new Place(output, plain.number()));
      notJudged.add(nameOf(plain, output));
      return;
    }
    for (int field : differing(ours, theirs, masked)) {
      Optional<Distance> found =
          Distance.between(ours.get(field), theirs.get(field))
              .filter(it -> it.isReal() || it.size() < CHECKSUM_SIZE || it.relative() < ROUNDING);
      moved.merge(
          new Column(output, plain.shape(), field),
          found.map(Distance::absolute).orElse(Double.POSITIVE_INFINITY),
          Math::max);
      if (found.isEmpty()) {
        notJudged.add("a number in " + nameOf(plain, output));
        continue;
      }
      largest = Math.max(largest, found.get().relative());
      if (found.get().isReal() && found.get().relative() < ROUNDING) {
        rounding = Math.max(rounding, found.get().relative());
      }
    }
  }

  private static String nameOf(Line line, String output) {
    return "line " + line.number() + " of " + output;
  }

  /** Gives up an output that the user's flags change in a way that has no distance. */
  void leaveOut(String output) {
    unjudgedOutputs.add(output);
    notJudged.add(output);
  }

  /**
   * Notes that a winner's {@code output} is not the original's, and says whether that is judged.
   */
  boolean judges(String output) {
    identical = false;
    return !unjudgedOutputs.contains(output);
  }

  boolean hasPassed(String output, long checksum) {
    return Long.valueOf(checksum).equals(passedChecksums.get(output));
  }

  void notePassed(String output, long checksum) {
    passedChecksums.put(output, checksum);
  }

  boolean accepts(String output, Line expected, Line actual, Set<Integer> masked) {
    if (rewordedLines.contains(new Place(output, expected.number()))) {
      return true;
    }
    List<String> ours = expected.fields();
    List<String> theirs = actual.fields();
    String shape = expected.shape();
    if (!shape.equals(actual.shape()) || ours.size() != theirs.size()) {
      return false;
    }
    double farthest = 0;
    for (int field : differing(ours, theirs, masked)) {
      double own = moved.getOrDefault(new Column(output, shape, field), 0.0);
      if (Double.isFinite(own)) {
        Optional<Distance> close =
            Distance.between(ours.get(field), theirs.get(field))
                .filter(it -> it.isWithin(allowed(it, own)));
        if (close.isEmpty()) {
          return false;
        }
        farthest = Math.max(farthest, close.get().relative());
      }
    }
    distance = Math.max(distance, farthest);
    return true;
  }

  /** One number may escape the flags by chance, so the rounding seen in any real counts for all. */
  private double allowed(Distance found, double own) {
    double relative = found.isReal() ? Math.max(MARGIN * rounding, tolerance.relative()) : 0;
    // A residual such as (mass - mass0) / mass0 moves in steps of one rounding error of 1.
    boolean isResidual =
        rounding > 0 && found.size() > EPSILON / MARGIN && found.size() < LARGEST_RESIDUAL;
    return Math.max(MARGIN * Math.max(own, isResidual ? EPSILON : 0), relative * found.size());
  }

  private static int[] differing(List<String> ours, List<String> theirs, Set<Integer> masked) {
    int[] fields = new int[ours.size()];
    int count = 0;
    for (int field = 0; field < fields.length; field++) {
      if (!ours.get(field).equals(theirs.get(field)) && !masked.contains(field)) {
        fields[count++] = field;
      }
    }
    return Arrays.copyOf(fields, count);
  }

  /** What the comparisons with this yardstick have shown so far. */
  public LastBits lastBits() {
    return identical
        ? LastBits.IDENTICAL
        : new LastBits(
            false, distance, largest, notJudged.stream().limit(LastBits.MOST_NAMED).toList());
  }
}
