package dev.afina.polyhedral.schedule;

import dev.afina.polyhedral.model.Model;
import dev.afina.polyhedral.schedule.Schedule.Span;
import dev.afina.transform.Temporary;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;

/** Orders and sizes the tile loops of a band. */
public final class Tiling {
  /** How many tiles lie along each side of a tile of tiles. */
  public static final int SECOND_LEVEL_FACTOR = 4;

  private final Model model;
  private final Strategy.Tiles sizes;

  Tiling(Model model, Strategy.Tiles sizes) {
    this.model = model;
    this.sizes = sizes;
  }

  /**
   * The tile loops, outermost first.
   *
   * @param temporaries those that may need a buffer with an element for each point of a tile
   */
  List<Span> spans(
      List<Axis> axes, LoopRoles roles, List<Temporary> temporaries, PartialSchedule partial) {
    Map<Axis, Integer> widths = new HashMap<>();
    axes.forEach(axis -> widths.put(axis, size(axis, roles)));
    temporaries.forEach(temporary -> shrinkToFit(temporary, axes, roles, widths));
    Comparator<Axis> order =
        Comparator.<Axis, Boolean>comparing(
                axis -> temporaries.stream().anyMatch(temporary -> !selects(axis, temporary)))
            .thenComparing(roles.lanes().isPresent() ? aroundLanes(roles) : usual(roles, partial));
    return axes.stream()
        .sorted(order)
        .map(axis -> new Span(axis, wholeBlocks(widths.getOrDefault(axis, 1), roles.factor(axis))))
        .toList();
  }

  private static Comparator<Axis> usual(LoopRoles roles, PartialSchedule partial) {
    return Comparator.<Axis, Boolean>comparing(
            axis -> !axis.carriesNone(partial.pending()) || axis.equals(roles.inner()))
        .thenComparing(axis -> axis.equals(roles.inner()));
  }

  /** Threads that share the lanes' tiles never pack the same operand twice. */
  private static Comparator<Axis> aroundLanes(LoopRoles roles) {
    return Comparator.<Axis, Boolean>comparing(axis -> !axis.equals(roles.inner()))
        .thenComparing(axis -> !roles.outer().equals(Optional.of(axis)));
  }

  private int size(Axis axis, LoopRoles roles) {
    if (axis.equals(roles.inner())) {
      return sizes.inner();
    }
    return roles.outer().equals(Optional.of(axis)) ? sizes.outer() : sizes.middle();
  }

  private static int wholeBlocks(int width, int factor) {
    return Math.max(factor, width - width % factor);
  }

  /**
   * Halves tile sizes until the temporary's buffer fits: first of the axes outside the kernel, and
   * the widest first.
   */
  private void shrinkToFit(
      Temporary temporary, List<Axis> axes, LoopRoles roles, Map<Axis, Integer> widths) {
    List<Axis> selecting = axes.stream().filter(axis -> selects(axis, temporary)).toList();
    ToIntFunction<Axis> width = axis -> widths.getOrDefault(axis, 1);
    long copies = BufferLimits.copies(temporary, model);
    while (selecting.stream().mapToDouble(width::applyAsInt).reduce(1, (a, b) -> a * b) > copies) {
      Axis widest =
          selecting.stream()
              .filter(axis -> width.applyAsInt(axis) > 1)
              .max(
                  Comparator.<Axis, Boolean>comparing(axis -> !roles.isInKernel(axis))
                      .thenComparingInt(width))
              .orElseThrow();
      widths.put(widest, Math.ceilDiv(width.applyAsInt(widest), 2));
    }
  }

  /**
   * Whether {@code axis} moves from one copy of {@code temporary} to another, and never within one.
   */
  private boolean selects(Axis axis, Temporary temporary) {
    return Model.deepest(model.users(temporary.variable())).stream()
        .allMatch(user ->
            user.space().loops().subList(0, temporary.depth()).containsAll(axis.loops(user)));
  }
}
