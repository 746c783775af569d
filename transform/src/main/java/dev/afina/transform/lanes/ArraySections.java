package dev.afina.transform.lanes;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Variable;
import dev.afina.transform.bounds.LinearExpr;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What one iteration of a loop reads and writes of an array. The array is seen as some components,
 * such as the 25 numbers of a block, each of which is one element or a line along one dimension.
 *
 * @param line the dimension that inner loops run along
 * @param components the other subscripts of each
 * @param exposed for each component, the positions that may be read before they are written
 * @param written those that are written, whatever the data
 * @param requirements what must hold for this to be exact
 */
record ArraySections(
    Variable array,
    OptionalInt line,
    LineScale scale,
    List<List<Expr>> components,
    List<BitSet> exposed,
    List<BitSet> written,
    List<Expr> requirements) {

  /**
   * The sections of {@code array} in the body of {@code loop}. Empty unless each element that the
   * body may touch is one that it surely touches, so that a copy of them all is safe.
   *
   * @param isFixed whether an expression has one value throughout the nest
   */
  static Optional<ArraySections> of(
      Variable array, Loop loop, Set<Variable> changing, Predicate<Expr> isFixed) {
    return new SectionAnalysis(array, loop, changing, isFixed).sections();
  }

  /** The subscripts of {@code access} that select its component. */
  static List<Expr> componentOf(Access access, OptionalInt line) {
    List<Expr> others = new ArrayList<>(access.subscripts());
    line.ifPresent(dimension -> others.remove(dimension));
    return others;
  }

  static List<LinearExpr> keyOf(List<Expr> component) {
    return component.stream().map(LinearExpr::of).toList();
  }

  /** The positions from {@code first} through {@code last}. */
  record Run(int first, int last) {}

  static List<Run> runsOf(BitSet positions) {
    List<Run> runs = new ArrayList<>();
    for (int first = positions.nextSetBit(0);
        first >= 0;
        first = positions.nextSetBit(runs.getLast().last() + 1)) {
      runs.add(new Run(first, positions.nextClearBit(first) - 1));
    }
    return runs;
  }

  boolean isReadFirst() {
    return exposed.stream().anyMatch(positions -> !positions.isEmpty());
  }

  /** All positions, of any component. */
  BitSet touched() {
    BitSet all = new BitSet();
    Stream.concat(exposed.stream(), written.stream()).forEach(all::or);
    return all;
  }

  Access element(List<Expr> component, Expr alongLine) {
    List<Expr> subscripts = new ArrayList<>(component);
    line.ifPresent(dimension -> subscripts.add(dimension, alongLine));
    return new Access(array, subscripts);
  }
}
