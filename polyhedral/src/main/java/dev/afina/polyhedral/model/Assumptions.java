package dev.afina.polyhedral.model;

import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Origin;
import dev.afina.polyhedral.isl.IntegerSet;
import dev.afina.polyhedral.isl.Isl;
import dev.afina.polyhedral.term.Affine;
import dev.afina.polyhedral.term.Magnitudes;
import dev.afina.polyhedral.term.Operation;
import dev.afina.polyhedral.term.Term;
import dev.afina.transform.Rewrite;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** What the model assumes about the parameters, and a guard must test at run time. */
public final class Assumptions {
  private final Map<Expr, Parameter> named = new HashMap<>();
  private final List<Precondition> preconditions = new ArrayList<>();
  private final Magnitudes magnitudes = new Magnitudes();
  private IntegerSet known;
  private IntegerSet given;
  private boolean mayWrap;

  Assumptions(Isl isl) {
    known = isl.set(Operation.TRUE);
    given = known;
  }

  public IntegerSet known() {
    return known;
  }

  /** Whether the model holds in every run, so that it needs no guard. */
  public boolean needNoGuard() {
    return !mayWrap && given.isSubsetOf(known);
  }

  /**
   * Assumes that {@code term} does not wrap around. One name plus a constant needs no guard for
   * that.
   */
  void fit(Term term) {
    magnitudes.require(term);
    mayWrap |=
        !(term instanceof Affine sum)
            || sum.coefficients().values().stream().mapToLong(Math::abs).sum() > 1;
  }

  public List<Precondition> preconditions() {
    return List.copyOf(preconditions);
  }

  public List<Parameter> parameters() {
    return preconditions.stream()
        .filter(Parameter.class::isInstance)
        .map(Parameter.class::cast)
        .toList();
  }

  /** The limits that the nest's own arithmetic puts on the parameters. */
  public Magnitudes magnitudes() {
    return magnitudes.copy();
  }

  Magnitudes ownMagnitudes() {
    return magnitudes;
  }

  /** Names {@code value}. The guard tests it only after {@link #use}. */
  Parameter parameter(Expr value, boolean alwaysValid) {
    return named.computeIfAbsent(
        Rewrite.plain(value), _ -> new Parameter("p" + named.size(), value, alwaysValid));
  }

  boolean uses(Parameter parameter) {
    return preconditions.contains(parameter);
  }

  void use(Parameter parameter) {
    if (!uses(parameter)) {
      preconditions.add(parameter);
      if (parameter.value().type().isUnsigned()) {
        Term natural = Affine.of(parameter.name()).atLeast(Affine.ZERO);
        known = known.and(natural);
        given = given.and(natural);
      }
    }
  }

  /** Assumes that {@code iterations} is not empty. Returns false if it always is. */
  boolean enter(IntegerSet iterations) {
    IntegerSet entered = parametersOf(iterations);
    if (known.and(entered).isEmpty()) {
      return false;
    }
    known = known.and(entered);
    preconditions.add(new Precondition.Condition(entered));
    return true;
  }

  /** Assumes that {@code points} is empty. */
  void exclude(IntegerSet points, Origin origin) {
    known = known.minus(parametersOf(points));
    if (known.isEmpty()) {
      throw MissedReason.IMPOSSIBLE_ASSUMPTION.at(origin);
    }
    preconditions.add(new Precondition.Condition(known));
  }

  boolean canExclude(IntegerSet points) {
    return !known.isSubsetOf(parametersOf(points));
  }

  private IntegerSet parametersOf(IntegerSet points) {
    Set<String> parameters =
        named.values().stream().map(Parameter::name).collect(Collectors.toSet());
    return points.projectOut(
        points.names().stream().filter(name -> !parameters.contains(name)).toList());
  }
}
