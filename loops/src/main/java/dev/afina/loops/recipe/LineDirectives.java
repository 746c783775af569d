package dev.afina.loops.recipe;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.DeltaType;
import dev.afina.build.Source;
import dev.afina.frontend.Language;
import dev.afina.frontend.text.Marker;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Numbers a tuned file's lines as the author's are, for diagnostics, debuggers and {@code
 * __LINE__}. New code gets the first line of the nest that it stands for.
 */
final class LineDirectives {
  private static final Pattern AUTHORS_DIRECTIVE =
      Pattern.compile("#\\h*(?:line\\h+)?(\\d{1,9})\\b");
  private static final int NEW = -1;

  /** Past the end of any source. */
  private static final int FIRST_SPARE_LINE = 1_000_000;

  private LineDirectives() {}

  static String added(Source source, String tuned) {
    List<String> before = linesOf(source.file().stored());
    List<String> after = linesOf(tuned);
    int[] numbers = numbersOf(before);
    int[] origins = originsOf(after, before);
    boolean isFortran = source.language() == Language.FORTRAN;
    // Which edges gcc counts depends on which statements share a line.
    boolean keepsLinesApart =
        source.compilation().flags().stream().anyMatch(flag -> flag.startsWith("-fprofile-use"));
    StringBuilder text = new StringBuilder();
    boolean isOff = false;
    for (int at = 0, next = 0; at < after.size(); at++) {
      while (next < at || (next < after.size() && origins[next] == NEW)) {
        next++;
      }
      // A directive among new code may be in a comment or in a branch that is left out.
      isOff |=
          at > 0
              && (origins[at] == NEW
                  || origins[at - 1] == NEW
                  || origins[at] != origins[at - 1] + 1);
      if (isOff && next < after.size() && !continues(after, at, isFortran)) {
        int number =
            keepsLinesApart && origins[at] == NEW ? FIRST_SPARE_LINE + at : numbers[origins[next]];
        text.append(isFortran ? "# " : "#line ").append(number).append('\n');
        isOff = false;
      }
      text.append(after.get(at));
    }
    return text.toString();
  }

  private static List<String> linesOf(String text) {
    return List.of(text.split("(?<=\n)", 0));
  }

  /** A generated file may have directives of its own. */
  private static int[] numbersOf(List<String> lines) {
    int[] numbers = new int[lines.size()];
    for (int at = 0, number = 1; at < lines.size(); at++) {
      numbers[at] = number;
      Matcher directive = AUTHORS_DIRECTIVE.matcher(lines.get(at));
      number = directive.lookingAt() ? Integer.parseInt(directive.group(1)) : number + 1;
    }
    return numbers;
  }

  /** For each line of {@code after}, its index in {@code before}, or {@link #NEW}. */
  private static int[] originsOf(List<String> after, List<String> before) {
    List<Integer> kept = authorsLines(after);
    List<Integer> own = authorsLines(before);
    int[] origins = new int[after.size()];
    Arrays.fill(origins, NEW);
    for (AbstractDelta<String> delta :
        DiffUtils.diff(stripped(before, own), stripped(after, kept), true).getDeltas()) {
      for (int at = 0; delta.getType() == DeltaType.EQUAL && at < delta.getSource().size(); at++) {
        origins[kept.get(delta.getTarget().getPosition() + at)] =
            own.get(delta.getSource().getPosition() + at);
      }
    }
    return origins;
  }

  private static List<String> stripped(List<String> lines, List<Integer> indices) {
    return indices.stream().map(at -> lines.get(at).strip()).toList();
  }

  /** The indices of the lines that no {@link Marker}s claim for Afina. */
  private static List<Integer> authorsLines(List<String> lines) {
    List<Integer> indices = new ArrayList<>();
    boolean isAfinas = false;
    for (int at = 0; at < lines.size(); at++) {
      String line = lines.get(at);
      isAfinas |= Marker.TUNED.marks(line) || Marker.ORIGINAL_END.marks(line);
      if (!isAfinas) {
        indices.add(at);
      }
      isAfinas &= !Marker.ORIGINAL.marks(line) && !Marker.TUNED_END.marks(line);
    }
    return indices;
  }

  /**
   * Whether the line at {@code at} goes on with a statement or a directive that has begun above.
   */
  private static boolean continues(List<String> lines, int at, boolean isFortran) {
    String previous = lines.get(at - 1).stripTrailing();
    return previous.endsWith("\\")
        || (isFortran
            && (previous.matches("(?s).*&\\s*(!.*)?")
                || lines.get(at).matches("(?is)( {5}|[c*!]\\$omp)[^\\s0].*")));
  }
}
