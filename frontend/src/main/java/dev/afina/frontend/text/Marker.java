package dev.afina.frontend.text;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The comments that frame a tuned nest, so that the original can be found again. Each starts a
 * comment that is alone on its line.
 *
 * <p>All lines from {@link #TUNED} through {@link #ORIGINAL} are Afina's, as are those from {@link
 * #ORIGINAL_END} through {@link #TUNED_END}. The lines between are the author's, perhaps indented.
 */
public enum Marker {
  /** Followed by a list of the changes, which may take further comment lines. */
  TUNED("afina: tuned:"),
  ORIGINAL("afina: the original nest"),
  ORIGINAL_END("afina: end of the original"),
  TUNED_END("afina: end of the tuned nest");

  private final String text;

  Marker(String text) {
    this.text = text;
  }

  public String text() {
    return text;
  }

  public boolean marks(String line) {
    int at = line.indexOf(text);
    return at > 0 && line.substring(0, at).strip().matches("/\\*|//|[!Cc*]");
  }

  /** {@code code} without the lines that frame a tuned nest, so that it can stand in another. */
  public static String removedFrom(String code) {
    return Arrays.stream(code.split("(?<=\n)", -1))
        .filter(line ->
            Stream.of(ORIGINAL, ORIGINAL_END, TUNED_END).noneMatch(marker -> marker.marks(line)))
        .map(line -> TUNED.marks(line) ? line.replace(TUNED.text + " ", "") : line)
        .collect(Collectors.joining());
  }

  /**
   * What follows {@link #TUNED}: the {@code changes}, and the {@code callees} that were inlined.
   */
  public static String describe(List<String> changes, List<String> callees) {
    return String.join("; ", changes)
        + (callees.isEmpty()
            ? ""
            : ". This holds copies of "
                + String.join(", ", callees)
                + ": tune again if they change");
  }
}
