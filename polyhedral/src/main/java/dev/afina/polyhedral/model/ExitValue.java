package dev.afina.polyhedral.model;

import dev.afina.ir.Node.Loop;
import dev.afina.ir.Variable;
import dev.afina.polyhedral.isl.IntegerSet;
import dev.afina.polyhedral.term.Affine;
import dev.afina.polyhedral.term.Term;
import java.util.ArrayList;
import java.util.List;

/**
 * The value that the original leaves in a counter which later code reads.
 *
 * @param values over the parameters and {@link #VALUE}; empty where no such loop is reached last
 */
public record ExitValue(Variable counter, IntegerSet values) {
  public static final String VALUE = "exit";
  private static final String STOP = "stop";

  /** A loop on a live counter. */
  record Source(Loop loop, IterationSpace space, LoopBounds bounds) {}

  /** One for each of {@code loops}, which are in the order of the text. */
  static List<ExitValue> of(List<Source> loops) {
    List<ExitValue> exits = new ArrayList<>();
    for (int k = 0; k < loops.size(); k++) {
      Source source = loops.get(k);
      Variable counter = source.loop.counter();
      IntegerSet last = source.space.domain();
      for (int other = 0; other < loops.size(); other++) {
        if (loops.get(other).loop.counter().equals(counter)) {
          last = last.minus(source.space.followedBy(last, loops.get(other).space, k < other));
        }
      }
      Term stop = Affine.of(STOP);
      exits.add(
          new ExitValue(
              counter,
              last.and(source.bounds.stopsAt(stop))
                  .and(Affine.of(VALUE).equalTo(source.bounds.counter(stop)))
                  .projectOut(List.of(STOP))
                  .projectOut(source.space.dimensions())));
    }
    return exits;
  }
}
