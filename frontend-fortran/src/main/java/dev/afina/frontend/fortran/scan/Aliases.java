package dev.afina.frontend.fortran.scan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Finds the macros that stand for a single name or number, by comparing each line with its
 * expansion.
 */
final class Aliases {
  private static final Pattern WORD = Pattern.compile("\\w+");
  private static final String NAME_OR_NUMBER =
      "([ \\t]*+(?:[A-Za-z]\\w*+|(?:\\d++\\.?\\d*+|\\.\\d++)(?:[deDE][-+]?\\d++)?(?:_\\w++)?)["
          + " \\t]*?)";

  private final Set<String> macros;
  private final Map<String, List<String>> seen = new HashMap<>();

  private Aliases(Set<String> macros) {
    this.macros = macros;
  }

  /** The text of each of {@code macros} that expanded to the same name or number in every line. */
  static Map<String, String> among(Set<String> macros, List<Line> written, List<Line> output) {
    Aliases aliases = new Aliases(macros);
    output.stream()
        .filter(line -> line.provenance() == Provenance.EXPANDED)
        .forEach(line -> aliases.compare(written.get(line.index()).text(), line.text()));
    return aliases.seen.entrySet().stream()
        .filter(macro -> macro.getValue().stream().distinct().count() == 1)
        .collect(Collectors.toMap(Map.Entry::getKey, macro -> macro.getValue().getFirst()));
  }

  private void compare(String written, String expanded) {
    List<MatchResult> uses =
        WORD.matcher(written).results().filter(word -> macros.contains(word.group())).toList();
    if (uses.isEmpty()) {
      return;
    }
    // Without the anchor, compiling a pattern with a long literal prefix takes quadratic time.
    StringBuilder pattern = new StringBuilder("^");
    int end = 0;
    for (MatchResult use : uses) {
      pattern.append(Pattern.quote(written.substring(end, use.start()))).append(NAME_OR_NUMBER);
      end = use.end();
    }
    pattern.append(Pattern.quote(written.substring(end).stripTrailing()));
    Matcher match = Pattern.compile(pattern.toString()).matcher(expanded.stripTrailing());
    if (match.matches()) {
      for (int at = 0; at < uses.size(); at++) {
        seen.computeIfAbsent(uses.get(at).group(), _ -> new ArrayList<>()).add(match.group(at + 1));
      }
    }
  }
}
