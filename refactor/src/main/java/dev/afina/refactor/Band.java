package dev.afina.refactor;

import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Declare;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Variable;
import dev.afina.polyhedral.model.DependenceEdge;
import dev.afina.polyhedral.term.Operation;
import dev.afina.polyhedral.term.Term;
import dev.afina.transform.Build;
import dev.afina.transform.Flow;
import dev.afina.transform.Lists;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.LoopRange;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Loops that stand directly in one another. The statements between them are split off into loops of
 * their own, before and after, so that the band's loops can be moved as a perfect nest.
 *
 * @param positions of each loop but the first, in the body of the one before it
 */
record Band(List<Loop> loops, List<Integer> positions) {

  /** All the bands that start at {@code root}, the deepest and then the earliest first. */
  static List<Band> from(Loop root) {
    return new Band(List.of(root), List.of())
        .extensions()
        .sorted(Comparator.comparingInt(band -> -band.size()))
        .toList();
  }

  private Stream<Band> extensions() {
    List<Node> body = innerBody();
    return Stream.concat(
        Stream.of(this),
        IntStream.range(0, body.size())
            .filter(at -> body.get(at) instanceof Loop)
            .mapToObj(at ->
                new Band(Lists.append(loops, (Loop) body.get(at)), Lists.append(positions, at)))
            .flatMap(Band::extensions));
  }

  /** The first two loops of the deepest band. */
  static Band pair(Loop root) {
    Band deepest = from(root).getFirst();
    if (deepest.size() < 2) {
      throw MissedReason.NO_INNER_LOOP.at(root.origin(), root.counter().name());
    }
    return deepest.outermost(2);
  }

  Band outermost(int size) {
    return new Band(loops.subList(0, size), positions.subList(0, size - 1));
  }

  int size() {
    return loops.size();
  }

  List<Node> innerBody() {
    return loops.getLast().body();
  }

  List<Variable> counters() {
    return loops.stream().map(Loop::counter).toList();
  }

  List<String> names() {
    return counters().stream().map(Variable::name).toList();
  }

  /** The path of the innermost loop. */
  List<Integer> path() {
    return Stream.concat(Stream.of(0), positions.stream()).toList();
  }

  /** Whether the bounds of {@code loop} depend on a counter of this band. */
  boolean isNonRectangular(Loop loop) {
    return Uses.boundsMention(loop, counters());
  }

  /**
   * Requires that the statements between the loops can be split off, and the rest reordered.
   *
   * @param reversed when the later of two instances in the innermost body may no longer run after
   *     the earlier
   */
  void prove(String change, Analysis analysis, Function<DependenceEdge, Term> reversed) {
    analysis.requireModellable();
    for (int level = 0; level < size(); level++) {
      Directives.requireNone(loops.get(level));
      analysis.requireRegular(loops.get(level), counters().subList(0, level));
    }
    List<List<Node>> parts = parts().toList();
    requireSeparable(parts, analysis);
    Temporaries temporaries = new Temporaries(analysis);
    Set<Variable> exempt =
        loops.stream().anyMatch(this::isNonRectangular)
            ? temporaries.deadAfter(parts)
            : temporaries.lastPrivatizable(parts);
    for (Variable counter : counters()) {
      boolean shared =
          Uses.loops(analysis.nest().nodes()).filter(loop -> loop.counter().equals(counter)).count()
              > 1;
      if (shared
          && analysis.isLive(counter)
          && !temporaries.isSetLast(counter, loops.getFirst().body())) {
        throw MissedReason.COUNTER_READ_LATER.at(analysis.root().origin(), counter.name());
      }
    }
    exempt.addAll(counters());
    analysis.prove(
        change,
        exempt,
        pair -> {
          int earlier = rank(pair.earlier());
          int later = rank(pair.later());
          if (earlier == 0
              && later == 0
              && isInInnerBody(pair.earlier())
              && isInInnerBody(pair.later())) {
            return reversed.apply(pair);
          }
          return earlier > later ? Operation.TRUE : Operation.FALSE;
        });
  }

  private Stream<List<Node>> parts() {
    return Stream.concat(
        IntStream.range(0, size() - 1)
            .boxed()
            .flatMap(level -> Stream.of(before(level), after(level))),
        Stream.of(innerBody()));
  }

  private void requireSeparable(List<List<Node>> parts, Analysis analysis) {
    for (int level = 0; level < size() - 1; level++) {
      before(level).stream()
          .filter(Flow::mayContinue)
          .findFirst()
          .ifPresent(jump -> {
            throw MissedReason.JUMPS.at(jump.origin());
          });
    }
    for (Declare declare :
        between().filter(Declare.class::isInstance).map(Declare.class::cast).toList()) {
      Variable variable = declare.variable();
      if (isBare(declare) && Uses.hasNameClash(variable, analysis.nest().nodes())) {
        throw MissedReason.SHADOWS.at(declare.origin(), variable.name());
      }
      long users = parts.stream().filter(part -> Uses.variables(part).contains(variable)).count();
      if (!isBare(declare) && (users > 1 || counters().contains(variable))) {
        throw MissedReason.SHARED_DECLARATION.at(declare.origin(), variable.name());
      }
    }
  }

