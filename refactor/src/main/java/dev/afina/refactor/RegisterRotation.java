package dev.afina.refactor;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Assign;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Variable;
import dev.afina.transform.Build;
import dev.afina.transform.Flow;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.LinearExpr;
import dev.afina.transform.bounds.LoopRange;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Hands elements on from one iteration of an innermost loop to the next, in scalars: {@code x(i) =
 * x(i - 1) + s} becomes {@code x_1 = x_0 + s; x(i) = x_1; x_0 = x_1}. Every store stays, so other
 * reads find memory as they did.
 */
final class RegisterRotation {
  private final Loop loop;

  /** The reuse chains. In each, an element becomes the one before it in the next iteration. */
  private final List<List<Access>> chains;

  private final Map<Access, Variable> scalars = new LinkedHashMap<>();

  RegisterRotation(Loop loop, Analysis analysis) {
    this.loop = loop;
    List<Access> elements = isPlain(loop, analysis) ? movingElements(analysis) : List.of();
    chains =
        elements.stream()
            .filter(element -> elements.stream().noneMatch(other -> follows(element, other)))
            .map(oldest -> chainFrom(oldest, elements))
            .filter(chain -> chain.size() > 1 && seesEveryWrite(chain, analysis))
            .toList();
    chains.stream()
        .flatMap(List::stream)
        .forEach(element ->
            scalars.put(element, analysis.names().numbered(element.variable(), element.type())));
  }

  private static boolean isPlain(Loop loop, Analysis analysis) {
    return analysis.isCounted(loop)
        && new LoopRange(loop).literalStep().isPresent()
        && !Directives.claimIndependence(loop)
        && !Uses.isHidden(loop.counter(), loop.body())
        && loop.body().stream().noneMatch(node -> node.depth() > 0 || Flow.mayContinue(node));
  }

  /**
   * The elements that every iteration accesses, and whose subscripts vary only with the counter.
   */
  private List<Access> movingElements(Analysis analysis) {
    Set<Variable> changing = analysis.aliasing().changing(loop.body());
    Set<Variable> declared = Uses.declared(loop.body());
    List<Access> found =
        Elements.accessedBy(MustExecute.statements(loop.body()))
            .filter(element -> !declared.contains(element.variable()))
            .filter(element ->
                element.subscripts().stream().noneMatch(index -> Uses.mentionsAny(index, changing)))
            .filter(element -> !Elements.isHidden(element, loop.body()))
            .toList();
    // Of two spellings, such as x[m + i] and x[i + m], the second stays in memory.
    return found.stream()
        .filter(element ->
            found.subList(0, found.indexOf(element)).stream()
                .noneMatch(other -> coincide(element, other)))
        .toList();
  }

  private static boolean coincide(Access one, Access other) {
    return one.variable().equals(other.variable())
        && distances(one, other).allMatch(OptionalLong.of(0)::equals);
  }

  /** Whether {@code later} is another element, and the one that {@code earlier} is one step on. */
  private boolean follows(Access later, Access earlier) {
    Access next = (Access) BodyCopy.SAME.ahead(loop, 1).of(earlier);
    return coincide(later, next)
        && distances(later, earlier).anyMatch(distance -> distance.orElse(0) != 0);
  }

  private static Stream<OptionalLong> distances(Access one, Access other) {
    return IntStream.range(0, one.subscripts().size())
        .mapToObj(
            at -> LinearExpr.difference(one.subscripts().get(at), other.subscripts().get(at)));
  }

  /** The chain starts at an element that is only read, since a written one needs no old value. */
  private List<Access> chainFrom(Access oldest, List<Access> elements) {
    return Stream.iterate(
            Optional.of(oldest),
            Optional::isPresent,
            last -> elements.stream().filter(next -> follows(next, last.orElseThrow())).findFirst())
        .map(Optional::orElseThrow)
        .dropWhile(element -> Elements.isWritten(element, loop.body()))
        .toList();
  }

  /** Whether nothing that may share the chain's storage is written, but for its own elements. */
  private boolean seesEveryWrite(List<Access> chain, Analysis analysis) {
    return Uses.nodes(loop.body())
        .filter(Assign.class::isInstance)
        .filter(assign -> chain.stream().noneMatch(element -> Elements.writes(assign, element)))
        .noneMatch(other ->
            analysis.aliasing().changing(List.of(other)).contains(chain.getFirst().variable()));
  }

  Map<Access, Variable> scalars() {
    return scalars;
  }

  /**
   * {@code changed}, which is the loop with {@link #scalars} in its body, with their loads, stores
   * and copies.
   *
   * @param kept the other elements that are in scalars there
   */
  List<Node> around(Loop changed, Map<Access, Variable> kept) {
    BodyCopy first = BodyCopy.SAME.with(loop.counter(), changed.first());
    List<Node> before = new ArrayList<>();
    List<Node> top = new ArrayList<>();
    List<Node> bottom = new ArrayList<>();
    for (List<Access> chain : chains) {
      for (int at = 0; at < chain.size() - 1; at++) {
        Access element = chain.get(at);
        before.add(Build.declare(scalarOf(element), first.of(memory(element, kept))));
        bottom.add(Build.assign(scalarOf(element), Access.of(scalarOf(chain.get(at + 1)))));
      }
      Variable newest = scalarOf(chain.getLast());
      boolean isSetFirst =
          Flow.alwaysAssigns(changed.body(), newest) && !Flow.readFirst(changed.body(), newest);
      top.add(
          isSetFirst
              ? Build.declare(newest)
              : Build.declare(newest, memory(chain.getLast(), kept)));
    }
    List<Node> storing =
        Rewrite.lists(
            changed.body(), list -> list.stream().flatMap(node -> withStore(node, kept)).toList());
    return Build.joined(
        before, List.of(changed.withBody(Build.joined(top, Build.joined(storing, bottom)))));
  }

  private Stream<Node> withStore(Node node, Map<Access, Variable> kept) {
    return Stream.concat(
        Stream.of(node),
        scalars.keySet().stream()
            .filter(element -> Elements.writes(node, Access.of(scalarOf(element))))
            .map(element -> Build.assign(memory(element, kept), Access.of(scalarOf(element)))));
  }

  private Variable scalarOf(Access element) {
    return Objects.requireNonNull(scalars.get(element));
  }

  private Expr memory(Access element, Map<Access, Variable> kept) {
    return Elements.inMemory(element, loop.body(), kept);
  }
}
