package dev.afina.tuner.compare;

import java.util.List;
import java.util.Locale;

/**
 * How the results of the shipped build compare with the original's, both under the user's flags.
 *
 * @param distance the largest relative difference between two numbers
 * @param yardstick the same between the original and its strict build
 * @param notJudged what the user's flags already change, and no distance can measure
 */
public record LastBits(
    boolean identical, double distance, double yardstick, List<String> notJudged) {
  public static final LastBits IDENTICAL = new LastBits(true, 0, 0, List.of());
  static final int MOST_NAMED = 10;

  public LastBits {
    notJudged = List.copyOf(notJudged);
  }

  public String sentence() {
    if (identical) {
      return "Under your own flags, the results are identical.";
    }
    return (distance == 0
            ? "Under your own flags, all that was judged is identical."
            : String.format(
                Locale.ROOT,
                "Under your own flags, numbers differ from the original's by up to %.1e of their"
                    + " size; those flags move the original's by up to %.1e from its strict build.",
                distance,
                yardstick))
        + (notJudged.isEmpty()
            ? ""
            : " Not judged, since your flags already change it: "
                + String.join(", ", notJudged)
                + ".");
  }
}
