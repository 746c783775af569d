package dev.afina.transform.lanes;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Declare;
import dev.afina.ir.Variable;
import dev.afina.transform.Build;
import dev.afina.transform.Flow;
import dev.afina.transform.FreshVariables;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Gives each lane its own copy of the scalars and local arrays in the {@link LaneScope}s. */
final class LaneExpansion {
  private final Strip strip;
  private final Variable counter;
  private final FreshVariables fresh;
  private final Map<Variable, LaneBuffer> packed = new HashMap<>();

  /** A scalar that one scope leaves for another, or a local array, with a dimension for lanes. */
  private final Map<Variable, Variable> expanded = new LinkedHashMap<>();

  /** The copy of each scalar that a scope works on. */
  private final Map<Variable, Variable> locals = new LinkedHashMap<>();

  private final List<Node> declarations = new ArrayList<>();

  /**
   * For {@code sunk}, which {@link LaneSinking} has made of {@code axis}.
   *
   * @param scalars those of which each lane needs its own
   * @param live those that are read after the loop
   */
  LaneExpansion(
      ParallelAxis axis,
      List<Node> sunk,
      Strip strip,
      Set<Variable> scalars,
      Set<Variable> live,
      List<LaneBuffer> buffers,
      FreshVariables fresh) {
    this.strip = strip;
    this.fresh = fresh;
    counter = axis.loop().counter();
    buffers.forEach(buffer -> packed.put(buffer.sections().array(), buffer));
    List<LaneScope> scopes = Uses.nodes(sunk).flatMap(node -> LaneScope.of(node).stream()).toList();
    for (Variable scalar : scalars) {
      if (live.contains(scalar)
          || scopes.stream().anyMatch(scope -> Flow.readFirst(scope.body(), scalar))) {
        expand(scalar, List.of());
      }
      locals.put(scalar, fresh.like(scalar));
    }
    Uses.declarations(axis.loop().body())
        .filter(declare ->
            !packed.containsKey(declare.variable()) && !expanded.containsKey(declare.variable()))
        .forEach(declare -> expand(declare.variable(), declare.extents()));
  }

  private void expand(Variable variable, List<Integer> extents) {
    Variable copies =
        fresh.array(
            variable.name() + "_lanes",
            variable.type(),
            variable.rank() + 1,
            variable.shape().columnMajor());
    expanded.put(variable, copies);
    declarations.add(
        new Declare(copies, withLane(variable, extents, strip.width()), Optional.empty()));
  }

  private static <T> List<T> withLane(Variable variable, List<T> others, T lane) {
    List<T> all = new ArrayList<>(others);
    all.add(variable.shape().columnMajor() ? 0 : all.size(), lane);
    return all;
  }

  List<Node> declarations() {
    return declarations;
  }

  Access copyOf(Access access, Expr lane) {
    return new Access(
        Objects.requireNonNull(expanded.get(access.variable())),
        withLane(access.variable(), access.subscripts(), lane));
  }

  List<Node> apply(List<Node> sunk) {
    return Rewrite.lists(
        sunk,
        list ->
            list.stream()
                .flatMap(
                    node -> LaneScope.of(node).map(this::written).orElse(List.of(node)).stream())
                .toList());
  }

  private List<Node> written(LaneScope scope) {
    List<Node> body =
        Rewrite.lists(
            scope.body(),
            list -> list.stream().filter(node -> !(node instanceof Declare)).toList());
    List<Node> before = new ArrayList<>();
    List<Node> after = new ArrayList<>();
    Set<Variable> changed = Uses.changed(body);
    for (Variable scalar : Uses.accesses(body).map(Access::variable).distinct().toList()) {
      Variable local = locals.get(scalar);
      if (local == null) {
        continue;
      }
      boolean isKept = expanded.containsKey(scalar) && changed.contains(scalar);
      before.add(
          Flow.readFirst(body, scalar) || (isKept && !Flow.alwaysAssigns(body, scalar))
              ? Build.declare(local, copyOf(Access.of(scalar), scope.lane()))
              : Build.declare(local));
      if (isKept) {
        after.add(Build.assign(copyOf(Access.of(scalar), scope.lane()), Access.of(local)));
      }
    }
    // A buffer is found by the author's subscripts, so those change last.
    body =
        Rewrite.accesses(
            body,
            packed::containsKey,
            access ->
                Objects.requireNonNull(packed.get(access.variable())).copyOf(access, scope.lane()));
    body =
        Rewrite.accesses(
            body,
            locals::containsKey,
            access -> Access.of(Objects.requireNonNull(locals.get(access.variable()))));
    body = Rewrite.accesses(body, expanded::containsKey, access -> copyOf(access, scope.lane()));
    return Build.joined(
        Build.joined(before, Rewrite.replace(body, counter, strip.counterIn(scope.lane()))), after);
  }
}
