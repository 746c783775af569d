package dev.afina.frontend.fortran.write;

import dev.afina.frontend.fortran.flow.Structure;
import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.NormalizedText;
import dev.afina.frontend.fortran.parse.Syntax;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Keeps labels and construct names unique. The first copy of a statement keeps the author's, and
 * each further copy gets new ones. A label is handled as its digits, a name in lower case.
 */
final class Labels {
  private static final int HIGHEST = 99_999;
  private static final Pattern DEFINED_NAME = Pattern.compile("^([a-z][\\w$]*+):(?!:)");
  private static final Pattern TERMINAL = Pattern.compile("^(?:[\\w$]++:)?do(\\d++)");
  private static final Pattern LAST_NAME =
      Pattern.compile(
          "(?:^end(?:do|if|select|associate|block)|^else(?!if\\()|default|\\)then|\\))"
              + "([a-z][\\w$]*+)$");
  private static final Pattern NAMED_JUMP = Pattern.compile("(?:^|\\))(?:cycle|exit)([\\w$]++)$");
  private static final Pattern SPECIFIER =
      Pattern.compile("[(,](?:err=|end=|eor=|[*&])(\\d++)(?=[,)])");
  private static final Pattern LISTED =
      Pattern.compile("(?:(?:^|\\))goto\\(?|\\)(?=[\\d,]++$)|\\G(?!^),)(\\d++)(?=[,)]|$)");

  private final Structure structure;
  private final Style style;
  private final UnitConventions conventions;
  private final Set<String> invented = new HashSet<>();
  private final Set<String> claimed = new HashSet<>();
  private final Set<String> referenced = new HashSet<>();

  Labels(SourceMap sourceMap, Placement placement, UnitConventions conventions) {
    structure = sourceMap.structure();
    style = placement.style();
    this.conventions = conventions;
  }

  /** The label of the statement at {@code position}, or nothing. */
  String of(int position) {
    return structure.statement(position).labelText();
  }

  /** The name of the construct that opens at {@code position}, or nothing. */
  String nameOf(int position) {
    return switch (structure.syntax(position)) {
      case Action.Do loop -> loop.name();
      case Action.Open open -> open.name();
      default -> "";
    };
  }

  /** {@code label} if no copy has it yet, or else an empty string. */
  String once(String label) {
    return claimed.add(label) ? label : "";
  }

  /** {@code label} if no copy has it yet, and else a new one. */
  String claim(String label) {
    return claimed.add(label) ? label : fresh(label);
  }

  /** A new label or name that resembles {@code label}. */
  String fresh(String label) {
    Stream<String> candidates =
        Character.isDigit(label.charAt(0))
            ? IntStream.range(0, HIGHEST)
                .mapToObj(step -> Integer.toString((Integer.parseInt(label) + step) % HIGHEST + 1))
            : IntStream.iterate(2, number -> number + 1).mapToObj(number -> label + "_" + number);
    String found =
        candidates
            .filter(candidate ->
                !conventions.taken().contains(candidate) && !invented.contains(candidate))
            .findFirst()
            .orElseThrow();
    invented.add(found);
    return found;
  }

  /** Whether a statement that was renamed so far refers to {@code label}. */
  boolean isReferenced(String label) {
    return referenced.contains(label);
  }

  /** The text {@code statement}, with its labels mapped by {@code renaming}. */
  String renamed(String statement, Syntax syntax, Map<String, String> renaming) {
    NormalizedText normalized = new NormalizedText(statement);
    List<MatchResult> places =
        patterns(syntax).stream()
            .flatMap(pattern -> pattern.matcher(normalized.text()).results())
            .sorted(Comparator.comparingInt(place -> -place.start(1)))
            .toList();
    StringBuilder text = new StringBuilder(statement);
    for (MatchResult place : places) {
      String old = normal(place.group(1));
      String label = renaming.getOrDefault(old, old);
      referenced.add(label);
      if (!label.equals(old)) {
        text.replace(
            normalized.start(place.start(1)), normalized.end(place.end(1)), style.cased(label));
      }
    }
    return text.toString();
  }

  private static List<Pattern> patterns(Syntax syntax) {
    return switch (syntax) {
      case Action.Do _ -> List.of(DEFINED_NAME, TERMINAL);
      case Action.Open _ -> List.of(DEFINED_NAME);
      case Action.Branch _, Action.Close _ -> List.of(LAST_NAME);
      case Action.Cycle _, Action.Exit _ -> List.of(NAMED_JUMP);
      case Action.GoTo _ -> List.of(LISTED);
      case Action.Other other when !other.jumps().isEmpty() ->
          List.of(other.keyword().matches("go to|arithmetic if") ? LISTED : SPECIFIER);
      default -> List.of();
    };
  }

  private static String normal(String label) {
    return label.replaceFirst("^0+(?=\\d)", "");
  }
}
