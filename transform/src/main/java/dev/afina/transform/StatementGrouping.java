package dev.afina.transform;

import dev.afina.ir.Expr.Access;
import dev.afina.ir.Node;
import dev.afina.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Groups the nodes of a loop's body into the statements of the polyhedral model. */
public final class StatementGrouping {
  /** A longer run stays one statement: isl slows down with each, and fission would gain little. */
  private static final int LONGEST_SEPARABLE_RUN = 6;

  private StatementGrouping() {}

  /**
   * Each node that holds a loop stands alone. Others stay together where a temporary links them.
   */
  public static List<List<Node>> units(List<Node> body, Set<Variable> temporaries) {
    return units(body, run -> linked(run, temporaries));
  }

  /** The same, but all others in a row stay together. */
  public static List<List<Node>> runs(List<Node> body) {
    return units(body, run -> run.isEmpty() ? List.of() : List.of(run));
  }

  /** The same, but a temporary does not link the {@code parts} of a run. */
  public static List<List<Node>> units(List<Node> body, VectorParts parts) {
    return units(
        body,
        run -> {
          List<List<Node>> cut = parts.of(run);
          return cut.size() > 1 ? cut : linked(run, parts.temporaries());
        });
  }

  private static List<List<Node>> units(
      List<Node> body, Function<List<Node>, List<List<Node>>> grouping) {
    List<List<Node>> units = new ArrayList<>();
    int start = 0;
    for (int end = 0; end <= body.size(); end++) {
      if (end == body.size()
          || body.get(end).depth() > 0
          || Privatization.isCopyOut(body.get(end))) {
        units.addAll(grouping.apply(body.subList(start, end)));
        if (end < body.size()) {
          units.add(List.of(body.get(end)));
        }
        start = end + 1;
      }
    }
    return units;
  }

  private static List<List<Node>> linked(List<Node> run, Set<Variable> temporaries) {
    Map<Variable, Integer> lastMention = new HashMap<>();
    for (int at = 0; at < run.size(); at++) {
      for (Access access : Uses.accesses(List.of(run.get(at))).toList()) {
        lastMention.put(access.variable(), at);
      }
    }
    List<List<Node>> units = new ArrayList<>();
    int start = 0;
    int linkedThrough = 0;
    for (int at = 0; at < run.size(); at++) {
      for (Variable variable : Uses.changed(List.of(run.get(at)))) {
        if (temporaries.contains(variable)) {
          linkedThrough = Math.max(linkedThrough, lastMention.getOrDefault(variable, at));
        }
      }
      if (linkedThrough <= at) {
        units.add(run.subList(start, at + 1));
        start = at + 1;
      }
    }
    return units.size() > LONGEST_SEPARABLE_RUN ? List.of(run) : units;
  }
}
