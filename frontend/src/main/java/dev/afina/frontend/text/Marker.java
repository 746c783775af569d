package dev.afina.frontend.text;

import java.util.List;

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

  boolean marks(String line) {
    int at = line.indexOf(text);
    return at > 0 && line.substring(0, at).strip().matches("/\\*|//|[!Cc*]");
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
