package dev.afina.transform;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Assign;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Reads the source of a copy in its place: {@code for k w[k] = b[k][j]; for k s += w[k]} becomes
 * {@code for k w[k] = b[k][j]; for k s += b[k][j]}.
 *
 * <p>The author's work array suits the author's loop order, and ties all iterations together.
 */
public final class CopyForwarding {
  private CopyForwarding() {}

  /** No two of the nest's variables may overlap. */
  public static Nest apply(Nest nest) {
    return nest.withLoops(
        Rewrite.lists(nest.nodes(), CopyForwarding::forwarded).stream()
            .map(Loop.class::cast)
            .toList());
  }

  private static List<Node> forwarded(List<Node> list) {
    List<Node> nodes = new ArrayList<>(list);
    for (int at = 0; at < nodes.size(); at++) {
      List<Node> rest = nodes.subList(at + 1, nodes.size());
      if (nodes.get(at) instanceof Loop loop
          && loop.body().size() == 1
          && loop.body().getFirst() instanceof Assign copy
          && holdsThrough(loop, copy, rest)) {
        rest.replaceAll(node ->
            Rewrite.lists(
                    List.of(node),
                    inner -> inner.stream().map(each -> readingSource(each, loop, copy)).toList())
                .getFirst());
      }
    }
    return nodes;
  }

  private static boolean holdsThrough(Loop loop, Assign copy, List<Node> rest) {
    Variable work = copy.written().variable();
    Set<Variable> changed = Uses.modified(rest);
    boolean isKept = !changed.contains(work);
    changed.add(work);
    return isKept
        && copy.update().isEmpty()
        && copy.written().subscripts().equals(List.of(Access.of(loop.counter())))
        && copy.value() instanceof Access source
        && source.type().equals(work.type())
        && !Uses.mentionsAny(source, changed)
        && !Uses.boundsMention(loop, changed);
  }

  /** Only a loop over the same range surely reads what was copied. */
  private static Node readingSource(Node node, Loop copying, Assign copy) {
    if (!(node instanceof Loop reader)
        || reader.bound() != copying.bound()
        || !reader.expressions().equals(copying.expressions())) {
      return node;
    }
    Expr own = Access.of(reader.counter());
    return reader.withBody(
        Rewrite.accesses(
            reader.body(),
            copy.written().variable()::equals,
            read ->
                read.subscripts().equals(List.of(own))
                    ? Rewrite.replace(copy.value(), copying.counter(), own)
                    : read));
  }
}
