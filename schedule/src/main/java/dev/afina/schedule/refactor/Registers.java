package dev.afina.schedule.refactor;

import dev.afina.nest.Expr;
import dev.afina.nest.Expr.Access;
import dev.afina.nest.Expr.Macro;
import dev.afina.nest.Expr.Parenthesized;
import dev.afina.nest.Node;
import dev.afina.nest.Node.Assign;
import dev.afina.nest.Node.Block;
import dev.afina.nest.Node.Declare;
import dev.afina.nest.Node.If;
import dev.afina.nest.Node.Loop;
import dev.afina.nest.Origin;
import dev.afina.nest.Variable;
import dev.afina.schedule.bounds.Trip;
import dev.afina.schedule.tree.Build;
import dev.afina.schedule.tree.Flow;
import dev.afina.schedule.tree.Rewrite;
import dev.afina.schedule.tree.Uses;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the elements that scalars can stand for, and writes their loads and stores. */
final class Registers {
  private final Analysis analysis;
  private final Set<String> arrays = new LinkedHashSet<>();

  /**
   * Where a list of nodes stands.
   *
   * @param offset of the list among its parent's children
   * @param depth how many loops are around it
   * @param kept the elements that are in scalars there already
   */
  private record Spot(List<Integer> parent, int offset, int depth, Map<Access, Variable> kept) {
    List<Integer> path(int at) {
      return Stream.concat(parent.stream(), Stream.of(offset + at)).toList();
    }

    /** Whether {@code path} leads into the nodes from one position up to another. */
    boolean holds(List<Integer> path, int from, int to) {
      int level = parent.size();
      return path.size() > level
          && path.subList(0, level).equals(parent)
          && path.get(level) >= offset + from
          && path.get(level) < offset + to;
    }

    Spot keeping(Map<Access, Variable> more) {
      Map<Access, Variable> all = new HashMap<>(kept);
      all.putAll(more);
      return new Spot(parent, offset, depth, all);
    }
  }

  Registers(Analysis analysis) {
    this.analysis = analysis;
  }

  /** The names of the arrays whose elements were replaced. */
  Set<String> arrays() {
    return arrays;
  }

  List<Node> replaceIn(Loop root) {
    return list(List.of(root), new Spot(List.of(), 0, 0, Map.of()));
  }

  private List<Node> list(List<Node> nodes, Spot spot) {
    List<Node> result = new ArrayList<>();
    int at = 0;
    while (at < nodes.size()) {
      int end = at + (int) nodes.stream().skip(at).takeWhile(Registers::isStraight).count();
      result.addAll(
          end > at ? run(nodes.subList(at, end), at, spot) : compound(nodes.get(at), at, spot));
      at = Math.max(end, at + 1);
    }
    return result;
  }

  private static boolean isStraight(Node node) {
    return node.depth() == 0 && !Flow.mayContinue(node);
  }

  private List<Node> compound(Node node, int at, Spot spot) {
    Spot inside = new Spot(spot.path(at), 0, spot.depth(), spot.kept());
    return switch (node) {
      case Loop loop -> loop(loop, at, spot);
      case If guard ->
          List.of(
              new If(
                  replace(guard.condition(), spot.kept()),
                  list(guard.whenTrue(), inside),
                  list(
                      guard.whenFalse(),
                      new Spot(spot.path(at), guard.whenTrue().size(), spot.depth(), spot.kept())),
                  guard.origin()));
      case Block block -> List.of(new Block(list(block.body(), inside), block.origin()));
      default -> List.of(node);
    };
  }

  private List<Node> loop(Loop loop, int at, Spot spot) {
    Loop header =
        loop.withRange(
            replace(loop.first(), spot.kept()),
            loop.bound(),
            replace(loop.limit(), spot.kept()),
            replace(loop.step(), spot.kept()));
    boolean movable = analysis.isCounted(loop) && !Directives.claimIndependence(loop);
    Map<Access, Variable> own =
        choose(
            Certainty.statements(movable ? loop.body() : List.of()),
            List.of(loop),
            _ -> true,
            path -> spot.holds(path, at, at + 1),
            spot);
    Spot inside = new Spot(spot.path(at), 0, spot.depth() + 1, spot.keeping(own).kept());
    Map<Access, Variable> all = inside.kept();
    Loop changed =
        loop.withRange(
                replace(loop.first(), all),
                loop.bound(),
                replace(loop.limit(), all),
                replace(loop.step(), all))
            .withBody(list(loop.body(), inside));
    if (own.isEmpty()) {
      return List.of(changed);
    }
    boolean readLater =
        analysis.isLive(loop.counter())
            || !Flow.isOnlyACounter(analysis.nest().nodes(), loop.counter());
    return new Trip(header)
        .whenEntered(around(List.of(changed), own, List.of(loop), spot), readLater);
  }

