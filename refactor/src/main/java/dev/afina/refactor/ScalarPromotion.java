package dev.afina.refactor;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Assign;
import dev.afina.ir.Node.Block;
import dev.afina.ir.Node.If;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Variable;
import dev.afina.transform.Build;
import dev.afina.transform.Flow;
import dev.afina.transform.Lists;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.LoopRange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Finds the array elements that can be kept in scalars, and writes their loads and stores. */
final class ScalarPromotion {
  private final Analysis analysis;
  private final Set<String> arrays = new LinkedHashSet<>();

  /**
   * Where a list of nodes stands.
   *
   * @param offset of the list among its parent's children
   * @param depth how many loops are around it
   * @param kept the elements that are in scalars there already
   */
  private record Cursor(List<Integer> parent, int offset, int depth, Map<Access, Variable> kept) {
    List<Integer> path(int at) {
      return Lists.append(parent, offset + at);
    }

    /** Whether {@code path} leads into the nodes from one position up to another. */
    boolean holds(List<Integer> path, int from, int to) {
      int level = parent.size();
      return path.size() > level
          && path.subList(0, level).equals(parent)
          && path.get(level) >= offset + from
          && path.get(level) < offset + to;
    }

    Cursor keeping(Map<Access, Variable> more) {
      Map<Access, Variable> all = new HashMap<>(kept);
      all.putAll(more);
      return new Cursor(parent, offset, depth, all);
    }
  }

  ScalarPromotion(Analysis analysis) {
    this.analysis = analysis;
  }

  /** The names of the arrays whose elements were replaced. */
  Set<String> arrays() {
    return arrays;
  }

  List<Node> replaceIn(Loop root) {
    return list(List.of(root), new Cursor(List.of(), 0, 0, Map.of()));
  }

  private List<Node> list(List<Node> nodes, Cursor cursor) {
    List<Node> result = new ArrayList<>();
    int at = 0;
    while (at < nodes.size()) {
      int end = at + (int) nodes.stream().skip(at).takeWhile(ScalarPromotion::isStraight).count();
      result.addAll(
          end > at ? run(nodes.subList(at, end), at, cursor) : compound(nodes.get(at), at, cursor));
      at = Math.max(end, at + 1);
    }
    return result;
  }

  private static boolean isStraight(Node node) {
    return node.depth() == 0 && !Flow.mayContinue(node);
  }

  private List<Node> compound(Node node, int at, Cursor cursor) {
    Cursor inside = new Cursor(cursor.path(at), 0, cursor.depth(), cursor.kept());
    return switch (node) {
      case Loop loop -> loop(loop, at, cursor);
      case If guard ->
          List.of(
              new If(
                  Elements.replace(guard.condition(), cursor.kept()),
                  list(guard.whenTrue(), inside),
                  list(
                      guard.whenFalse(),
                      new Cursor(
                          cursor.path(at), guard.whenTrue().size(), cursor.depth(), cursor.kept())),
                  guard.origin()));
      case Block block -> List.of(new Block(list(block.body(), inside), block.origin()));
      default -> List.of(node);
    };
  }

  private List<Node> loop(Loop loop, int at, Cursor cursor) {
    Loop header = loop.mapRange(part -> Elements.replace(part, cursor.kept()));
    boolean movable = analysis.isCounted(loop) && !Directives.claimIndependence(loop);
    Map<Access, Variable> own =
        choose(
            MustExecute.statements(movable ? loop.body() : List.of()),
            List.of(loop),
            _ -> true,
            path -> cursor.holds(path, at, at + 1),
            cursor);
    Map<Access, Variable> all = cursor.keeping(own).kept();
    RegisterRotation rotation = new RegisterRotation(loop, analysis);
    rotation.scalars().keySet().forEach(element -> arrays.add(element.variable().name()));
    Cursor inside =
        new Cursor(cursor.path(at), 0, cursor.depth() + 1, all).keeping(rotation.scalars());
    Loop changed =
        loop.mapRange(part -> Elements.replace(part, all)).withBody(list(loop.body(), inside));
    if (own.isEmpty() && rotation.scalars().isEmpty()) {
      return List.of(changed);
    }
    boolean readLater =
        analysis.isLive(loop.counter())
            || !Flow.isOnlyACounter(analysis.nest().nodes(), loop.counter());
    List<Node> nodes = around(rotation.around(changed, all), own, List.of(loop), cursor);
    return new LoopRange(header).whenEntered(nodes, readLater);
  }

