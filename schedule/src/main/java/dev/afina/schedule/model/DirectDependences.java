package dev.afina.schedule.model;

import dev.afina.schedule.isl.IntegerSet;
import java.util.ArrayList;
import java.util.List;

/** Drops the dependences that follow from others, as when a later write stands between. */
public final class DirectDependences {
  private DirectDependences() {}

  /** The pairs of {@code all} that no chain of two dependences on the same variable joins. */
  public static List<Dependence> among(List<Dependence> all) {
    List<Dependence> direct = new ArrayList<>();
    for (Dependence whole : all) {
      IntegerSet pairs = whole.pairs();
      for (Dependence first : all) {
        for (Dependence second : all) {
          if (first.variable().equals(whole.variable())
              && second.variable().equals(whole.variable())
              && first.source().equals(whole.source())
              && first.sink().equals(second.source())
              && second.sink().equals(whole.sink())) {
            pairs = pairs.minus(chain(first, second));
          }
        }
      }
      if (!pairs.isEmpty()) {
        direct.add(whole.with(pairs));
      }
    }
    return direct;
  }

  private static IntegerSet chain(Dependence first, Dependence second) {
    List<String> middle = first.sink().dimensions();
    IntegerSet there = first.pairs();
    for (String name : middle) {
      there = there.renamed(List.of(Place.primed(name)), _ -> between(name));
    }
    return there
        .and(second.pairs().renamed(middle, DirectDependences::between))
        .forSome(middle.stream().map(DirectDependences::between).toList());
  }

  private static String between(String dimension) {
    return dimension + "_between";
  }
}
