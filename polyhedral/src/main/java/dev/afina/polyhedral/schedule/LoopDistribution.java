package dev.afina.polyhedral.schedule;

import dev.afina.polyhedral.isl.IntegerSet;
import dev.afina.polyhedral.model.Dependence;
import dev.afina.polyhedral.model.Model;
import dev.afina.polyhedral.model.Statement;
import dev.afina.polyhedral.schedule.Strategy.Fission;
import dev.afina.polyhedral.term.Affine;
import dev.afina.polyhedral.term.Term;
import dev.afina.transform.StatementGraph;
import dev.afina.transform.Temporary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Splits statements into parts that get loops of their own. */
final class LoopDistribution {
  private final Model model;
  private final AffineSchedule affine;
  private final Map<Statement, IntegerSet> shapes = new HashMap<>();

  LoopDistribution(AffineSchedule affine) {
    model = affine.model();
    this.affine = affine;
  }

  /** The parts in a legal order. Each has an open axis in common, or none at all. */
  List<List<Statement>> parts(List<Statement> group, PartialSchedule partial, Fission fission) {
    BiPredicate<Statement, Statement> sameLoop =
        (a, b) -> partial.open(a).stream().findFirst().equals(partial.open(b).stream().findFirst());
    if (fission == Fission.NONE || (fission == Fission.IN_TILES && partial.tiled().isEmpty())) {
      return runs(group, sameLoop);
    }
    BiPredicate<Statement, Statement> alike =
        fission == Fission.BY_DEPTH
            ? sameLoop.and((a, b) -> a.depth() == b.depth())
            : this::sameShape;
    List<List<Statement>> parts = new ArrayList<>();
    for (List<Statement> component : components(group, partial)) {
      if (fission != Fission.FULL
          && !parts.isEmpty()
          && Stream.concat(parts.getLast().stream(), component.stream())
              .allMatch(statement -> alike.test(statement, component.getFirst()))) {
        List<Statement> last = parts.removeLast();
        parts.add(
            group.stream()
                .filter(member -> last.contains(member) || component.contains(member))
                .toList());
      } else {
        parts.addAll(runs(component, sameLoop));
      }
    }
    return parts;
  }

  /** Whether both run in the same loops, at the same values of their counters. */
  boolean sameShape(Statement first, Statement second) {
    return first.equals(second)
        || (affine.axesOf(first).equals(affine.axesOf(second))
            && shape(first).isSubsetOf(shape(second))
            && shape(second).isSubsetOf(shape(first)));
  }

  private IntegerSet shape(Statement statement) {
    return shapes.computeIfAbsent(
        statement,
        _ -> {
          List<Affine> values =
              affine.axesOf(statement).stream().map(axis -> axis.value(statement)).toList();
          List<Affine> names =
              IntStream.range(0, values.size()).mapToObj(k -> Affine.of("axis" + k)).toList();
          return statement
              .space()
              .domain()
              .and(model.context())
              .and(Term.equal(names, values))
              .projectOut(statement.dimensions());
        });
  }

  /** Groups neighbouring statements that are {@code alike}. */
  static List<List<Statement>> runs(
      List<Statement> group, BiPredicate<Statement, Statement> alike) {
    List<List<Statement>> runs = new ArrayList<>();
    for (Statement statement : group) {
      if (runs.isEmpty() || !alike.test(runs.getLast().getLast(), statement)) {
        runs.add(new ArrayList<>());
      }
      runs.getLast().add(statement);
    }
    return runs;
  }

  /** The strongly connected components, each after those it depends on, and else in order. */
  private List<List<Statement>> components(List<Statement> group, PartialSchedule partial) {
    StatementGraph graph = new StatementGraph(model.statements().size());
    Dependence.strict(partial.pending())
        .forEach(edge -> graph.add(edge.source().index(), edge.sink().index()));
    // If they were split outside a tile, the users of a temporary would need an unbounded array.
    for (Temporary temporary : unconfined(group, partial)) {
      List<Statement> users = model.users(temporary.variable());
      users.forEach(user -> users.forEach(other -> graph.add(user.index(), other.index())));
    }
    return graph.components(group.stream().map(Statement::index).toList()).stream()
        .map(indices -> indices.stream().map(model.statements()::get).toList())
        .toList();
  }

  /** The temporaries of {@code group} that would need an unbounded buffer if it were split here. */
  List<Temporary> unconfined(List<Statement> group, PartialSchedule partial) {
    return model.expanded().stream()
        .filter(temporary -> {
          List<Statement> users = model.users(temporary.variable());
          return group.containsAll(users)
              && !Model.deepest(users).stream().allMatch(user -> partial.confines(temporary, user));
        })
        .toList();
  }
}
