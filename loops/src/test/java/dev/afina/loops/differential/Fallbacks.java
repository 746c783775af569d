package dev.afina.loops.differential;

import dev.afina.frontend.text.Marker;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Makes the original loops that rewritten code falls back on tell the driver when they run. New
 * code whose condition never holds would pass unnoticed without this.
 */
final class Fallbacks {
  private static final Pattern ELSE = Pattern.compile("(?i)[#}]? *else( \\{)?");

  private Fallbacks() {}

  /** Tuned code marks its original. */
  static String watchMarked(String source, Dialect dialect) {
    StringBuilder watched = new StringBuilder();
    for (String line : source.lines().toList()) {
      watched.append(line).append('\n');
      if (line.contains(Marker.ORIGINAL.text())) {
        watched.append(dialect.originalRan()).append('\n');
      }
    }
    return watched.toString();
  }

  /** Refactored code has no marks, so its original is the copy of {@code loop} after an else. */
  static String watchCopy(String source, List<String> loop, Dialect dialect) {
    List<String> lines = new ArrayList<>(source.lines().toList());
    List<String> code = withoutLayout(lines);
    List<String> wanted = withoutLayout(loop);
    for (int at = lines.size() - loop.size(); at > 0; at--) {
      int end = at + loop.size();
      if (ELSE.matcher(lines.get(at - 1).strip()).matches()
          && code.subList(at, end).equals(wanted)) {
        if (dialect == Dialect.C) {
          // The loop may be the whole body of another that has no braces.
          lines.add(end, "}");
          lines.add(at, "{ " + dialect.originalRan());
        } else {
          lines.add(at, dialect.originalRan());
        }
      }
    }
    return String.join("\n", lines) + "\n";
  }

  /** A copy may have other indentation, labels and construct names. */
  private static List<String> withoutLayout(List<String> lines) {
    return lines.stream().map(line -> line.replaceAll("(?i)loop\\w+|[\\s\\d]", "")).toList();
  }
}
