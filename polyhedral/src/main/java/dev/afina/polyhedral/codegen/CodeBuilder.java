package dev.afina.polyhedral.codegen;

import dev.afina.ir.Execution;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Bound;
import dev.afina.ir.Node.If;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Origin;
import dev.afina.ir.Shape;
import dev.afina.ir.Variable;
import dev.afina.polyhedral.isl.IntegerSet;
import dev.afina.polyhedral.model.Model;
import dev.afina.polyhedral.term.Affine;
import dev.afina.polyhedral.term.Operation;
import dev.afina.polyhedral.term.Range;
import dev.afina.polyhedral.term.Term;
import dev.afina.transform.Build;
import dev.afina.transform.NameGenerator;
import dev.afina.transform.Uses;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Builds the loops and guards of one version, and holds its model, names and expression builder.
 */
record CodeBuilder(Model model, NameGenerator names, ExprBuilder exprs) {

  static CodeBuilder of(Model model) {
    return new CodeBuilder(model, new NameGenerator(model.nest()), new ExprBuilder(model));
  }

  Origin origin() {
    return model.nest().origin();
  }

  IntegerSet set(Term condition) {
    return model.isl().set(condition);
  }

  /**
   * A range that is proved to hold each of {@code values} of {@code name}, within {@code context}.
   */
  Range range(IntegerSet values, String name, IntegerSet context) {
    Range range = values.range(name, context);
    if (!values.and(context).isSubsetOf(set(range.contains(Affine.of(name))))) {
      throw MissedReason.NO_LOOP_FOUND.at(origin());
    }
    return range;
  }

  /** What is known inside a loop over {@code range}, which was made to visit {@code values}. */
  IntegerSet inside(IntegerSet context, String name, Range range, IntegerSet values) {
    IntegerSet visited = set(range.contains(Affine.of(name)));
    IntegerSet known = context.and(visited.hull());
    // The hull of a bound with a division is looser than the constraint that it came from.
    IntegerSet wanted = values.and(context).hull();
    return visited.and(context).isSubsetOf(wanted) ? known.and(wanted) : known;
  }

  /** The values of {@code names}, proved to be the only ones that {@code points} allows. */
  Map<String, Term> solve(IntegerSet points, List<String> names) {
    Map<String, Term> values = new HashMap<>();
    for (String name : names) {
      IntegerSet own =
          points.projectOut(names.stream().filter(other -> !other.equals(name)).toList());
      Term value = own.greatest(name);
      if (!own.implies(Affine.of(name).equalTo(value))) {
        throw MissedReason.NO_LOOP_FOUND.at(origin());
      }
      values.put(name, value);
    }
    return values;
  }

  /** A loop over {@code range}, inside its guard. */
  List<Node> loop(Variable counter, Range range, int step, List<Node> body, Execution execution) {
    if (body.isEmpty()) {
      return List.of();
    }
    Term limit = step > 0 ? range.high() : range.low();
    Bound bound = step > 0 ? Bound.UP_TO : Bound.DOWN_TO;
    if (step > 0
        && Uses.loops(List.of(model.nest().root())).anyMatch(own -> own.bound() == Bound.BELOW)) {
      bound = Bound.BELOW;
      limit = limit.plus(1);
    }
    // Compilers count the iterations in the counter's type.
    exprs.magnitudes().require(range.high().minus(range.low()).plus(Math.abs(step)));
    Expr first = exprs.write(step > 0 ? range.low() : range.high());
    Loop loop =
        new Loop(
            counter,
            first,
            bound,
            exprs.write(limit),
            ExprBuilder.number(step),
            body,
            execution,
            Origin.GENERATED);
    return guarded(range.guard(), Math.abs(step) > 1 ? withVariableLimit(loop) : List.of(loop));
  }

  /**
   * Moves a constant limit into a variable. gfortran would try it in each subscript, and warn even
   * under a guard.
   */
  private List<Node> withVariableLimit(Loop loop) {
    Variable counter = loop.counter();
    boolean warns =
        Uses.isConstant(loop.limit())
            && Uses.accesses(loop.body())
                .filter(element -> element.variable().home() != Variable.Home.NEST)
                .anyMatch(element ->
                    element.variable().shape().columnMajor() && Uses.mentions(element, counter));
    if (!warns) {
      return List.of(loop);
    }
    Variable last = names.variable(counter, "last", counter.type(), Shape.SCALAR);
    return List.of(
        Build.declare(last, loop.limit()),
        loop.withRange(loop.first(), loop.bound(), Expr.Access.of(last), loop.step()));
  }

  List<Node> guarded(Term condition, List<Node> body) {
    return either(condition, body, List.of());
  }

  List<Node> either(Term condition, List<Node> whenTrue, List<Node> whenFalse) {
    if (condition.equals(Operation.TRUE) || (whenTrue.isEmpty() && whenFalse.isEmpty())) {
      return whenTrue;
    }
    return List.of(new If(exprs.write(condition), whenTrue, whenFalse, Origin.GENERATED));
  }

  /** Writes loops over a set outside all other loops. */
  Scan scan() {
    return new Scan(this, model.context(), Set.of());
  }
}
