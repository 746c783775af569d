package dev.afina.refactor;

import dev.afina.ir.MissedReason;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Block;
import dev.afina.ir.Node.Declare;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Replacement;
import dev.afina.ir.Variable;
import dev.afina.polyhedral.model.DependenceEdge;
import dev.afina.polyhedral.term.Operation;
import dev.afina.transform.Flow;
import dev.afina.transform.StatementGraph;
import dev.afina.transform.Uses;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Splits a loop into as many as its dependences allow, in an order that keeps them. A perfect nest
 * is split as a whole. Statements that pass a scalar to each other stay together.
 */
public record Fission() implements NestRefactoring {
  @Override
  public String name() {
    return "fission";
  }

  @Override
  public String title() {
    return "Split the loop (fission)";
  }

  @Override
  public Nest prepare(Nest nest) {
    return Jumps.withoutAnyContinues(nest);
  }

  @Override
  public Replacement applyTo(Analysis analysis) {
    analysis.requireModellable();
    List<Node> perfectNest = perfectNest(analysis);
    List<Node> body = perfectNest.getLast().children();
    List<Integer> statements =
        IntStream.range(0, body.size()).filter(at -> !Band.isBare(body.get(at))).boxed().toList();
    if (statements.size() < 2) {
      throw MissedReason.ONE_STATEMENT.at(analysis.root().origin());
    }
    Set<Variable> temporaries = new Temporaries(analysis).in(List.of(body));
    StatementGraph graph = new StatementGraph(body.size());
    List<String> reasons = new ArrayList<>();
    temporaries.forEach(
        temporary -> keepWithWriters(temporary, body, analysis.isLive(temporary), graph, reasons));
    int depth = perfectNest.size();
    Predicate<DependenceEdge> constrains =
        pair ->
            pair.earlier().size() > depth
                && pair.later().size() > depth
                && !temporaries.contains(pair.variable());
    analysis
        .model()
        .pairs()
        .filter(constrains)
        .forEach(pair -> graph.add(pair.earlier().get(depth), pair.later().get(depth)));

    List<List<Integer>> groups = graph.components(statements);
    if (groups.size() < 2) {
      Optional<String> backwards =
          analysis
              .model()
              .counterexample(pair ->
                  constrains.test(pair) && pair.earlier().get(depth) > pair.later().get(depth)
                      ? Operation.TRUE
                      : Operation.FALSE);
      throw MissedReason.INSEPARABLE.at(
          analysis.root().origin(), backwards.orElseGet(reasons::getFirst));
    }
    return new Replacement(
        "split the loop on %s into %d".formatted(analysis.root().counter().name(), groups.size()),
        groups.stream().map(group -> inPerfectNest(perfectNest, part(body, group))).toList());
  }

  /** The perfect nest at the root: each loop or block that is the whole body of the one before. */
  private static List<Node> perfectNest(Analysis analysis) {
    List<Node> perfectNest = new ArrayList<>();
    List<Variable> counters = new ArrayList<>();
    List<Node> next = analysis.nest().nodes();
    while (next.size() == 1
        && (next.getFirst() instanceof Loop || next.getFirst() instanceof Block)) {
      if (next.getFirst() instanceof Loop loop) {
        analysis.requireRegular(loop, counters);
        counters.add(loop.counter());
      }
      perfectNest.add(next.getFirst());
      next = next.getFirst().children();
    }
    return perfectNest;
  }

  /** Keeps each read of {@code temporary} with the statements whose value it may see. */
  private static void keepWithWriters(
      Variable temporary,
      List<Node> body,
      boolean live,
      StatementGraph graph,
      List<String> reasons) {
    List<Integer> writers = new ArrayList<>();
    for (int at = 0; at < body.size(); at++) {
      List<Node> node = List.of(body.get(at));
      if (Band.isBare(body.get(at)) || !Uses.variables(node).contains(temporary)) {
        continue;
      }
      boolean declaredWithValue =
          !writers.isEmpty() && body.get(writers.getFirst()) instanceof Declare;
      if (live || declaredWithValue || Flow.readFirst(node, temporary)) {
        for (int writer : writers) {
          graph.add(writer, at);
          graph.add(at, writer);
          reasons.add(
              "%s is set at line %d and used at line %d, in the same iteration"
                  .formatted(
                      temporary.name(),
                      body.get(writer).origin().line(),
                      body.get(at).origin().line()));
        }
      } else if (Flow.alwaysAssigns(node, temporary)) {
        writers.clear();
      }
      if (Uses.modified(node).contains(temporary)) {
        writers.add(at);
      }
    }
  }

  /** The statements of {@code group}, with the declarations that they need. */
  private static List<Node> part(List<Node> body, List<Integer> group) {
    Set<Variable> needed = Uses.variables(group.stream().map(body::get).toList());
    return IntStream.range(0, body.size())
        .filter(at ->
            group.contains(at)
                || (Band.isBare(body.get(at))
                    && needed.contains(((Declare) body.get(at)).variable())))
        .mapToObj(body::get)
        .toList();
  }

  private static Node inPerfectNest(List<Node> perfectNest, List<Node> part) {
    List<Node> nodes = part;
    for (Node layer : perfectNest.reversed()) {
      nodes =
          List.of(
              layer instanceof Loop loop ? loop.withBody(nodes) : new Block(nodes, layer.origin()));
    }
    return nodes.getFirst();
  }
}
