package dev.afina.refactor;

import dev.afina.ir.Effects.Trait;
import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.Binary;
import dev.afina.ir.Expr.BooleanLiteral;
import dev.afina.ir.Expr.Call;
import dev.afina.ir.Expr.Conditional;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Node.If;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Node.Opaque;
import dev.afina.ir.Operator;
import dev.afina.ir.Replacement;
import dev.afina.ir.Variable;
import dev.afina.ir.Variable.Home;
import dev.afina.transform.Build;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.IntegerExprs;
import dev.afina.transform.bounds.LoopRange;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/**
 * Replaces a loop by a copy of its body for each iteration: {@code do i = 1, 2; call f(i)} becomes
 * {@code call f(1); call f(2)}. A count that rests on named constants is tested, since another
 * build may give them other values.
 */
public record UnrollFully() implements NestRefactoring {
  /** A quotient, a substring, a power, or more parentheses than those of one call. */
  private static final Pattern COMPUTATION = Pattern.compile("(?s)[/:]|\\*\\*|\\(.*\\(");

  @Override
  public String name() {
    return "unroll";
  }

  @Override
  public String title() {
    return "Unroll fully";
  }

  @Override
  public Nest prepare(Nest nest) {
    return Jumps.withoutOwnContinues(nest);
  }

  @Override
  public Replacement applyTo(Analysis analysis) {
    Loop loop = analysis.root();
    if (!analysis.isCounted(loop)) {
      throw MissedReason.UNKNOWN_COUNT.at(loop.origin());
    }
    Directives.requireNone(loop);
    BodyCopy.requirePossible(loop.body());
    Jumps.forbid(loop.body(), Trait.CONTINUES);
    Jumps.forbid(loop.body(), Trait.LEAVES);
    List<Variable> pinned = count(loop).isPresent() ? List.of() : namedConstants(loop);
    Loop known = pinned.isEmpty() ? loop : loop.mapRange(part -> pin(Rewrite.plain(part)));
    long count = count(known).orElseThrow(() -> MissedReason.UNKNOWN_COUNT.at(loop.origin()));
    if (count == 0) {
      throw MissedReason.NO_ITERATION.at(loop.origin());
    }
    BodyCopy.requireFewEnough(count, loop);
    List<Node> copies = copies(known, (int) count, analysis);
    Expr asInThisBuild =
        pinned.stream()
            .map(constant ->
                IntegerExprs.test(Operator.EQUAL, Access.of(constant), valueOf(constant)))
            .reduce(IntegerExprs::and)
            .orElse(new BooleanLiteral(true));
    return new Replacement(
        "unrolled all %d iterations of %s".formatted(count, loop.counter().name()),
        Build.either(asInThisBuild, copies, List.of(loop)));
  }

  private static List<Variable> namedConstants(Loop loop) {
    return loop.expressions().stream()
        .flatMap(Uses::reads)
        .filter(variable -> variable.value().isPresent())
        .distinct()
        .toList();
  }

  private static Expr valueOf(Variable constant) {
    return IntegerExprs.number(constant.value().orElseThrow());
  }

  private static Expr pin(Expr expr) {
    return expr instanceof Access access && access.variable().value().isPresent()
        ? valueOf(access.variable())
        : expr.map(UnrollFully::pin);
  }

  private static OptionalLong count(Loop loop) {
    LoopRange range = new LoopRange(loop);
    return range.entered() instanceof BooleanLiteral ? range.constantCount() : OptionalLong.empty();
  }

  private static List<Node> copies(Loop loop, int count, Analysis analysis) {
    Variable counter = loop.counter();
    // Only the first value is needed again.
    SavedBounds saved =
        SavedBounds.of(
            loop.withRange(loop.first(), loop.bound(), IntegerExprs.number(0), loop.step()),
            analysis);
    LoopRange range = saved.range();
    boolean assigned = Uses.isHidden(counter, loop.body()) || foldsUnsafely(loop);
    List<Node> nodes = new ArrayList<>(saved.setup());
    if (assigned && counter.home() == Home.NEST) {
      nodes.add(Build.declare(counter));
    }
    for (int steps = 0; steps < count; steps++) {
      Expr value = range.advanced(range.first(), steps);
      if (assigned) {
        nodes.add(Build.assign(counter, value));
      }
      nodes.addAll(
          Build.scoped(
              assigned ? loop.body() : BodyCopy.SAME.with(counter, value).of(loop.body())));
    }
    if (analysis.isLive(counter)) {
      nodes.add(Build.assign(counter, range.advanced(range.first(), count)));
    }
    return Build.scoped(nodes);
  }

  /**
   * A compiler that is given a constant rejects a division by zero or a subscript out of bounds
   * even where it never runs, and may round a function otherwise than the library does.
   */
  private static boolean foldsUnsafely(Loop loop) {
    Variable counter = loop.counter();
    return Uses.nodes(loop.body())
        .anyMatch(node ->
            node.expressions().stream()
                .filter(expr -> Uses.mentions(expr, counter))
                .anyMatch(expr ->
                    node instanceof If
                        || mayCompute(node)
                        || expr.walk().anyMatch(part -> isRisky(part, counter))));
  }

  /** Whether an opaque statement does more with its operands than to pass them on. */
  private static boolean mayCompute(Node node) {
    return node instanceof Opaque opaque
        && COMPUTATION.matcher(String.join(" ", opaque.spelling())).find();
  }

  private static boolean isRisky(Expr expr, Variable counter) {
    List<Expr> operands =
        switch (expr) {
          case Call call -> call.arguments();
          case Conditional choice -> List.of(choice.condition());
          case Binary binary when binary.is(Operator.POWER) -> binary.operands();
          case Binary binary when binary.is(Operator.DIVIDE, Operator.REMAINDER) ->
              List.of(binary.right());
          default -> List.of();
        };
    return operands.stream()
        .anyMatch(operand ->
            Uses.mentions(operand, counter)
                && Uses.accesses(operand)
                    .allMatch(read ->
                        read.subscripts().isEmpty() || read.variable().home() == Home.CONSTANT));
  }
}
