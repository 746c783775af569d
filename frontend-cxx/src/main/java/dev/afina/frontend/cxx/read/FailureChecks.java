package dev.afina.frontend.cxx.read;

import dev.afina.frontend.c.write.Gate;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.BooleanLiteral;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Assign;
import dev.afina.ir.Node.If;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Overlap;
import dev.afina.ir.Variable;
import dev.afina.transform.Build;
import dev.afina.transform.FreshVariables;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Slice;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.AddressRanges;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Moves the checks that throw or end the program out of a nest, into an inspector that runs before
 * it.
 */
final class FailureChecks {
  private static final int FIRST_INSPECTOR_ID = -8_000_000;

  private FailureChecks() {}

  private static boolean isFailure(Node node) {
    return node instanceof Assign assign && assign.written().variable().equals(Gate.FAILS);
  }

  /** The nest as it runs when nothing throws. */
  static List<Node> without(List<Node> nodes) {
    return Rewrite.lists(
        nodes,
        list ->
            list.stream()
                .flatMap(node ->
                    node instanceof If check
                            && check.whenTrue().stream().anyMatch(FailureChecks::isFailure)
                        ? check.whenFalse().stream()
                        : node instanceof If check
                                && check.whenFalse().stream().anyMatch(FailureChecks::isFailure)
                            ? check.whenTrue().stream()
                            : Stream.of(node))
                .toList());
  }

  /**
   * Code that finds out whether the nest would throw. It stops there, since later reads may be out
   * of range.
   */
  static Optional<List<Node>> inspector(List<Node> nodes, NestMemory memory) {
    Set<Variable> stored = Uses.changed(nodes);
    Optional<List<Node>> checks =
        Slice.of(nodes, Set.of(Gate.FAILS), stored, new FreshVariables(FIRST_INSPECTOR_ID));
    Set<Variable> read = Uses.variables(checks.orElse(List.of()));
    List<Overlap> doubts =
        memory.overlaps().stream()
            .filter(overlap ->
                (read.contains(overlap.first()) && stored.contains(overlap.second()))
                    || (read.contains(overlap.second()) && stored.contains(overlap.first())))
            .toList();
    if (read.stream()
        .anyMatch(
            variable -> variable.type().isInteger() && memory.isGuardedByIdentity(variable))) {
      return Optional.empty();
    }
    AddressRanges ranges = new AddressRanges(nodes, doubts, memory.changing());
    boolean readsAhead = doubts.stream().anyMatch(overlap -> overlap.first().type().isInteger());
    return checks
        .filter(_ -> ranges.tested().size() == doubts.size() && !readsAhead)
        .map(found ->
            Build.joined(
                untilFailure(found),
                Build.when(
                    Rewrite.not(Access.of(Gate.FAILS)),
                    ranges.tests(Build.assign(Gate.FAILS, new BooleanLiteral(true))))));
  }

  private static List<Node> untilFailure(List<Node> nodes) {
    List<Node> result = new ArrayList<>();
    for (Node node : nodes) {
      boolean mayFail = node.walk().anyMatch(FailureChecks::isFailure);
      result.add(
          switch (node) {
            case Loop loop when mayFail ->
                loop.withBody(
                    Build.joined(
                        untilFailure(loop.body()),
                        Build.when(Access.of(Gate.FAILS), List.of(new Node.Break()))));
            case If choice -> choice.mapBranches(FailureChecks::untilFailure);
            default -> node;
          });
      if (mayFail) {
        return Build.joined(
            result,
            Build.when(
                Rewrite.not(Access.of(Gate.FAILS)),
                untilFailure(nodes.subList(result.size(), nodes.size()))));
      }
    }
    return result;
  }
}
