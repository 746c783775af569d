package dev.afina.frontend.c.pragma;

import dev.afina.frontend.c.parse.ParsedFile;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.frontend.c.parse.Token;
import dev.afina.transform.Lists;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.cdt.core.dom.ast.IASTStatement;

/**
 * An {@code omp for} or {@code omp parallel for} with a static schedule, which this build obeys.
 *
 * @param clauses all but those on the schedule, the barrier and vectors
 * @param copied the words in the clauses that give each thread a copy
 * @param depth how many loops it binds
 */
public record WorksharingPragma(
    List<String> clauses, List<String> copied, int depth, boolean startsTeam, boolean waits) {
  private static final Pattern CONSTRUCT = Pattern.compile("omp (parallel )?for( simd)?\\b(.*)");
  private static final String KEPT =
      "private|firstprivate|reduction|shared|num_threads|if|proc_bind|copyin";

  /** With every variable listed, {@code default(none)} has done its work. */
  private static final String LEFT_OUT = "schedule|collapse|nowait|simdlen|safelen|aligned|default";

  /** Under any other condition, a build with OpenMP might lack the pragma. */
  private static final Pattern HARMLESS_DIRECTIVE =
      Pattern.compile("# (pragma .*|endif|(ifdef|if|if defined) (_OPENMP|\\( _OPENMP \\)))");

  public static Optional<WorksharingPragma> on(
      IASTStatement loop, ParsedFile file, Pragmas pragmas) {
    List<Pragma> all = pragmas.on(loop);
    return all.stream()
        .filter(pragma -> all.size() == 1 && !pragma.isOperator() && !pragmas.isIgnored(pragma))
        .filter(_ ->
            file.tokensBetween(pragmas.startOf(loop), Syntax.start(loop)).stream()
                .map(Token::text)
                .allMatch(HARMLESS_DIRECTIVE.asMatchPredicate()))
        .findFirst()
        .flatMap(WorksharingPragma::of);
  }

  private static Optional<WorksharingPragma> of(Pragma pragma) {
    Matcher construct = CONSTRUCT.matcher(pragma.words());
    if (!construct.matches()) {
      return Optional.empty();
    }
    List<MatchResult> clauses = Pragma.CLAUSE.matcher(construct.group(3)).results().toList();
    List<String> reduced = pragma.namesIn("reduction");
    if (!clauses.stream().allMatch(clause -> clause.group(1).matches(KEPT + "|" + LEFT_OUT))
        || !Pragma.CLAUSE.matcher(construct.group(3)).replaceAll("").matches("[ ,]*")
        || !pragma.namesIn("schedule").stream().allMatch("static"::equals)
        || !pragma.namesIn("default").stream().allMatch(sharing -> sharing.matches("shared|none"))
        || pragma.namesIn("if").contains("simd")
        || reduced.stream().anyMatch(word -> word.matches("inscan|task"))
        // Vectors take the terms of a reduction in an order of their own.
        || (pragma.isSimd() && !reduced.isEmpty())) {
      return Optional.empty();
    }
    return Optional.of(
        new WorksharingPragma(
            clauses.stream()
                .filter(clause -> clause.group(1).matches(KEPT))
                .map(clause -> Pragma.tightened(clause.group()))
                .toList(),
            pragma.namesIn(Pragma.COPYING),
            pragma.depth(),
            construct.group(1) != null,
            clauses.stream().noneMatch(clause -> clause.group(1).equals("nowait"))));
  }

  /** With those {@code names} private too. */
  public WorksharingPragma privatizing(List<String> names) {
    return names.isEmpty()
        ? this
        : new WorksharingPragma(
            Lists.append(clauses, "private(" + String.join(", ", names) + ")"),
            copied,
            depth,
            startsTeam,
            waits);
  }
}
