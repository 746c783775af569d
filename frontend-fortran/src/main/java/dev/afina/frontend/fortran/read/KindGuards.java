package dev.afina.frontend.fortran.read;

import dev.afina.frontend.fortran.scan.ScannedFile;
import dev.afina.frontend.fortran.scope.Designator;
import dev.afina.frontend.fortran.scope.Symbol;
import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.transform.Uses;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Builds constant expressions that hold if kinds and macros relate as they do in this build. */
final class KindGuards {
  private final NestScope nestScope;
  private final KindTable kinds;
  private final List<Node> loops;
  private final ScannedFile file;
  private final int line;

  KindGuards(NestScope nestScope, List<Node> loops, int line) {
    this.nestScope = nestScope;
    this.kinds = nestScope.types().kinds();
    this.loops = loops;
    this.file = nestScope.scope().file();
    this.line = line;
  }

  /** The tests that any new code needs. */
  List<String> always() {
    // If default integers are 64 bits wide, the IR cannot tell them from those declared that wide.
    int integer = file.dialect().kinds().integer();
    Stream<String> wide = Stream.of("kind(0) == " + integer).filter(_ -> integer > Integer.BYTES);
    // A transformation may compute with conditions and integers. It only copies other values.
    Stream<Expr> computed =
        Uses.nodes(loops)
            .filter(node ->
                node instanceof Node.If
                    || (node instanceof Node.Assign assign && assign.written().type().isInteger()))
            .flatMap(node -> node.expressions().stream());
    return Stream.of(wide, macroTests(computed, Type::isInteger), keptApartByKind())
        .flatMap(tests -> tests)
        .toList();
  }

  /** The tests that code needs if it keeps values in new variables. */
  List<String> forNewVariables() {
    Stream<Expr> values =
        Uses.nodes(loops)
            .filter(node -> !(node instanceof Node.Loop))
            .flatMap(node -> node.expressions().stream());
    return macroTests(values, _ -> true).toList();
  }

  /** For each scalar, the tests that code needs if values no longer pass through that scalar. */
  Map<Variable, List<String>> forLostScalars() {
    Map<Variable, Set<Type>> neighbours = new LinkedHashMap<>();
    for (Node.Assign assign : Uses.assignments(loops).toList()) {
      Stream.concat(Stream.of(assign.written()), Uses.accesses(assign.value()))
          .map(Expr.Access::variable)
          .filter(variable -> variable.rank() == 0)
          .forEach(scalar ->
              neighbours
                  .computeIfAbsent(scalar, _ -> new LinkedHashSet<>())
                  .addAll(List.of(assign.written().type(), assign.value().type())));
    }
    Map<Variable, List<String>> tests = new HashMap<>();
    neighbours.forEach((scalar, types) ->
        tests.put(
            scalar,
            types.stream()
                .filter(
                    other -> other.kind() != Type.Kind.BOOLEAN && other.sameValuesAs(scalar.type()))
                .filter(other -> !kinds.origins(other).equals(kinds.origins(scalar.type())))
                .map(other -> kinds.expression(scalar.type()) + " == " + kinds.expression(other))
                .toList()));
    return tests;
  }

  /** The macros in the nest that stand for an integer, and to which an option can give any text. */
  Set<Variable> overridableIntegers() {
    return Uses.accesses(loops)
        .filter(access -> access.type().isInteger() && overridable(access).isPresent())
        .map(Expr.Access::variable)
        .collect(Collectors.toSet());
  }

  private Optional<String> overridable(Expr operand) {
    return nameOf(operand)
        .filter(name ->
            file.macros().names().contains(name) && file.builds().isOverridable(name, line));
  }

  /** Tests the type of each macro that an option may set. A subscript needs no such test. */
  private Stream<String> macroTests(Stream<Expr> expressions, Predicate<Type> wanted) {
    return expressions
        .flatMap(KindGuards::operands)
        .filter(operand -> wanted.test(operand.type()))
        .flatMap(operand ->
            overridable(operand).map(name -> Types.testOfFamily(name, operand.type())).stream())
        .distinct();
  }

  private static Stream<Expr> operands(Expr expression) {
    return expression instanceof Expr.Access || expression instanceof Expr.Literal
        ? Stream.of(expression)
        : expression.operands().stream().flatMap(KindGuards::operands);
  }

  private static Optional<String> nameOf(Expr operand) {
    return switch (operand) {
      case Expr.Literal literal -> Optional.of(literal.text());
      case Expr.Access access -> access.variable().spelling().stream().findFirst();
      default -> Optional.empty();
    };
  }

  /**
   * Tests that two kinds stay different. A pointer cannot alias a target of another kind, unless a
   * build makes the kinds equal.
   */
  private Stream<String> keptApartByKind() {
    Map<Variable, Designator> designators = nestScope.designators();
    return Uses.changed(loops).stream()
        .filter(designators::containsKey)
        .flatMap(written ->
            designators.keySet().stream()
                .filter(other ->
                    other.type().kind() == written.type().kind()
                        && other.type().bits() != written.type().bits())
                .filter(other -> Overlaps.mayShare(pathOf(written), pathOf(other)))
                .map(other ->
                    kinds.expression(written.type()) + " /= " + kinds.expression(other.type())))
        .filter(test -> !test.matches("\\d+ /= \\d+"));
  }

  private List<Symbol> pathOf(Variable variable) {
    return Objects.requireNonNull(nestScope.designators().get(variable)).path();
  }
}
