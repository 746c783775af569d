package dev.afina.frontend.fortran.scan;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * The preprocessor's macros in one file.
 *
 * @param integers those that stand for one integer throughout; statements keep their names
 * @param aliases those that stand for one name or real number; statements hold their expansions
 * @param written the file's lines before preprocessing
 */
public record Macros(
    Set<String> names,
    Map<String, Long> integers,
    Map<String, String> aliases,
    List<String> written) {
  public static final Macros NONE = new Macros(Set.of(), Map.of(), Map.of(), List.of());

  private static final Pattern WORD = Pattern.compile("\\w+");

  /** {@code text} with the integer macros and the aliases replaced. */
  public String expand(String text) {
    return replace(withoutAliases(text), integers);
  }

  String withoutAliases(String text) {
    return replace(text, aliases);
  }

  private static String replace(String text, Map<String, ?> values) {
    return values.isEmpty()
        ? text
        : WORD.matcher(text)
            .replaceAll(word -> Objects.toString(values.get(word.group()), word.group()));
  }

  /** The aliases that the author wrote in {@code statement}. */
  public List<String> aliasesIn(Statement statement) {
    return statement.provenance() != Provenance.ALIASED
        ? List.of()
        : WORD.matcher(codeOf(statement))
            .results()
            .map(MatchResult::group)
            .filter(aliases::containsKey)
            .distinct()
            .toList();
  }

  /** Whether every occurrence of {@code meaning} in {@code statement} came from {@code alias}. */
  public boolean standsFor(String alias, String meaning, Statement statement) {
    Pattern elsewhere = Pattern.compile("(?i)(?<!\\w)" + Pattern.quote(meaning) + "(?!\\w)");
    String others = codeOf(statement).replaceAll("\\b" + alias + "\\b", " ");
    return meaning.equalsIgnoreCase(withoutAliases(alias).strip())
        && !elsewhere.matcher(withoutAliases(others)).find();
  }

  private String codeOf(Statement statement) {
    return String.join("\n", written.subList(statement.firstLine(), statement.lastLine() + 1))
        .replaceAll("!.*", "");
  }
}
