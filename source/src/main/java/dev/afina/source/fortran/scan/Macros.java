package dev.afina.source.fortran.scan;

import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The preprocessor's macros in one file.
 *
 * @param integers those that stand for one integer throughout, and so are left in the statements
 */
public record Macros(Set<String> names, Map<String, Long> integers) {
  public static final Macros NONE = new Macros(Set.of(), Map.of());

  private static final Pattern WORD = Pattern.compile("\\w+");

  /** {@code text} with the integer macros replaced by their values. */
  public String expand(String text) {
    if (integers.isEmpty()) {
      return text;
    }
    return WORD.matcher(text)
        .replaceAll(word -> Objects.toString(integers.get(word.group()), word.group()));
  }
}
