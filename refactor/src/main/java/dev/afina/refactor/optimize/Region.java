package dev.afina.refactor.optimize;

import dev.afina.frontend.Site;
import dev.afina.ir.Node;
import dev.afina.ir.Origin;
import dev.afina.ir.Version;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Neighbouring nests, read as one so that their loops can be fused.
 *
 * @param members the nests as they were read apart, in order
 */
public record Region(Site.Read whole, List<Site.Read> members) {
  /** isl's scheduler seldom ends in time on more. */
  private static final int MOST_MEMBERS = 8;

  private static final Comparator<Origin> IN_TEXT =
      Comparator.comparingInt(Origin::line).thenComparingInt(Origin::column);

  public Region {
    members = List.copyOf(members);
  }

  /** The regions that the first of {@code sites} forms with those after it, longest first. */
  public static List<Region> opening(List<Site.Read> sites) {
    List<Region> regions = new ArrayList<>();
    for (int count = 2; count <= Math.min(sites.size(), MOST_MEMBERS); count++) {
      Origin next = sites.get(count - 1).origin();
      Site.Read shorter = regions.isEmpty() ? sites.getFirst() : regions.getFirst().whole();
      Optional<Site.Read> longer =
          shorter
              .extender()
              .read()
              .filter(read -> read.nest().loops().getLast().origin().equals(next));
      if (longer.isEmpty()) {
        break;
      }
      regions.addFirst(new Region(longer.get(), sites.subList(0, count)));
    }
    return regions;
  }

  /** Whether {@code version} has a loop that runs statements of two members. */
  public boolean isFusedBy(Version version) {
    return version
        .walk()
        .filter(Node.Loop.class::isInstance)
        .anyMatch(loop ->
            loop.walk()
                    .filter(Node.Assign.class::isInstance)
                    .map(Node::origin)
                    .filter(origin -> !origin.equals(Origin.GENERATED))
                    .map(this::membersUpTo)
                    .distinct()
                    .count()
                > 1);
  }

  private long membersUpTo(Origin statement) {
    return members.stream()
        .filter(member -> IN_TEXT.compare(member.origin(), statement) <= 0)
        .count();
  }
}
