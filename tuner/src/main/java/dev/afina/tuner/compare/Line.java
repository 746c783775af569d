package dev.afina.tuner.compare;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A line of output, seen as fixed words with numbers between them. */
final class Line {
  private final int number;
  private final int place;
  private final String text;
  private @Nullable Parts parts;

  private record Parts(String shape, List<String> fields) {}

  /**
   * Its {@code place} is its number among the lines of bare numbers, which a message does not move.
   */
  Line(int number, int place, String text) {
    this.number = number;
    this.place = place;
    this.text = text;
  }

  int number() {
    return number;
  }

  String text() {
    return text;
  }

  Line withText(String other) {
    return new Line(number, place, other);
  }

  /** What stays the same when only the numbers change. */
  String shape() {
    return parts().shape();
  }

  List<String> fields() {
    return parts().fields();
  }

  /** An output may have millions of lines, so each is split at most once. */
  private Parts parts() {
    if (parts == null) {
      List<String> fields = new ArrayList<>();
      StringBuilder shape = new StringBuilder();
      Fields scanner = new Fields(text);
      for (int start = 0; start < text.length(); ) {
        int end = scanner.endOf(start);
        if (end > start) {
          fields.add(text.substring(start, end));
          shape.append('#');
        } else if (!Character.isWhitespace(text.charAt(start))) {
          shape.append(text.charAt(start));
        }
        start = Math.max(end, start + 1);
      }
      parts = new Parts(shape.toString(), fields);
    }
    return parts;
  }

  /**
   * What this line shares with those that report the same thing. Bare numbers say nothing of what
   * they are, so only their place tells a time from a result.
   */
  String kind() {
    String shape = shape();
    return shape.chars().anyMatch(Character::isLetter) ? shape : shape + "@" + place;
  }
}
