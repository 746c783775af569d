package dev.afina.transform.lanes;

import dev.afina.ir.Expr;
import dev.afina.ir.Nest;
import dev.afina.ir.Node.Loop;
import dev.afina.transform.Uses;
import dev.afina.transform.program.Section;
import dev.afina.transform.program.SectionFlow;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Finds the part of what a strip writes that nothing reads, so that it can stay in the buffer. */
final class DeadStores {

  /** How many elements at either end of a line may be live around a dead middle. */
  private static final int WIDEST_EDGE = 4;

  private final ArraySections sections;
  private final List<Loop> loops;
  private final Predicate<Expr> isStable;
  private final List<Section> live;

  /**
   * Code outside {@code nest} reads only {@code liveOutside}, and inside it only the strips name
   * the array.
   */
  DeadStores(ArraySections sections, Nest nest, List<Section> liveOutside) {
    this.sections = sections;
    loops = Uses.loops(nest.nodes()).toList().reversed();
    isStable = SectionFlow.stableIn(nest);
    live = new ArrayList<>(liveOutside);
    // A loop around the strips may hand values from one of its iterations to the next.
    for (int component = 0; component < sections.components().size(); component++) {
      for (ArraySections.Run run : ArraySections.runsOf(sections.exposed().get(component))) {
        live.add(inAllStrips(component, run.first(), run.last()));
      }
    }
  }

  /** For each component, the written positions that must reach the array. */
  List<BitSet> kept() {
    List<BitSet> kept = new ArrayList<>();
    for (int component = 0; component < sections.components().size(); component++) {
      BitSet positions = (BitSet) sections.written().get(component).clone();
      for (ArraySections.Run run : ArraySections.runsOf(positions)) {
        deadPartOf(component, run)
            .ifPresent(dead -> positions.clear(dead.first(), dead.last() + 1));
      }
      kept.add(positions);
    }
    return kept;
  }

  private Optional<ArraySections.Run> deadPartOf(int component, ArraySections.Run run) {
    for (int edges = 0; edges <= 2 * WIDEST_EDGE; edges++) {
      for (int low = 0; low <= edges && run.first() + edges <= run.last(); low++) {
        ArraySections.Run part =
            new ArraySections.Run(run.first() + low, run.last() - (edges - low));
        if (sections.scale().isOrdered(part.first())
            && sections.scale().isOrdered(part.last())
            && live.stream()
                .allMatch(inAllStrips(component, part.first(), part.last())::isDisjointFrom)) {

          return Optional.of(part);
        }
      }
    }
    return Optional.empty();
  }

  private Section inAllStrips(int component, int first, int last) {
    List<Expr> subscripts = sections.components().get(component);
    Section section =
        Section.between(
            sections.element(subscripts, sections.scale().subscriptAt(first)),
            sections.element(subscripts, sections.scale().subscriptAt(last)),
            isStable);
    for (Loop loop : loops) {
      section = section.over(loop, isStable);
    }
    return section;
  }
}
