package dev.afina.loops.search;

import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Variable;
import dev.afina.polyhedral.Plan;
import dev.afina.refactor.optimize.Region;
import dev.afina.transform.Uses;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Hot nests in a row, each of which shares an array with one before it. */
record FusionGroup(Region region, List<HotNest> members) {
  /** All that {@code nests} form. Those that start at one nest come longest first. */
  static List<FusionGroup> among(List<HotNest> nests) {
    List<HotNest> ordered =
        nests.stream()
            .sorted(
                Comparator.comparing((HotNest hot) -> hot.nest().source().path())
                    .thenComparingInt(hot -> hot.nest().site().origin().line())
                    .thenComparingInt(hot -> hot.nest().site().origin().column()))
            .toList();
    List<FusionGroup> found = new ArrayList<>();
    for (int first = 0; first < ordered.size(); first++) {
      List<HotNest> rest = ordered.subList(first, ordered.size());
      for (Region region : Region.opening(rest.stream().map(hot -> hot.nest().site()).toList())) {
        if (sharesArrays(region)) {
          found.add(new FusionGroup(region, rest.subList(0, region.members().size())));
        }
      }
    }
    return found;
  }

  private static boolean sharesArrays(Region region) {
    Set<Variable> earlier = new HashSet<>();
    for (Node.Loop loop : region.whole().nest().loops()) {
      Set<Variable> arrays =
          Uses.accesses(List.<Node>of(loop))
              .map(Expr.Access::variable)
              .filter(variable -> variable.rank() > 0)
              .collect(Collectors.toSet());
      if (arrays.isEmpty() || (!earlier.isEmpty() && Collections.disjoint(earlier, arrays))) {
        return false;
      }
      earlier.addAll(arrays);
    }
    return true;
  }

  /** Of the original's run time. */
  double share() {
    return members.stream().mapToDouble(HotNest::share).sum();
  }

  boolean overlaps(FusionGroup other) {
    return !Collections.disjoint(members, other.members);
  }

  /** The plans that have won for the members. */
  List<Plan> winningPlans() {
    return members.stream()
        .flatMap(member -> member.winner().underLowestFloor().tunedPlan().stream())
        .toList();
  }
}
