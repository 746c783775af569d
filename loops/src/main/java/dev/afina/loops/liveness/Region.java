package dev.afina.loops.liveness;

import dev.afina.frontend.InternalErrors;
import dev.afina.frontend.Language;
import dev.afina.frontend.Site;
import dev.afina.frontend.StatementRun;
import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Origin;
import dev.afina.ir.Refusal;
import dev.afina.ir.Variable;
import dev.afina.polyhedral.LaneOptimizer;
import dev.afina.transform.Uses;
import dev.afina.transform.lanes.PartialEvaluation;
import dev.afina.transform.program.CallGraph;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Statements in a row that were read with their callees. */
public final class Region {

  private final Path file;
  private final Site.Read site;
  private final List<Origin> statements;
  private final List<StatementRun.Member> members;
  private final Map<String, Boolean> hidden = new HashMap<>();
  private PartialEvaluation.@Nullable Result evaluated;

  private Region(
      Path file, Site.Read site, List<Origin> statements, List<StatementRun.Member> members) {
    this.members = members;
    this.file = file;
    this.site = site;
    this.statements = statements;
  }

  /**
   * The members of {@code run} from {@code first} up to {@code end}, which {@code site} was read
   * from.
   */
  public static Region of(Path file, Site.Read site, StatementRun run, int first, int end) {
    List<Origin> all = run.members().stream().map(StatementRun.Member::origin).toList();
    List<Origin> own = new ArrayList<>(all.subList(first, end));
    // The statements of one macro cannot be told apart.
    own.removeAll(all.subList(0, first));
    own.removeAll(all.subList(end, all.size()));
    return new Region(file, site, own, run.members().subList(first, end));
  }

  /** The source that holds it. */
  Path file() {
    return file;
  }

  public Site.Read site() {
    return site;
  }

  public List<StatementRun.Member> members() {
    return members;
  }

  /** Where each of its statements begins. */
  List<Origin> statements() {
    return statements;
  }

  /** Throws a {@link Refusal} if it has no such form. */
  PartialEvaluation.Result evaluated() {
    if (evaluated == null) {
      evaluated =
          InternalErrors.contained(site.origin(), () -> LaneOptimizer.evaluated(site.nest()));
    }
    return evaluated;
  }

  boolean holds(CallGraph.Place place) {
    return place.file().equals(file)
        && !Collections.disjoint(place.mention().statements(), statements);
  }

  boolean overlaps(Region other) {
    return file.equals(other.file)
        && site.origin().line() <= other.site.lastLine()
        && other.site.origin().line() <= site.lastLine();
  }

  /** Whether the nest may hold the statements of {@code procedure} for some call. */
  boolean mayInline(String procedure) {
    return site.writer().callees().stream()
        .anyMatch(callee -> callee.isEmpty() || key(callee).equals(procedure));
  }

  /** A name as the outlines of its language have it. */
  String key(String name) {
    return Language.of(file) != Language.FORTRAN ? name : name.toLowerCase(Locale.ROOT);
  }

  /** Whether the nest holds the statements of {@code procedure} for each of its calls. */
  boolean inlines(String procedure) {
    return site.writer().callees().stream().map(this::key).anyMatch(procedure::equals)
        && !hides(procedure);
  }

  /** The array that is spelled as {@code name} and its subscripts, if the IR shows all its uses. */
  Optional<Variable> array(String name) {
    return Uses.variables(site.nest().nodes()).stream()
        .filter(variable -> variable.rank() > 0 && globalName(variable).equals(Optional.of(name)))
        .filter(_ -> !hides(name))
        .findFirst();
  }

  /** Empty unless {@code variable} is a plain name from outside, with nothing but subscripts. */
  Optional<String> globalName(Variable variable) {
    String spelled = String.join("", variable.spelling()).replaceAll("[\\[\\](), ]", "");
    return Optional.of(key(variable.name()))
        .filter(name ->
            variable.home() != Variable.Home.NEST
                && variable.shape().pointerLevels() == 0
                && key(spelled).equals(name));
  }

  /** Whether {@code name} stands in text that the IR keeps as it is. */
  private boolean hides(String name) {
    return hidden.computeIfAbsent(name, this::findsInText);
  }

  private boolean findsInText(String name) {
    Pattern word =
        Pattern.compile("(?<![\\w$])(?<!size\\(|bound\\()" + Pattern.quote(name) + "(?![\\w$])");
    Predicate<Variable> isIt = variable -> globalName(variable).equals(Optional.of(name));
    return Uses.subexpressions(site.nest().nodes())
        .flatMap(part ->
            switch (part) {
              case Expr.Call call -> Stream.of(call.function());
              case Expr.Literal literal -> Stream.of(literal.text());
              case Expr.Macro macro when Uses.reads(macro).noneMatch(isIt) ->
                  macro.spelling().stream();
              case Access access
                  when access.variable().home() != Variable.Home.NEST
                      && !isIt.test(access.variable()) ->
                  access.variable().spelling().stream();
              default -> Stream.empty();
            })
        .distinct()
        .anyMatch(text -> word.matcher(key(text)).find());
  }
}
