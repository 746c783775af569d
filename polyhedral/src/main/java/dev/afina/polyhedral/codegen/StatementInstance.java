package dev.afina.polyhedral.codegen;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.Binary;
import dev.afina.ir.Expr.Cast;
import dev.afina.ir.Expr.IntegerLiteral;
import dev.afina.ir.Expr.Macro;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Node.If;
import dev.afina.ir.Operator;
import dev.afina.ir.Shape;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.polyhedral.model.Occurrence;
import dev.afina.polyhedral.model.Reference;
import dev.afina.polyhedral.model.SourceLoop;
import dev.afina.polyhedral.model.Statement;
import dev.afina.polyhedral.term.Term;
import dev.afina.transform.Build;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * One copy of a statement in the code.
 *
 * @param values its dimensions, in terms of the counters around it
 * @param packed where copies of its operands are, by their plain spelling
 * @param guardPassed whether the code around has found its {@link #guard} true
 */
record StatementInstance(
    Statement statement,
    Map<String, Term> values,
    Map<Variable, Location> locations,
    Map<Expr, Location> packed,
    CodeBuilder builder,
    boolean guardPassed) {

  StatementInstance(
      Statement statement,
      Map<String, Term> values,
      Map<Variable, Location> locations,
      CodeBuilder builder) {
    this(statement, values, locations, Map.of(), builder, false);
  }

  static StatementInstance at(
      CodegenState state, Statement statement, Map<String, Term> values, CodeBuilder builder) {
    return new StatementInstance(
        statement,
        values,
        state.locations(),
        PackedOperand.usableBy(statement, state),
        builder,
        false);
  }

  /** The condition on data without which the statement does nothing, in the author's variables. */
  Optional<Expr> guard() {
    return statement.body().size() == 1
            && statement.body().getFirst() instanceof If only
            && only.whenFalse().isEmpty()
        ? Optional.of(only.condition())
        : Optional.empty();
  }

  StatementInstance pastGuard() {
    return new StatementInstance(
        statement, values, locations, packed, builder, guard().isPresent());
  }

  boolean alwaysMakes(Reference reference) {
    Occurrence occurrence = reference.occurrence();
    boolean pastGuard =
        guardPassed
            && guard().stream().flatMap(Uses::accesses).noneMatch(occurrence.access()::equals);
    return occurrence.conditions() <= (pastGuard ? 1 : 0);
  }

  List<Node> nodes() {
    return Rewrite.expressions(
        guardPassed ? statement.body().getFirst().children() : statement.body(), this::write);
  }

  /**
   * The nodes, with a variable for each counter that has one known value here and is used as a
   * number. A compiler would fold the constant, and reject a division by zero that a guard
   * prevents.
   */
  List<Node> withCounterVariables() {
    List<Node> nodes = new ArrayList<>();
    Map<Variable, Location> named = new HashMap<>(locations);
    for (SourceLoop loop : statement.space().loops()) {
      Variable counter = loop.counter();
      Expr value = scalar(Access.of(counter), Optional.empty());
      if (Uses.isConstant(value)
          && Uses.expressions(statement.body()).anyMatch(expr -> computesWith(expr, counter))) {
        Variable copy = builder.names().variable(counter, "value", counter.type(), Shape.SCALAR);
        nodes.add(Build.declare(copy, value));
        named.put(counter, Location.of(copy));
      }
    }
    nodes.addAll(new StatementInstance(statement, values, named, packed, builder, false).nodes());
    return nodes;
  }

  /** Whether {@code counter} occurs anywhere but in an exact subscript. */
  private boolean computesWith(Expr expr, Variable counter) {
    return (expr instanceof Access access && (access.subscripts().isEmpty() || isExact(access)))
        ? access.variable().equals(counter)
        : expr.operands().stream().anyMatch(operand -> computesWith(operand, counter));
  }

  Expr write(Expr expr) {
    return write(expr, Optional.empty(), false);
  }

  /**
   * Replaces the counters and temporaries in {@code expr}.
   *
   * @param index in a subscript whose value stays the same with 64-bit counters, their type
   */
  private Expr write(Expr expr, Optional<Type> index, boolean inMacro) {
    Location copy = packed.isEmpty() ? null : packed.get(Rewrite.plain(expr));
    if (copy != null) {
      return element(copy);
    }
    return switch (expr) {
      case Access access when access.variable().rank() == 0 -> {
        Expr value = scalar(access, index);
        yield inMacro ? Rewrite.asMacroArgument(value) : value;
      }
      case Access access when locations.containsKey(access.variable()) ->
          element(
              Objects.requireNonNull(locations.get(access.variable()))
                  .of(statement.referencesTo(access).getFirst()));
      case Access access -> {
        boolean exact = isExact(access);
        yield access.map(subscript ->
            write(
                subscript,
                exact && mayWiden(subscript)
                    ? Optional.of(wideTypeIn(subscript))
                    : Optional.empty(),
                inMacro));
      }
      case Macro macro -> {
        Uses.hidden(macro).forEach(this::requireUnchanged);
        // A function takes the types that it declares.
        Optional<Type> inside = macro.isCall() ? Optional.empty() : index;
        yield macro.map(inner -> write(inner, inside, true));
      }
      default -> {
        Expr written = expr.map(inner -> write(inner, index, inMacro));
        yield inMacro ? written : folded(written);
      }
    };
  }

  private Expr scalar(Access access, Optional<Type> index) {
    Optional<SourceLoop> loop = statement.space().loopOn(access.variable());
    if (loop.isPresent() && !locations.containsKey(access.variable())) {
      Expr value = builder.exprs().write(loop.get().value().substitute(values));
      Type type = access.type();
      Type wanted = type.isUnsigned() && type.bits() < Long.SIZE ? index.orElse(type) : type;
      return value.type().sameValuesAs(wanted) ? value : new Cast(value, wanted);
    }
    Location location = locations.get(access.variable());
    return location == null ? access : element(location);
  }

  private Access element(Location location) {
    return location.at(values, builder.exprs());
  }

  /** The access that {@code reference} has become, in its array or in a copy. */
  Access written(Reference reference) {
    Access access = reference.occurrence().access();
    Expr plain = Rewrite.plain(access);
    Expr operand =
        packed.keySet().stream()
            .filter(value -> access.variable().rank() > 0 && value.walk().anyMatch(plain::equals))
            .min(Comparator.comparing(Expr::toString))
            .orElse(access);
    return (Access) write(packed.containsKey(plain) ? access : operand).bare();
  }

  /**
   * Whether the counters in {@code subscript} may be widened. Narrow unsigned arithmetic can rely
   * on wrapping around, which a wider type would not do.
   */
  private boolean mayWiden(Expr subscript) {
    return subscript
        .walk()
        .filter(part -> part.type().isUnsigned() && part.type().bits() < Long.SIZE)
        .allMatch(part ->
            part.bare() instanceof Access
                || part.bare() instanceof IntegerLiteral
                || (part.bare() instanceof Binary binary
                    && binary.operands().stream().anyMatch(this::isWidened)));
  }

  /**
   * The type for widened counters: unsigned if the subscript has a size_t, to avoid an implicit
   * change of sign.
   */
  private static Type wideTypeIn(Expr subscript) {
    return subscript
        .walk()
        .map(Expr::type)
        .filter(type -> type.isUnsigned() && type.bits() == Long.SIZE)
        .findFirst()
        .orElse(Type.LONG);
  }

  private boolean isWidened(Expr expr) {
    return expr.type().isUnsigned()
        && switch (expr.bare()) {
          case Access access -> statement.space().loopOn(access.variable()).isPresent();
          case Binary binary -> binary.operands().stream().anyMatch(this::isWidened);
          default -> false;
        };
  }

  private boolean isExact(Access access) {
    return statement.referencesTo(access).stream().allMatch(Reference::isExact);
  }

  private void requireUnchanged(Access hidden) {
    Variable variable = hidden.variable();
    if (variable.rank() == 0
        && !(scalar(hidden, Optional.empty()) instanceof Access written
            && written.variable().spelling().equals(variable.spelling()))) {
      throw MissedReason.HIDDEN_IN_MACRO.at(statement.body().getFirst().origin(), variable.name());
    }
  }

  // (i + 2) - 1 = i + 1
  private static Expr folded(Expr expr) {
    if (expr instanceof Binary outer && offset(outer).isPresent()) {
      long offset = offset(outer).getAsLong();
      if (outer.left() instanceof Binary inner
          && offset(inner).isPresent()
          && inner.left().type().sameValuesAs(outer.type())) {
        return ExprBuilder.offset(inner.left(), offset + offset(inner).getAsLong());
      }
    }
    return expr;
  }

  private static OptionalLong offset(Binary binary) {
    if (binary.type().kind() == Type.Kind.SIGNED
        && binary.right() instanceof IntegerLiteral literal
        && literal.value() == (short) literal.value()) {
      if (binary.is(Operator.ADD, Operator.SUBTRACT)) {
        return OptionalLong.of(binary.is(Operator.ADD) ? literal.value() : -literal.value());
      }
    }
    return OptionalLong.empty();
  }
}
