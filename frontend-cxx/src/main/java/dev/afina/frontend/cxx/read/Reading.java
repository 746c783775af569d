package dev.afina.frontend.cxx.read;

import dev.afina.frontend.UntakenBranches;
import dev.afina.frontend.c.write.Gate;
import dev.afina.frontend.cxx.clang.Cursor;
import dev.afina.frontend.cxx.clang.Span;
import dev.afina.frontend.cxx.memory.Aliases;
import dev.afina.frontend.cxx.memory.Hints;
import dev.afina.frontend.cxx.memory.Place;
import dev.afina.frontend.cxx.memory.Value;
import dev.afina.frontend.cxx.memory.Variables;
import dev.afina.frontend.cxx.source.Names;
import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.Binary;
import dev.afina.ir.Expr.BooleanLiteral;
import dev.afina.ir.Expr.Cast;
import dev.afina.ir.Expr.IntegerLiteral;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Assign;
import dev.afina.ir.Operator;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.transform.Flow;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.IntegerExprs;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One attempt to read a nest: the statements so far, and what is known of their variables. */
final class Reading {
  private static final int MOST_STATEMENTS = 4000;
  private static final int LARGEST_INDEX = 30;

  /** What the nest is read for. */
  enum Purpose {
    NEST,
    /** It may hold the loops of callees. */
    REGION,
    /** It keeps the author's declarations, types and calls. */
    REFACTORING
  }

  final FileFacts facts;
  final Names names;
  final Span region;

  /** Its first statement. */
  final Cursor nest;

  final Hints hints;
  final Variables variables;
  final UntakenBranches branches;

  final Purpose purpose;

  final Memory memory = new Memory(this);
  final ExpressionReader expressions = new ExpressionReader(this);
  final StatementReader statements = new StatementReader(this);
  final CallReader calls = new CallReader(this);
  final ScratchArrays scratch = new ScratchArrays(this);
  final Verbatim verbatim = new Verbatim(this);

  /**
   * The definitions that have been looked into, and those of them whose statements the nest holds.
   */
  final Set<Cursor> consulted = new LinkedHashSet<>();

  final Set<Cursor> inlined = new LinkedHashSet<>();
  final Set<Expr> premises = new LinkedHashSet<>();

  /** The scalars of the nest that keep one value for as long as they can be named. */
  final Set<Variable> fixed = new HashSet<>();

  /** The counters that never go below zero. */
  final Set<Variable> nonNegative = new HashSet<>();

  /** The first statement that may throw or end the program. */
  Optional<Cursor> failure = Optional.empty();

  Frame frame;

  /** The statement that is being read. */
  Cursor statement;

  private List<Node> nodes = new ArrayList<>();
  private int count;

  Reading(
      FileFacts facts,
      Names names,
      Span region,
      Hints hints,
      UntakenBranches branches,
      Purpose purpose,
      Frame frame,
      Cursor first) {
    this.facts = facts;
    this.names = names;
    this.region = region;
    this.hints = hints;
    this.branches = branches;
    this.purpose = purpose;
    this.frame = frame;
    nest = first;
    statement = first;
    variables = new Variables(hints);
  }

  /** Whether the code that is being read will be printed as the author wrote it. */
  boolean keepsText() {
    return purpose == Purpose.REFACTORING && !calls.isInCallee();
  }

  /** {@code value} in the form that a subscript takes. */
  Expr index(Expr value) {
    return purpose != Purpose.REFACTORING
        ? Arithmetic.signed(value)
        : value instanceof Cast(Expr operand, Type type)
                && type.bits() == Long.SIZE
                && operand.type().isInteger()
            ? index(operand)
            : value instanceof IntegerLiteral literal
                ? IntegerExprs.number(literal.value())
                : value;
  }

  /** Some statements, and the value that they lead to. */
  record Captured<T>(List<Node> nodes, T value) {}

  <T> Captured<T> capture(Supplier<T> reading) {
    List<Node> outer = nodes;
    nodes = new ArrayList<>();
    try {
      T value = reading.get();
      return new Captured<>(nodes, value);
    } finally {
      nodes = outer;
    }
  }

  /** The statements of a branch or a loop, which may not run. */
  List<Node> branch(Runnable reading) {
    return capture(
            () -> {
              memory.conditionally(reading);
              return this;
            })
        .nodes();
  }

  void add(Node node) {
    if (++count > MOST_STATEMENTS) {
      throw MissedReason.TOO_LARGE.at(
          facts.files().unit().origin(region.file(), region.start()), MOST_STATEMENTS);
    }
    nodes.add(node);
  }

  void addAll(List<Node> captured) {
    nodes.addAll(captured);
  }

  void assign(Expr target, Expr value) {
    add(new Assign(target, Optional.empty(), value, statement.origin()));
  }

