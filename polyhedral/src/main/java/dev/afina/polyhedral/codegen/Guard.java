package dev.afina.polyhedral.codegen;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.Binary;
import dev.afina.ir.Expr.BooleanLiteral;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.ir.Shape;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.polyhedral.isl.IntegerSet;
import dev.afina.polyhedral.model.Assumptions;
import dev.afina.polyhedral.model.Parameter;
import dev.afina.polyhedral.model.Precondition;
import dev.afina.polyhedral.term.Affine;
import dev.afina.polyhedral.term.Operation;
import dev.afina.polyhedral.term.Term;
import dev.afina.transform.Build;
import dev.afina.transform.bounds.IntegerExprs;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;

/**
 * The run-time test before a version: the parameters are small enough for its arithmetic, and the
 * model's assumptions hold. Each part is safe to evaluate once those before it have passed.
 */
record Guard(List<Node> setup, Expr condition) {
  /** Below this, a guard would turn away runs of an everyday size. */
  private static final long SMALLEST_LIMIT = 100_000;

  /** A part, and whether evaluating it is safe only after the earlier parts have passed. */
  private record Part(Supplier<List<Expr>> tests, boolean dependent) {}

  /** Must be written last, since it bounds the arithmetic of all that was written before. */
  static Guard of(
      CodeBuilder builder, List<Expr> sizeTests, Optional<AliasChecks> overlaps, String flagName) {
    Variable flag = flag(builder, flagName);
    List<Part> parts = new ArrayList<>();
    for (Expr premise : builder.model().nest().surroundings().premises()) {
      parts.add(new Part(() -> List.of(premise), true));
    }
    parts.addAll(assumptions(builder));
    parts.add(new Part(() -> sizeTests, true));
    List<Expr> disjoint = overlaps.map(AliasChecks::conditions).orElse(List.of());
    parts.add(new Part(() -> disjoint, true));
    List<Node> scans =
        overlaps
            .map(tests -> tests.scans(Build.assign(flag, new BooleanLiteral(false))))
            .orElse(List.of());
    if (builder.exprs().magnitudes().limit() < SMALLEST_LIMIT) {
      throw MissedReason.BOUNDS_OVERFLOW.at(builder.origin());
    }

    List<Expr> stages = stages(parts, builder.model().nest().surroundings().shortCircuits());
    if (stages.size() == 1 && scans.isEmpty()) {
      return new Guard(List.of(), stages.getFirst());
    }
    Access passed = Access.of(flag);
    List<Node> setup = new ArrayList<>(List.of(Build.declare(flag, stages.getFirst())));
    for (Expr stage : stages.subList(1, stages.size())) {
      setup.addAll(Build.when(passed, List.of(Build.assign(flag, stage))));
    }
    setup.addAll(Build.when(passed, scans));
    return new Guard(setup, passed);
  }

  private static List<Part> assumptions(CodeBuilder builder) {
    Assumptions assumptions = builder.model().assumptions();
    List<Part> parts = new ArrayList<>();
    IntegerSet tested = builder.set(Operation.TRUE);
    for (Parameter parameter : assumptions.parameters()) {
      if (parameter.alwaysValid()) {
        tested = addLimits(parameter, tested, parts, builder);
      }
    }
    IntegerSet entered = builder.set(Operation.TRUE);
    for (Precondition precondition : assumptions.preconditions()) {
      switch (precondition) {
        case Precondition.Condition condition -> entered = entered.and(condition.parameters());
        case Parameter parameter when !parameter.alwaysValid() ->
            tested =
                addLimits(parameter, addCondition(entered, tested, parts, builder), parts, builder);
        case Parameter _ -> {}
      }
    }
    var _ = addCondition(assumptions.known(), tested, parts, builder);
    return parts;
  }

  private static IntegerSet addLimits(
      Parameter parameter, IntegerSet tested, List<Part> parts, CodeBuilder builder) {
    List<Expr> computable = OverflowChecks.before(parameter.value());
    computable.forEach(test -> parts.add(new Part(() -> List.of(test), true)));
    Expr value = OverflowChecks.exact(parameter.value());
    OptionalLong least = builder.model().context().minimum(parameter.name());
    Supplier<List<Expr>> tests =
        () -> {
          long limit = builder.exprs().magnitudes().limit();
          long low = Math.max(least.orElse(-limit), -limit);
          // A test that the type alone decides would draw a warning.
          boolean narrow = value.type().bits() < Integer.SIZE;
          List<Expr> limits = new ArrayList<>();
          if (value.type().isUnsigned() ? low > 0 : (!narrow || least.isPresent())) {
            limits.add(IntegerExprs.test(Operator.GREATER_EQUAL, value, ExprBuilder.number(low)));
          }
          if (!narrow) {
            limits.add(IntegerExprs.test(Operator.LESS_EQUAL, value, ExprBuilder.number(limit)));
          }
          return limits;
        };
    parts.add(new Part(tests, !parameter.alwaysValid() || !computable.isEmpty()));
    return least.isPresent()
        ? tested.and(Affine.of(parameter.name()).atLeast(Affine.of(least.getAsLong())))
        : tested;
  }

  private static IntegerSet addCondition(
      IntegerSet required, IntegerSet tested, List<Part> parts, CodeBuilder builder) {
    Term condition = required.condition(tested);
    if (!condition.equals(Operation.TRUE)) {
      Expr test = builder.exprs().write(condition);
      boolean computes =
          test.walk().anyMatch(part -> part instanceof Binary && part.type().isInteger());
      parts.add(new Part(() -> List.of(test), computes));
    }
    return tested.and(required);
  }

  /**
   * One conjunction if the language stops at the first false part, else one for each dependent
   * part.
   */
  private static List<Expr> stages(List<Part> parts, boolean shortCircuits) {
    List<Expr> stages = new ArrayList<>();
    for (Part part : parts) {
      boolean starts = part.dependent && !shortCircuits;
      for (Expr test : part.tests.get()) {
        stages.add(stages.isEmpty() || starts ? test : IntegerExprs.and(stages.removeLast(), test));
        starts = false;
      }
    }
    return stages.isEmpty() ? List.of(new BooleanLiteral(true)) : stages;
  }

  private static Variable flag(CodeBuilder builder, String word) {
    String counter = builder.model().nest().root().counter().name();
    String name =
        counter.equals(counter.toUpperCase(Locale.ROOT)) ? word.toUpperCase(Locale.ROOT) : word;
    Variable base = Variable.scalar(0, name, Type.BOOLEAN, Variable.Home.OUTSIDE);
    return builder.names().variable(base, "", Type.BOOLEAN, Shape.SCALAR);
  }
}
