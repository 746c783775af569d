package dev.afina.frontend.fortran.scan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The preprocessor's output, matched with the lines that it came from.
 *
 * @param headers the files that {@code #include} brought in
 */
record PreprocessedText(List<Line> lines, Macros macros, Set<String> headers) {
  private static final Pattern MARKER = Pattern.compile("# (\\d{1,9}) \"(.*)\".*");
  private static final Pattern DEFINITION = Pattern.compile("#(?:define|undef) (\\w+)(.*)");
  private static final Pattern LENGTH_BY_MACRO = Pattern.compile("[\\sA-Za-z]+\\*");

  static PreprocessedText of(List<Line> written, String output, int lineLimit) {
    List<Line> lines = new ArrayList<>();
    Map<String, Set<String>> definitions = new HashMap<>();
    Set<String> headers = new HashSet<>();
    boolean inFile = false;
    int next = 0;
    for (Line line : Line.split(output)) {
      Matcher marker = MARKER.matcher(line.text());
      Matcher definition = DEFINITION.matcher(line.text());
      if (marker.matches()) {
        inFile = marker.group(2).equals("<stdin>");
        next = inFile ? Integer.parseInt(marker.group(1)) - 1 : next;
        if (!marker.group(2).startsWith("<")) {
          headers.add(marker.group(2));
        }
        continue;
      }
      if (definition.matches()) {
        definitions
            .computeIfAbsent(definition.group(1), _ -> new HashSet<>())
            .add(definition.group(2).strip());
      } else if (!line.text().isBlank()) {
        // The preprocessor has counted the #include line by the time that it enters the file.
        int index = Math.clamp(inFile ? next : next - 1, 0, written.size() - 1);
        lines.add(new Line(line.text(), index, inFile ? Provenance.EXPANDED : Provenance.INCLUDED));
      }
      next += inFile ? 1 : 0;
    }
    Macros macros = macros(definitions, written, lines);
    return new PreprocessedText(
        lines.stream()
            .map(line -> asWritten(line, written.get(line.index()), macros, lineLimit))
            .toList(),
        macros,
        headers);
  }

  /** Classifies the macros. A name that is still in the output cannot be a constant. */
  private static Macros macros(
      Map<String, Set<String>> definitions, List<Line> written, List<Line> output) {
    Map<String, String> bodies = new HashMap<>();
    definitions.forEach((name, all) -> {
      if (all.size() == 1) {
        bodies.put(name, all.iterator().next());
      }
    });
    Pattern.compile("\\W+")
        .splitAsStream(output.stream().map(Line::text).collect(Collectors.joining(" ")))
        .forEach(bodies::remove);
    Map<String, String> aliases = new HashMap<>(Aliases.among(bodies.keySet(), written, output));
    bodies.putAll(aliases);
    Map<String, Long> integers = new HashMap<>();
    bodies.forEach((name, body) -> {
      if (body.matches("0|[1-9]\\d{0,8}")) {
        integers.put(name, Long.valueOf(body));
      }
    });
    // An integer alias would be copied into new loop bounds as a fixed number, so drop it.
    aliases.values().removeIf(body -> body.strip().matches("\\d+(_\\w+)?"));
    return new Macros(
        Set.copyOf(definitions.keySet()),
        Map.copyOf(integers),
        Map.copyOf(aliases),
        written.stream().map(Line::text).toList());
  }

  /** The author's line if it differs from the expanded one only by integer macros and aliases. */
  private static Line asWritten(Line expanded, Line written, Macros macros, int lineLimit) {
    String seen = expanded.text().stripTrailing();
    String text = written.text().stripTrailing();
    boolean keepsMacros =
        macros.expand(text).stripTrailing().equals(seen)
            && Math.max(text.length(), seen.length()) <= lineLimit
            && !LENGTH_BY_MACRO.matcher(macros.withoutAliases(text)).lookingAt();
    if (expanded.provenance() != Provenance.EXPANDED || !(text.equals(seen) || keepsMacros)) {
      return expanded;
    }
    String meant = macros.withoutAliases(text);
    if (meant.equals(text) || text.equals(seen)) {
      return written;
    }
    return meant.length() <= lineLimit
        ? new Line(meant, written.index(), Provenance.ALIASED)
        : expanded;
  }

  /** Finds the macros that stand for one name or number, by comparing lines with expansions. */
  private static final class Aliases {
    private static final Pattern WORD = Pattern.compile("\\w+");
    private static final String NAME_OR_NUMBER =
        "([ \\t]*+(?:[A-Za-z]\\w*+|(?:\\d++\\.?\\d*+|\\.\\d++)(?:[deDE][-+]?\\d++)?(?:_\\w++)?)["
            + " \\t]*?)";

    private final Set<String> macros;
    private final Map<String, List<String>> seen = new HashMap<>();

    private Aliases(Set<String> macros) {
      this.macros = macros;
    }

    /** The text of each macro that expanded to the same name or number in every line. */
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
          seen.computeIfAbsent(uses.get(at).group(), _ -> new ArrayList<>())
              .add(match.group(at + 1));
        }
      }
    }
  }
}
