package dev.afina.frontend.fortran.write;

import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.ir.Origin;
import dev.afina.ir.Reason;
import dev.afina.ir.Refusal;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.transform.Uses;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A compile-time test for the builds in which new code for a nest is right. All others keep the
 * original.
 *
 * @param conditions the terms of an {@code #if}
 * @param constants Fortran constant expressions, for what the preprocessor cannot see
 * @param forNewVariables further constants, for code that keeps values in new variables
 * @param forLostScalars further constants, for code in which values bypass one of the author's
 *     scalars
 * @param overridable the macros that an option may set to a sum or a product, without parentheses
 * @param againstNewReals why code must not add or bypass real variables, if no test can make that
 *     safe
 */
public record BuildGuard(
    List<String> conditions,
    List<String> constants,
    List<String> forNewVariables,
    Map<Variable, List<String>> forLostScalars,
    Set<Variable> overridable,
    Optional<Reason> againstNewReals) {

  public BuildGuard and(List<String> moreConditions) {
    return new BuildGuard(
        Stream.concat(conditions.stream(), moreConditions.stream()).distinct().toList(),
        constants,
        forNewVariables,
        forLostScalars,
        overridable,
        againstNewReals);
  }

  /** The {@code #if} line, if one is needed. */
  Optional<String> directive() {
    return Optional.of("#if " + String.join(" && ", conditions)).filter(_ -> !conditions.isEmpty());
  }

  /** The constant expression that must hold for {@code nodes} to replace {@code original}. */
  Optional<Expr> constant(List<Node> original, List<Node> nodes, Style style) {
    Set<String> tests = new LinkedHashSet<>(constants);
    Set<Variable> own = Uses.modified(original);
    List<Variable> lost = lostScalars(original, nodes);
    List<Variable> added =
        Uses.declarations(nodes)
            .map(Node.Declare::variable)
            .filter(variable -> !own.contains(variable))
            .toList();
    if (againstNewReals.isPresent()
        && Stream.concat(lost.stream(), added.stream())
            .anyMatch(variable -> variable.type().rounds())) {
      throw new Refusal(againstNewReals.get());
    }
    if (!lost.isEmpty() || !added.isEmpty()) {
      tests.addAll(forNewVariables);
    }
    lost.forEach(scalar -> tests.addAll(forLostScalars.getOrDefault(scalar, List.of())));
    // ** binds tighter than any other operator, so N**0 is 1 only if N is a single operand.
    Stream.concat(Uses.nodes(original), Uses.nodes(nodes))
        .flatMap(node -> node.expressions().stream())
        .flatMap(Expr::walk)
        .filter(part -> part.type().isInteger() || !added.isEmpty())
        .flatMap(BuildGuard::tightOperands)
        .forEach(operand -> {
          if (operand instanceof Expr.Access access && overridable.contains(access.variable())) {
            tests.add(access.variable().spelling().getFirst() + "**0 == 1");
          }
        });
    return tests.stream()
        .<Expr>map(
            test -> new Expr.Literal(style.dottedComparisons() ? dotted(test) : test, Type.BOOLEAN))
        .reduce(BuildGuard::both);
  }

  static Expr both(Expr one, Expr other) {
    return new Expr.Binary(Operator.AND, one, other, Type.BOOLEAN);
  }

  private static List<Variable> lostScalars(List<Node> original, List<Node> nodes) {
    Map<Origin, Set<Type>> stored = new HashMap<>();
    Uses.assignments(nodes)
        .forEach(copy ->
            stored.computeIfAbsent(copy.origin(), _ -> new HashSet<>()).add(copy.written().type()));
    Uses.declarations(nodes)
        .forEach(copy ->
            stored
                .computeIfAbsent(copy.origin(), _ -> new HashSet<>())
                .add(copy.variable().type()));
    return Uses.assignments(original)
        .filter(assign -> assign.written().subscripts().isEmpty())
        .filter(assign ->
            !stored.getOrDefault(assign.origin(), Set.of()).contains(assign.written().type()))
        .map(assign -> assign.written().variable())
        .toList();
  }

  /** The operands of {@code operation} that would need parentheses if they were sums. */
  private static Stream<Expr> tightOperands(Expr operation) {
    return switch (operation) {
      case Expr.Binary binary when binary.operator() == Operator.SUBTRACT ->
          Stream.of(binary.right());
      case Expr.Binary binary
          when Set.of(Precedence.PRODUCT, Precedence.POWER).contains(Precedence.of(binary)) ->
          binary.operands().stream();
      case Expr.Unary unary when unary.operator() == Expr.Prefix.NEGATE ->
          Stream.of(unary.operand());
      default -> Stream.empty();
    };
  }

  private static String dotted(String test) {
    return test.replace(" == ", " .eq. ").replace(" /= ", " .ne. ");
  }
}
