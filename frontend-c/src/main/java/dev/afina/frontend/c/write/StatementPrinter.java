package dev.afina.frontend.c.write;

import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.transform.Uses;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Prints loops, guards, declarations and assignments. */
final class StatementPrinter {
  private final LineWriter lines;
  private final Dialect dialect;
  private final LoopDirectives directives;
  private final NameAllocator names;
  private final ExpressionPrinter expressions;
  private final Set<Variable> assigned;
  private Consumer<Node> announce = _ -> {};

  /** The id of the next constant that holds part of a bound. It counts down. */
  private int nextId = Integer.MAX_VALUE;

  /** Writes the directives that a loop needs, before and after it. */
  interface LoopDirectives {
    void around(Node.Loop loop, Runnable printing);
  }

  /** A printer for the nodes in {@code all}, and for no others. */
  StatementPrinter(
      LineWriter lines,
      Dialect dialect,
      NameAllocator names,
      List<Node> all,
      LoopDirectives directives) {
    this.lines = lines;
    this.dialect = dialect;
    this.directives = directives;
    this.names = names;
    this.expressions = new ExpressionPrinter(dialect, names, Map.of());
    this.assigned = Uses.changed(all);
  }

  /** Has {@code listener} told of each node before it is printed. */
  StatementPrinter announcing(Consumer<Node> listener) {
    announce = listener;
    return this;
  }

  ExpressionPrinter expressions() {
    return expressions;
  }

  void print(List<Node> nodes) {
    nodes.forEach(this::print);
  }

  private void print(Node node) {
    announce.accept(node);
    switch (node) {
      case Node.Loop loop -> loop(loop);
      case Node.If guard -> guard(guard);
      case Node.Assign assign ->
          lines.add(expressions.assignment(assign, expressions::print, expressions::print));
      case Node.Declare declare -> declare(declare);
      case Node.Continue _ -> lines.add("continue;");
      case Node.Break _ -> lines.add("break;");
      case Node.Block scope -> lines.inBlockIf(true, () -> block(scope.body()));
      case Node.Opaque _ -> throw new IllegalArgumentException("no version holds " + node);
      case Node.Observe(Expr value) ->
          observe(expressions.operand(value, Precedence.PREFIX), value.type());
    }
  }

  /** Prints {@code if (condition) body}, and leaves its block open. */
  void openIf(Expr condition, List<Node> body) {
    lines.open(expressions.print(condition).between("if (", ")"), true);
    block(body);
  }

  void block(List<Node> nodes) {
    names.enter();
    print(nodes);
    names.leave();
  }

  private void guard(Node.If guard) {
    openIf(guard.condition(), guard.whenTrue());
    List<Node> rest = guard.whenFalse();
    while (rest.size() == 1 && rest.getFirst() instanceof Node.If next) {
      lines.reopen(expressions.print(next.condition()).between("else if (", ")"), true);
      block(next.whenTrue());
      rest = next.whenFalse();
    }
    if (!rest.isEmpty()) {
      lines.reopen(Doc.of("else"), true);
      block(rest);
    }
    lines.close();
  }

  private void declare(Node.Declare declare) {
    Variable variable = declare.variable();
    Optional<Doc> initial =
        declare
            .initial()
            .map(value -> withNamedExtremes(value, variable.name(), false))
            .map(value -> expressions.print(ExpressionPrinter.plain(value, variable.type())));
    boolean isConstant = initial.isPresent() && !assigned.contains(variable);
    String head = dialect.declarator(declare, names.declare(variable), isConstant);
    lines.add(initial.map(value -> value.between(head + " = ", ";")).orElse(Doc.of(head + ";")));
  }

