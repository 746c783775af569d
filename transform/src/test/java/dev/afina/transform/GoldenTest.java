package dev.afina.transform;

import static java.util.stream.Collectors.joining;

import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Variable;
import dev.afina.ir.text.Golden;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class GoldenTest {
  @TestFactory
  List<DynamicTest> passes() throws IOException {
    return Golden.tests(getClass(), GoldenTest::run);
  }

  private static String run(Golden.Case given) {
    Nest nest = given.nest();
    return switch (given.pass()) {
      case "remove-continues" -> given.printer().print(ContinueRemoval.apply(nest.nodes()));

      case "copy-guarded-scalars" -> given.printer().print(GuardedScalars.apply(nest).nodes());
      case "rename-counters" -> given.printer().print(CounterRenaming.apply(nest).nodes());
      case "forward-copies" -> given.printer().print(CopyForwarding.apply(nest).nodes());
      case "inline-operands" -> given.printer().print(OperandInlining.apply(nest).nodes());
      case "privatize" ->
          given.printer().print(privatized(nest, new Privatization(nest.liveAfter())));
      case "inline-indices" -> {
        Privatization privatization = new Privatization(nest.liveAfter());
        List<Node> nodes = privatized(nest, privatization);
        yield given
            .printer()
            .print(IndexInlining.apply(nodes, privatization.temporaries(), data(nest)));
      }
      case "sum-in-place" -> {
        SumInPlace sums = new SumInPlace(data(nest), Aliasing.of(nest, true));
        yield given.printer().print(sums.apply(nest.nodes(), named(given.options(), nest), 1));
      }
      case "group" ->
          StatementGrouping.units(
                  nest.root().body(), Privatization.copyable(nest.nodes(), Aliasing.of(nest, true)))
              .stream()
              .map(given.printer()::print)
              .collect(joining("// next group\n"));
      case "cut-vector-parts" ->
          new VectorParts(nest.root().counter(), temporariesOf(nest))
              .of(nest.root().body()).stream()
                  .map(given.printer()::print)
                  .collect(joining("// next part\n"));
      case "find-reductions" ->
          Uses.assignments(nest.nodes())
              .map(Node.Assign::written)
              .distinct()
              .map(target ->
                  given.printer().print(target)
                      + ": "
                      + ReductionMatcher.operator(nest.root().body(), target)
                          .map(Enum::name)
                          .orElse("none"))
              .collect(joining("\n"));
      default -> throw given.unknownPass();
    };
  }

  private static Set<Variable> temporariesOf(Nest nest) {
    Set<Variable> scalars = Privatization.copyable(nest.nodes(), Aliasing.of(nest, true));
    scalars.removeIf(scalar -> Flow.readFirst(nest.root().body(), scalar));
    return scalars;
  }

  private static List<Node> privatized(Nest nest, Privatization privatization) {
    List<Node> nodes = nest.nodes();
    for (Variable scalar : Privatization.copyable(nodes, Aliasing.of(nest, true))) {
      nodes = data(nest).contains(scalar) ? privatization.apply(nodes, scalar) : nodes;
    }
    return nodes;
  }

  /** What the nest changes, apart from its counters. */
  private static Set<Variable> data(Nest nest) {
    return Uses.assignments(nest.nodes())
        .map(assign -> assign.written().variable())
        .collect(Collectors.toSet());
  }

  private static Variable named(String name, Nest nest) {
    return data(nest).stream()
        .filter(variable -> variable.name().equals(name))
        .findFirst()
        .orElseThrow();
  }
}
