package dev.afina.tuner.compare;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * How far a real result may be from the original's.
 *
 * @param relative as a share of its size
 */
public record Tolerance(double relative) {
  public static final Tolerance EXACT = new Tolerance(0);

  /** About the square root of the precision of a binary real of so many {@code bits}. */
  public static Tolerance ofReals(int bits) {
    return new Tolerance(bits >= Double.SIZE ? 1e-8 : bits >= Float.SIZE ? 1e-4 : 1e-2);
  }

  public boolean isExact() {
    return relative == 0;
  }

  /** Whether two lines have the same words, and close numbers but for those in {@code skipped}. */
  boolean accepts(Line one, Line other, Set<Integer> skipped) {
    if (isExact() || !one.shape().equals(other.shape())) {
      return false;
    }
    List<String> ours = one.fields();
    List<String> theirs = other.fields();
    return ours.size() == theirs.size()
        && IntStream.range(0, ours.size())
            .allMatch(
                index -> skipped.contains(index) || accepts(ours.get(index), theirs.get(index)));
  }

  boolean accepts(String one, String other) {
    return one.equals(other)
        || (!isExact()
            && Distance.between(one, other)
                .filter(
                    distance -> distance.isReal() && distance.isWithin(relative * distance.size()))
                .isPresent());
  }

  /** As in "1e-8". */
  public String phrase() {
    return String.format(Locale.ROOT, "%.0e", relative).replace("e-0", "e-");
  }
}