  private void loop(Node.Loop loop) {
    Variable counter = loop.counter();
    Expr first = withNamedExtremes(loop.first(), counter.name() + "_start", true);
    Expr limit = withNamedExtremes(loop.limit(), counter.name() + "_end", true);
    // gcc ignores a pragma on a loop whose test branches or divides, and warns of that.
    if (loop.execution().vector() && limit.walk().anyMatch(StatementPrinter::branchesOrDivides)) {
      limit = named(limit, counter.name() + "_end");
    }
    boolean declares = counter.home() == Variable.Home.NEST;
    boolean needsBlock = declares && !dialect.declaresInLoops();
    Doc start = expressions.print(ExpressionPrinter.plain(first, counter.type()));
    names.enter();
    String name = declares ? names.declare(counter) : counter.name();
    String declarator = declares ? dialect.nameOf(counter.type()) + " " + name : name;
    if (needsBlock) {
      lines.open();
      lines.add(declarator + ";");
    }
    Expr test = new Expr.Binary(comparisonOf(loop), Expr.Access.of(counter), limit, Type.BOOLEAN);
    List<Doc> clauses =
        List.of(
            start.between((needsBlock ? name : declarator) + " = ", ""),
            expressions.print(test),
            expressions.step(name, loop.step()));
    directives.around(
        loop,
        () -> {
          lines.open(Doc.separated(clauses, ";").between("for (", ")"), true);
          block(loop.body());
          lines.close();
        });
    if (needsBlock) {
      lines.close();
    }
    names.leave();
  }

  private static boolean branchesOrDivides(Expr expr) {
    return expr instanceof Expr.Conditional
        || (expr instanceof Expr.Binary binary
            && (binary.operator() == Operator.DIVIDE || binary.operator() == Operator.REMAINDER));
  }

  static Operator comparisonOf(Node.Loop loop) {
    return switch (loop.bound()) {
      case BELOW -> Operator.LESS;
      case UP_TO -> Operator.LESS_EQUAL;
      case ABOVE -> Operator.GREATER;
      case DOWN_TO -> Operator.GREATER_EQUAL;
      case BY_STEP ->
          loop.step() instanceof Expr.IntegerLiteral(long step, _) && step < 0
              ? Operator.GREATER_EQUAL
              : Operator.LESS_EQUAL;
    };
  }

  /**
   * Declares a constant for each minimum and maximum that {@code value} always computes, since a
   * ternary repeats its operands.
   *
   * @param outermostToo whether one that is all of {@code value} gets a name as well
   */
  private Expr withNamedExtremes(Expr value, String stem, boolean outermostToo) {
    if (!(value instanceof Expr.Cast
        || value instanceof Expr.Unary
        || value instanceof Expr.Parenthesized
        || (value instanceof Expr.Binary && value.type().isInteger()))) {
      return value;
    }
    if (outermostToo && Precedence.of(value) == Precedence.CHOICE) {
      return named(withNamedExtremes(value, stem, false), stem);
    }
    String partStem =
        Precedence.of(value) == Precedence.CHOICE && !stem.endsWith("_part")
            ? stem + "_part"
            : stem;
    return value.map(operand -> withNamedExtremes(operand, partStem, true));
  }

  private Expr named(Expr value, String stem) {
    Variable constant =
        Variable.scalar(nextId--, names.fresh(stem), value.type(), Variable.Home.NEST);
    declare(new Node.Declare(constant, List.of(), Optional.of(value)));
    return Expr.Access.of(constant);
  }

  private void observe(Doc value, Type type) {
    switch (type.kind()) {
      case SIGNED, UNSIGNED, BOOLEAN ->
          lines.add(value.between("afina_observe_integer((long long)", ");"));
      case COMPLEX -> {
        Type part = new Type(Type.Kind.REAL, type.bits() / 2, "");
        for (String name : List.of("real", "imag")) {
          observe(
              value.between(dialect.isCxx() ? "std::" + name + "(" : "(__" + name + "__ ", ")"),
              part);
        }
      }
      case REAL -> {
        lines.add(value.between("afina_observe_real((double)", ");"));
        if (type.bits() > Double.SIZE) {
          lines.add(
              value.between("afina_observe_real((double)(", " - (double)" + value.flat() + "));"));
        }
      }
    }
  }
}