  private List<Node> run(List<Node> run, int at, Cursor cursor) {
    Map<Access, Variable> own =
        choose(
            MustExecute.statements(run),
            run,
            element -> savesAnAccess(element, run),
            path -> cursor.holds(path, at, at + run.size()),
            cursor);
    Map<Access, Variable> all = cursor.keeping(own).kept();
    return around(Rewrite.expressions(run, expr -> Elements.replace(expr, all)), own, run, cursor);
  }

  private static boolean savesAnAccess(Access element, List<Node> run) {
    List<Node> users = run.stream().filter(node -> countIn(List.of(node), element) > 0).toList();
    boolean isSetFirst =
        Elements.writes(users.getFirst(), element)
            && countIn(users.subList(0, 1), element) == 1
            && users.getFirst() instanceof Assign assign
            && assign.update().isEmpty();
    int needed = (isSetFirst ? 0 : 1) + (Elements.isWritten(element, run) ? 1 : 0);
    return countIn(run, element) > needed;
  }

  /** An update such as {@code +=} reads and writes. */
  private static long countIn(List<Node> nodes, Access element) {
    return Uses.accesses(nodes).map(Rewrite::plain).filter(element::equals).count()
        + Uses.nodes(nodes)
            .filter(node -> node instanceof Assign assign && assign.update().isPresent())
            .filter(update -> Elements.writes(update, element))
            .count();
  }

  /**
   * Scalars for the elements that the {@code executed} statements access, and whose subscripts are
   * invariant in {@code region}.
   */
  private Map<Access, Variable> choose(
      List<Node> executed,
      List<Node> region,
      Predicate<Access> worthwhile,
      Predicate<List<Integer>> among,
      Cursor cursor) {
    Set<Variable> changing = analysis.aliasing().changing(region);
    Set<Variable> declared = Uses.declared(region);
    Map<Access, Variable> chosen = new LinkedHashMap<>();
    Elements.accessedBy(executed)
        .filter(element -> !cursor.kept().containsKey(element))
        .filter(element -> !declared.contains(element.variable()) && worthwhile.test(element))
        .filter(element ->
            element.subscripts().stream().noneMatch(index -> Uses.mentionsAny(index, changing)))
        // A store that the original does not make could race with another thread.
        .filter(element ->
            !Elements.isWritten(element, region)
                || executed.stream().anyMatch(node -> Elements.writes(node, element)))
        .filter(element -> !Elements.isHidden(element, region))
        .filter(element -> analysis.model().canPromote(element, among, cursor.depth()))
        .forEach(element -> {
          chosen.put(element, analysis.names().numbered(element.variable(), element.type()));
          arrays.add(element.variable().name());
        });
    return chosen;
  }

  private static List<Node> around(
      List<Node> nodes, Map<Access, Variable> scalars, List<Node> region, Cursor cursor) {
    List<Node> loads = new ArrayList<>();
    List<Node> stores = new ArrayList<>();
    scalars.forEach((element, scalar) -> {
      Expr memory = Elements.inMemory(element, region, cursor.kept());
      loads.add(
          Flow.readFirst(nodes, scalar) || region.getFirst() instanceof Loop
              ? Build.declare(scalar, memory)
              : Build.declare(scalar));
      if (Elements.isWritten(element, region)) {
        stores.add(Build.assign(memory, Access.of(scalar)));
      }
    });
    return Build.joined(loads, Build.joined(nodes, stores));
  }
}
