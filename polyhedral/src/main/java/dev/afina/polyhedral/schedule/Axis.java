package dev.afina.polyhedral.schedule;

import dev.afina.polyhedral.model.Dependence;
import dev.afina.polyhedral.model.Model;
import dev.afina.polyhedral.model.SourceLoop;
import dev.afina.polyhedral.model.Statement;
import dev.afina.polyhedral.term.Affine;
import dev.afina.polyhedral.term.Term;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * One dimension of a schedule (a hyperplane): for each statement, an affine function of its
 * counters.
 */
public record Axis(Map<Statement, Affine> values, boolean descending) {

  public Affine value(Statement statement) {
    return Objects.requireNonNull(values.get(statement));
  }

  /** The value, negated if the axis counts down, so that it increases with time. */
  public Affine time(Statement statement) {
    return value(statement).times(sign());
  }

  public int sign() {
    return descending ? -1 : 1;
  }

  /** The loops of the original that this one moves {@code statement} along. */
  public List<SourceLoop> loops(Statement statement) {
    return statement.space().loops().stream()
        .filter(loop -> value(statement).coefficient(loop.dimension()) != 0)
        .toList();
  }

  /** The author's loop after which to name this one, around {@code statements}. */
  public SourceLoop sourceLoop(Collection<Statement> statements) {
    return statements.stream()
        .filter(statement -> !loops(statement).isEmpty())
        .max(Comparator.comparingInt(Statement::depth))
        .map(statement -> loops(statement).getLast())
        .orElse(statements.iterator().next().space().loops().getLast());
  }

  /** Whether it mixes several loops of the deepest of {@code statements}. */
  public boolean isSkewed(List<Statement> statements) {
    return Model.deepest(statements).stream().anyMatch(statement -> loops(statement).size() > 1);
  }

  /** Whether no dependence in {@code dependences} goes backwards along this axis. */
  public boolean respects(List<Dependence> dependences) {
    return Dependence.strict(dependences).stream()
        .noneMatch(dependence ->
            dependence.pairs().intersects(dependence.distance(this::time).below(Affine.ZERO)));
  }

  /** Whether this axis carries none of {@code dependences}. */
  public boolean carriesNone(List<Dependence> dependences) {
    return dependences.stream()
        .allMatch(dependence -> dependence.pairs().implies(hasZeroDistance(dependence)));
  }

  /** The dependences that remain inside one iteration. */
  List<Dependence> inside(List<Dependence> dependences) {
    return dependences.stream()
        .flatMap(dependence -> dependence.where(hasZeroDistance(dependence)).stream())
        .toList();
  }

  /** The dependences that this axis carries. */
  public List<Dependence> crossing(List<Dependence> dependences) {
    return dependences.stream().filter(dependence -> !carriesNone(List.of(dependence))).toList();
  }

  private Term hasZeroDistance(Dependence dependence) {
    return dependence.distance(this::time).equalTo(Affine.ZERO);
  }
}
