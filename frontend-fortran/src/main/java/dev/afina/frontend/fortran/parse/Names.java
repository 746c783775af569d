package dev.afina.frontend.fortran.parse;

import dev.afina.frontend.fortran.scan.Brackets;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The names in a piece of text, found without parsing it. */
public final class Names {
  private static final Pattern QUOTED = Pattern.compile("'[^']*'|\"[^\"]*\"");
  private static final Pattern COUNTER = Pattern.compile("([a-z][\\w$]*)=(?![=>])");
  private static final Pattern JOINED = Pattern.compile("(?<=^|[)*])[\\w$]{1,100}");
  private static final Pattern HOLLERITH = Pattern.compile("(?i)[(,/=]\\d+h");
  private static final int DEEPEST = 32;

  private Names() {}

  /** The form in which names are compared. */
  public static String key(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  /** Everything that looks like a name, in lower case, except for the names of components. */
  public static Set<String> in(String text) {
    // Whole files pass through here, for which a regular expression is too slow.
    String lower = key(text);
    Set<String> names = new HashSet<>();
    int start = 0;
    for (int end = 0; end <= lower.length(); end++) {
      if (end == lower.length() || !isWordPart(lower.charAt(end))) {
        if (end > start
            && isLetter(lower.charAt(start))
            && (start == 0 || lower.charAt(start - 1) != '%')) {
          names.add(lower.substring(start, end));
        }
        start = end + 1;
      }
    }
    return names;
  }

  private static boolean isLetter(char lower) {
    return lower >= 'a' && lower <= 'z';
  }

  private static boolean isWordPart(char lower) {
    return isLetter(lower) || (lower >= '0' && lower <= '9') || lower == '_' || lower == '$';
  }

  /** As {@link #in}, for a whole statement, whose keyword may be joined to the name after it. */
  public static Set<String> inUnparsed(String statement) {
    Set<String> names = in(statement);
    JOINED
        .matcher(key(statement))
        .results()
        .map(MatchResult::group)
        .forEach(word ->
            IntStream.range(1, word.length()).mapToObj(word::substring).forEach(names::add));
    return names;
  }

  /** The names whose values {@code text} may read. An implied do does not read its own counter. */
  static Set<String> readBy(String text) {
    return HOLLERITH.matcher(text).find() ? in(text) : free(key(withEmptyStrings(text)), 0);
  }

  public static String withEmptyStrings(String text) {
    return QUOTED.matcher(text).replaceAll("''");
  }

  private static Set<String> free(String text, int depth) {
    if (depth > DEEPEST) {
      return in(text);
    }
    Set<String> names = new HashSet<>();
    int start = 0;
    for (int open = text.indexOf('('); open >= 0; open = text.indexOf('(', start)) {
      names.addAll(in(text.substring(start, open)));
      start = Brackets.skip(text, open);
      String inside = text.substring(open + 1, text.charAt(start - 1) == ')' ? start - 1 : start);
      boolean arguments = open > 0 && Character.isJavaIdentifierPart(text.charAt(open - 1));
      names.addAll(arguments ? free(inside, depth + 1) : freeInGroup(inside, depth + 1));
    }
    names.addAll(in(text.substring(start)));
    return names;
  }

  private static Set<String> freeInGroup(String inside, int depth) {
    List<String> items = Brackets.split(inside, ",");
    for (int index = Math.max(1, items.size() - 3); index < items.size() - 1; index++) {
      Matcher counter = COUNTER.matcher(items.get(index));
      if (counter.lookingAt()) {
        Set<String> names = free(String.join(",", items.subList(0, index)), depth);
        names.remove(counter.group(1));
        String control = String.join(",", items.subList(index, items.size()));
        names.addAll(free(control.substring(counter.end()), depth));
        return names;
      }
    }
    return free(inside, depth);
  }
}