  /** Notes that the original throws or ends the program if it comes here. */
  void fail(Cursor cause) {
    failure = failure.or(() -> Optional.of(cause));
    assign(Access.of(Gate.FAILS), new BooleanLiteral(true));
  }

  /** The value that {@code value} has now, in a form that keeps it. */
  Expr held(Expr value, String name) {
    if (isStable(value)) {
      return value;
    }
    Variable copy = variables.temporary(name, value.type());
    assign(Access.of(copy), value);
    fixed.add(copy);
    return Access.of(copy);
  }

  /** Whether {@code value} is cheap, and the same wherever it is repeated. */
  boolean isStable(Expr value) {
    return value.walk().limit(LARGEST_INDEX).count() < LARGEST_INDEX
        && value
            .walk()
            .allMatch(part ->
                switch (part) {
                  case Access(Variable variable, List<Expr> subscripts) ->
                      fixed.contains(variable)
                          || (variables.isInquiry(variable)
                              || (subscripts.isEmpty() && isUnchanged(variable)));
                  case Expr.Call _ -> false;
                  case Expr.Literal _ -> true;
                  default ->
                      !part.type().rounds()
                          && !(part instanceof Binary binary
                              && binary.is(Operator.DIVIDE, Operator.REMAINDER)
                              && !Flow.cannotFail(part));
                });
  }

  /** Whether {@code variable} is from outside, and no reading has seen the nest change it. */
  boolean isUnchanged(Variable variable) {
    return variable.home() != Variable.Home.NEST
        && variables
            .placeOf(variable)
            .filter(place -> hints.holds(Hints.Fact.CHANGES, Variables.keyOf(place)))
            .isEmpty();
  }

  /** Whether a {@link Arithmetic#signed} index is at least zero. That may become a premise. */
  boolean isNonNegative(Expr index) {
    return switch (index) {
      case IntegerLiteral literal -> literal.value() >= 0;
      case Expr _ when purpose == Purpose.REFACTORING -> false;
      case Access access
          when nonNegative.contains(access.variable()) || variables.isInquiry(access.variable()) ->
          true;
      case Cast(Access access, _)
          when access.type().isUnsigned() && access.type().bits() < Long.SIZE ->
          true;
      case Expr _
          when Flow.cannotFail(index)
              && Uses.reads(index).allMatch(this::isUnchanged)
              && index
                  .walk()
                  .noneMatch(part -> part.type().bits() < Long.SIZE && Flow.mayOverflow(part)) -> {
        premises.add(IntegerExprs.test(Operator.GREATER_EQUAL, index, Arithmetic.ZERO));
        yield true;
      }
      case Cast(Expr operand, Type type) ->
          type.bits() > operand.type().bits() && isNonNegative(operand);
      case Binary sum ->
          sum.is(Operator.ADD, Operator.MULTIPLY, Operator.MIN, Operator.MAX, Operator.DIVIDE)
              && isNonNegative(sum.left())
              && isNonNegative(sum.right());
      default -> false;
    };
  }

  /** Reads operands that a compiler may evaluate in any order. */
  List<Value> unordered(Cursor operation, List<Supplier<Value>> operands) {
    List<Captured<Value>> all = operands.stream().map(this::capture).toList();
    for (int at = 0; at < all.size(); at++) {
      Captured<Value> one = all.get(at);
      Set<Variable> stored = Uses.changed(one.nodes());
      stored.remove(Gate.FAILS);
      boolean storesOutside =
          stored.stream().anyMatch(variable -> variable.home() != Variable.Home.NEST);
      if (!stored.isEmpty()
          && Stream.concat(all.subList(0, at).stream(), all.subList(at + 1, all.size()).stream())
              .flatMap(Reading::mentions)
              .anyMatch(variable ->
                  stored.contains(variable)
                      || (storesOutside
                          && variable.home() != Variable.Home.NEST
                          && stored.stream()
                              .anyMatch(each ->
                                  !(aliases().between(each, variable)
                                      instanceof Aliases.Apart))))) {
        throw operation.refuse(MissedReason.EVALUATION_ORDER);
      }
    }
    all.forEach(each -> addAll(each.nodes()));
    return all.stream().map(Captured::value).toList();
  }

  private static Stream<Variable> mentions(Captured<Value> operand) {
    List<Expr> values =
        switch (operand.value()) {
          case Value.Scalar(Expr value) -> List.of(value);
          case Value.Pointer(Place element) -> element.subscripts();
          case Place place -> place.subscripts();
          default -> List.of();
        };
    return Stream.concat(
        Uses.variables(operand.nodes()).stream(), values.stream().flatMap(Uses::reads));
  }

  Aliases aliases() {
    return new Aliases(variables, facts.compiler().hasStrictAliasing());
  }
}