  private boolean isInInnerBody(List<Integer> path) {
    return path.size() > size() && path.subList(0, size()).equals(path());
  }

  /**
   * The order of a statement after the split: 0 in the innermost body, negative before it, positive
   * after it.
   */
  private int rank(List<Integer> path) {
    for (int level = 0; level < size() - 1 && level + 1 < path.size(); level++) {
      int side = Integer.compare(path.get(level + 1), positions.get(level));
      if (side != 0) {
        return side * (size() - level);
      }
    }
    return 0;
  }

  /**
   * {@code moved}, which stands for the band's perfect nest, with all that is split off from it.
   */
  List<Node> around(List<Node> moved, Analysis analysis) {
    List<Node> nodes = new ArrayList<>(between().filter(Band::isBare).toList());
    for (int level = 0; level < size() - 1; level++) {
      nodes.addAll(inLoops(level, before(level)));
    }
    nodes.addAll(withHeaderEffects(moved, analysis));
    for (int level = size() - 2; level >= 0; level--) {
      nodes.addAll(inLoops(level, after(level)));
    }
    return Build.scoped(nodes);
  }

  /** The nest with as few scalars as possible passing values between this band's loops. */
  Nest withoutScalarDependences(Analysis analysis) {
    return analysis.with(ScalarDependences.inPlace(ScalarSinking.into(this, analysis), analysis));
  }

  /** The words that a summary adds if statements were split off. */
  String splitting() {
    return between().allMatch(Band::isBare)
        ? ""
        : ", after giving the statements between them loops of their own";
  }

  private List<Node> inLoops(int level, List<Node> part) {
    return part.isEmpty() ? part : Build.nested(loops.subList(0, level + 1), part);
  }

  private Stream<Node> between() {
    return IntStream.range(0, size() - 1)
        .boxed()
        .flatMap(level -> {
          List<Node> body = loops.get(level).body();
          return IntStream.range(0, body.size())
              .filter(at -> at != positions.get(level))
              .mapToObj(body::get);
        });
  }

  private List<Node> before(int level) {
    return loops.get(level).body().stream()
        .limit(positions.get(level))
        .filter(node -> !isBare(node))
        .toList();
  }

  private List<Node> after(int level) {
    return loops.get(level).body().stream()
        .skip(positions.get(level) + 1L)
        .filter(node -> !isBare(node))
        .toList();
  }

  /** A declaration without a value moves out of all the loops. */
  static boolean isBare(Node node) {
    return node instanceof Declare declare && declare.initial().isEmpty();
  }

  /**
   * Keeps the other effects of the headers: an inner one was evaluated only if the outer loops were
   * entered, and each left a value in its counter.
   */
  private List<Node> withHeaderEffects(List<Node> moved, Analysis analysis) {
    int needed = 0;
    for (int level = 1; level < size(); level++) {
      Loop loop = loops.get(level);
      if (analysis.isLive(loop.counter())
          || !loop.expressions().stream().allMatch(Flow::cannotFail)) {
        needed = level;
      }
    }
    return withHeaderEffects(moved, 0, needed, BodyCopy.SAME, analysis);
  }

  /** The code inside the loops before {@code level}, where {@code last} is their last iteration. */
  private List<Node> withHeaderEffects(
      List<Node> moved, int level, int needed, BodyCopy last, Analysis analysis) {
    Loop loop = loops.get(level);
    UnaryOperator<Expr> inLastIteration =
        bound -> isNonRectangular(loop) ? last.of(Rewrite.plain(bound)) : bound;
    LoopRange range =
        new LoopRange(
            loop.withRange(
                inLastIteration.apply(loop.first()),
                loop.bound(),
                inLastIteration.apply(loop.limit()),
                loop.step()));
    boolean live = analysis.isLive(loop.counter());
    if (level == needed) {
      return live ? Build.joined(moved, range.leaveExitValue()) : moved;
    }
    if (isNonRectangular(loop)) {
      Loop inner = loops.get(needed);
      throw analysis.isLive(inner.counter())
          ? MissedReason.COUNTER_READ_LATER.at(inner.origin(), inner.counter().name())
          : MissedReason.BOUNDS_NOT_LINEAR.at(inner.origin(), inner.counter().name());
    }
    List<Node> inside =
        withHeaderEffects(
            moved, level + 1, needed, last.with(loop.counter(), range.last()), analysis);
    return range.whenEntered(
        live ? Build.joined(inside, List.of(Build.assign(loop.counter(), range.exit()))) : inside,
        live);
  }
}
