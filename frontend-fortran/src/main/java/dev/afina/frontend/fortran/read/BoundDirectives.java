package dev.afina.frontend.fortran.read;

import dev.afina.frontend.fortran.flow.DoLoop;
import dev.afina.frontend.fortran.flow.FlowAnalysis;
import dev.afina.frontend.fortran.flow.Regions;
import dev.afina.frontend.fortran.scan.Statement;
import dev.afina.frontend.fortran.scope.Scope;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Variable;
import dev.afina.transform.Uses;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The directives on one loop, provided that it gives the same results without them. */
final class BoundDirectives {
  private final DoLoop loop;
  private final FlowAnalysis flow;
  private final Position position;
  private final List<Regions.Region> regions;

  /**
   * Refuses any but a plain {@code parallel do} or {@code simd}, unless its step {@code isIgnored}.
   */
  BoundDirectives(DoLoop loop, FlowAnalysis flow, Position position, IntPredicate isIgnored) {
    this.loop = loop;
    this.flow = flow;
    this.position = position;
    regions =
        flow.regions().of(loop).stream().filter(region -> !isIgnored.test(region.start())).toList();
    if (regions.stream()
        .anyMatch(
            region -> region.kind() != Statement.Kind.OPEN_MP || !region.clauses().isPlain())) {
      throw position.refuse(MissedReason.BOUND_TO_DIRECTIVE);
    }
  }

  boolean isEmpty() {
    return regions.isEmpty();
  }

  /** The names that they make private. */
  Set<String> privates() {
    return regions.stream()
        .flatMap(region -> region.clauses().privates().stream())
        .collect(Collectors.toSet());
  }

  /** The names in their other clauses, such as a chunk size. */
  Stream<String> reads() {
    return regions.stream().flatMap(region -> region.clauses().reads().stream());
  }

  /**
   * Refuses a loop whose private variables are live after it: without the directive, the nest would
   * assign the variables themselves.
   */
  void requireSerialMeaning(Node.Loop root) {
    if (regions.isEmpty()) {
      return;
    }
    Set<String> privates = new TreeSet<>(privates());
    Uses.loops(List.of(root))
        .map(Node.Loop::counter)
        .filter(counter -> counter.home() != Variable.Home.NEST)
        .forEach(counter -> privates.add(counter.name()));
    Scope scope = flow.structure().step(loop.start()).scope();
    for (String name : privates) {
      if (flow.isLiveAfter(loop, scope.resolve(name))) {
        throw position.refuse(MissedReason.PRIVATE_STILL_READ, name);
      }
    }
  }
}
