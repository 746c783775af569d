package dev.afina.tuner.compare;

import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Lines whose words vary in one place, as when a time is given in the unit that suits it. Their
 * numbers before and after that place are still compared.
 *
 * @param start of their shapes
 * @param numbersVary whether that place may hold numbers too, as in "1 min 3 s"
 */
record Rewording(String start, String end, boolean numbersVary) {
  /** Two lines that begin with less than this in common are two messages. */
  private static final int LEAST_START = 3;

  static Optional<Rewording> between(Line one, Line other) {
    String ours = one.shape();
    String theirs = other.shape();
    int common = Arrays.mismatch(ours.toCharArray(), theirs.toCharArray());
    if (common < LEAST_START) {
      return Optional.empty();
    }
    int lastField = ours.lastIndexOf('#', common - 1);
    String start = ours.substring(0, lastField < 0 ? common : lastField + 1);
    int from = ours.indexOf('#', start.length());
    while (from >= 0 && !theirs.substring(start.length()).endsWith(ours.substring(from))) {
      from = ours.indexOf('#', from + 1);
    }
    Rewording words = new Rewording(start, from < 0 ? "" : ours.substring(from), false);
    return Optional.of(
            words.fits(one) && words.fits(other) ? words : new Rewording(start, words.end, true))
        .filter(_ -> start.chars().anyMatch(Character::isLetter));
  }

  boolean fits(Line line) {
    String shape = line.shape();
    return shape.length() >= start.length() + end.length()
        && shape.startsWith(start)
        && shape.endsWith(end)
        && fieldsIn(shape) == line.fields().size()
        && (numbersVary || fieldsIn(shape) == fieldsIn(start) + fieldsIn(end));
  }

  /** A line that {@link #fits}, without the place that varies. */
  Line steadyPart(Line line) {
    List<String> fields = line.fields();
    return line.withText(
        filled(start, fields)
            + " ~ "
            + filled(end, fields.subList(fields.size() - fieldsIn(end), fields.size())));
  }

  private static int fieldsIn(String shape) {
    return (int) shape.chars().filter(code -> code == '#').count();
  }

  private static String filled(String shape, List<String> fields) {
    Iterator<String> rest = fields.iterator();
    return shape
        .chars()
        .mapToObj(code -> code == '#' ? " " + rest.next() + " " : Character.toString(code))
        .collect(Collectors.joining());
  }
}
