package dev.afina.speculate.model;

import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Variable;
import dev.afina.transform.Uses;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The expressions that decide which iterations run, and which elements they touch. */
final class IndexExpressions {

  private IndexExpressions() {}

  static Stream<Expr> of(List<Node> nodes) {
    return Stream.concat(
        Uses.loops(nodes).flatMap(loop -> loop.expressions().stream()),
        Uses.accesses(nodes).flatMap(access -> access.subscripts().stream()));
  }

  /** The integer scalars on which they, the tests of loops and the side exits depend. */
  static Set<Variable> variablesOf(List<Node> nest) {
    Stream<Expr> tests =
        Uses.nodes(nest)
            .filter(node ->
                ScalarEvolution.isLoopTest(node)
                    || ExceptionAnalysis.requirementOf(node).isPresent())
            .flatMap(node -> node.expressions().stream());
    Set<Variable> found = new HashSet<>();
    Deque<Expr> open =
        Stream.concat(of(nest), tests).collect(Collectors.toCollection(ArrayDeque::new));
    while (!open.isEmpty()) {
      for (Variable read : Uses.reads(open.pop()).toList()) {
        if (read.rank() == 0 && read.type().isInteger() && found.add(read)) {
          Uses.assignments(nest)
              .filter(assign -> assign.written().variable().equals(read))
              .forEach(assign -> open.add(assign.value()));
        }
      }
    }
    return found;
  }
}