  private List<Node> run(List<Node> run, int at, Spot spot) {
    Predicate<Access> repeated =
        element ->
            run.stream()
                        .filter(node ->
                            Uses.accesses(List.of(node))
                                .map(Rewrite::plain)
                                .anyMatch(element::equals))
                        .count()
                    > 1
                || Uses.accesses(run).map(Rewrite::plain).filter(element::equals).count()
                    > (isWritten(element, run) ? 2 : 1);
    Map<Access, Variable> own =
        choose(
            Certainty.statements(run),
            run,
            repeated,
            path -> spot.holds(path, at, at + run.size()),
            spot);
    Map<Access, Variable> all = spot.keeping(own).kept();
    return around(Rewrite.expressions(run, expr -> replace(expr, all)), own, run, spot);
  }

  /**
   * Scalars for the elements that {@code sure} statements access, and that stay put in {@code
   * region}.
   */
  private Map<Access, Variable> choose(
      List<Node> sure,
      List<Node> region,
      Predicate<Access> worthwhile,
      Predicate<List<Integer>> among,
      Spot spot) {
    Set<Variable> changing = analysis.aliasing().changing(region);
    Set<Variable> declared =
        Uses.declarations(region).map(Declare::variable).collect(Collectors.toSet());
    Map<Access, Variable> chosen = new LinkedHashMap<>();
    sure.stream()
        .filter(node -> !(node instanceof Loop))
        .flatMap(node -> node.expressions().stream())
        .flatMap(Certainty::accesses)
        .map(access -> (Access) Rewrite.plain(access))
        .distinct()
        .filter(element -> element.variable().rank() > 0 && !spot.kept().containsKey(element))
        .filter(element -> !declared.contains(element.variable()) && worthwhile.test(element))
        .filter(element ->
            element.subscripts().stream().noneMatch(index -> Uses.mentionsAny(index, changing)))
        // A store that the original does not make could race with another thread.
        .filter(element ->
            !isWritten(element, region) || sure.stream().anyMatch(node -> writes(node, element)))
        .filter(element -> !isHidden(element, region))
        .filter(element -> analysis.model().canStandAlone(element, among, spot.depth()))
        .forEach(element -> {
          chosen.put(element, analysis.names().numbered(element.variable(), element.type()));
          arrays.add(element.variable().name());
        });
    return chosen;
  }

  private static boolean writes(Node node, Access element) {
    return node instanceof Assign assign && Rewrite.plain(assign.target()).equals(element);
  }

  private static boolean isWritten(Access element, List<Node> region) {
    return Uses.nodes(region).anyMatch(node -> writes(node, element));
  }

  /** A macro that is the element gives way to the scalar; one that only uses it cannot. */
  private static boolean isHidden(Access element, List<Node> region) {
    return parts(region)
        .anyMatch(part ->
            part instanceof Macro macro
                && !Rewrite.plain(macro).equals(element)
                && Uses.hidden(macro).map(Rewrite::plain).anyMatch(element::equals));
  }

  private static Stream<Expr> parts(List<Node> region) {
    return Uses.nodes(region).flatMap(node -> node.expressions().stream()).flatMap(Expr::walk);
  }

  private static List<Node> around(
      List<Node> nodes, Map<Access, Variable> scalars, List<Node> region, Spot spot) {
    List<Node> loads = new ArrayList<>();
    List<Node> stores = new ArrayList<>();
    scalars.forEach((element, scalar) -> {
      Expr spelled =
          parts(region)
              .filter(
                  part -> !(part instanceof Parenthesized) && Rewrite.plain(part).equals(element))
              .findFirst()
              .orElseThrow();
      Expr memory =
          spelled.map(inner -> spelled instanceof Macro ? inner : replace(inner, spot.kept()));
      loads.add(
          Flow.readFirst(nodes, scalar) || region.getFirst() instanceof Loop
              ? Build.declare(scalar, memory)
              : Build.declare(scalar));
      if (isWritten(element, region)) {
        stores.add(new Assign(memory, Optional.empty(), Access.of(scalar), Origin.GENERATED));
      }
    });
    return Build.joined(loads, Build.joined(nodes, stores));
  }

  private static Expr replace(Expr expr, Map<Access, Variable> scalars) {
    boolean mayBeElement = expr instanceof Access || expr instanceof Macro;
    Variable scalar =
        mayBeElement && Rewrite.plain(expr) instanceof Access element ? scalars.get(element) : null;
    return scalar != null ? Access.of(scalar) : expr.map(inner -> replace(inner, scalars));
  }
}
