package dev.afina.refactor;

import dev.afina.ir.MissedReason;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Replacement;
import dev.afina.ir.Variable;
import dev.afina.ir.Variable.Home;
import dev.afina.polyhedral.model.DependenceEdge;
import dev.afina.polyhedral.model.IterationSpace;
import dev.afina.polyhedral.term.Operation;
import dev.afina.polyhedral.term.Term;
import dev.afina.transform.Build;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.LoopRange;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Changes the order of nested loops, with new bounds where they depend on each other: {@code do i =
 * 1, n; do j = 1, i} becomes {@code do j = 1, n; do i = j, n}.
 *
 * @param order counters, outermost first; loops that are not named stay where they are. Empty to
 *     swap the loop with the next inner one.
 */
public record Interchange(List<String> order) implements NestRefactoring {
  public Interchange {
    order = List.copyOf(order);
  }

  @Override
  public String name() {
    return "interchange";
  }

  @Override
  public String title() {
    return order.isEmpty()
        ? "Interchange with the inner loop"
        : "Interchange to the order " + String.join(", ", order);
  }

  @Override
  public Nest removeScalarDependences(Analysis analysis) {
    return band(analysis.root()).withoutScalarDependences(analysis);
  }

  @Override
  public Replacement applyTo(Analysis analysis) {
    analysis.requireModellable();
    Band band = band(analysis.root());
    List<Integer> levels = order.isEmpty() ? List.of(1, 0) : levels(band);
    String names = levels.stream().map(band.names()::get).collect(Collectors.joining(", "));
    band.prove("the order " + names, analysis, pair -> reversed(pair, band, levels));
    List<Node> moved =
        keepsHeaders(band, levels) ? swapped(band, levels) : rebounded(band, levels, analysis);
    return new Replacement(
        "put the loops in the order " + names + band.splitting(), band.around(moved, analysis));
  }

  private Band band(Loop root) {
    return order.isEmpty() ? Band.pair(root) : named(root);
  }

  private Band named(Loop root) {
    return Band.from(root).stream()
        .filter(band -> {
          List<Integer> found = order.stream().map(name -> levelOf(name, band)).distinct().toList();
          return found.size() == order.size()
              && !found.contains(-1)
              && found.contains(band.size() - 1);
        })
        .findFirst()
        .orElseThrow(() -> MissedReason.NO_SUCH_LOOPS.at(root.origin(), String.join(", ", order)));
  }

  private static int levelOf(String name, Band band) {
    List<String> names = band.names();
    return names.contains(name)
        ? names.indexOf(name)
        : IntStream.range(0, names.size())
            .filter(level -> names.get(level).equalsIgnoreCase(name))
            .findFirst()
            .orElse(-1);
  }

  /** The old level of the loop at each new one. */
  private List<Integer> levels(Band band) {
    List<Integer> named = order.stream().map(name -> levelOf(name, band)).toList();
    List<Integer> slots = named.stream().sorted().toList();
    if (named.equals(slots)) {
      throw MissedReason.SAME_ORDER.at(band.loops().getFirst().origin());
    }
    return IntStream.range(0, band.size())
        .mapToObj(level -> slots.contains(level) ? named.get(slots.indexOf(level)) : level)
        .toList();
  }

  private static Term reversed(DependenceEdge pair, Band band, List<Integer> levels) {
    Term inner = Operation.FALSE;
    for (int level : levels.reversed()) {
      Term here =
          Directives.claimIndependence(band.loops().get(level))
              ? pair.together(level).negate()
              : pair.backwards(level);
      inner = here.or(pair.together(level).and(inner));
    }
    return inner;
  }

  private static boolean keepsHeaders(Band band, List<Integer> levels) {
    Set<Variable> notYetRunning = new HashSet<>(band.counters());
    for (int level : levels) {
      Loop loop = band.loops().get(level);
      if (Uses.boundsMention(loop, notYetRunning)) {
        return false;
      }
      notYetRunning.remove(loop.counter());
    }
    return true;
  }

  private static List<Node> swapped(Band band, List<Integer> levels) {
    for (Variable counter : band.counters()) {
      // A header would come into the scope of a counter that it did not see before.
      if (counter.home() == Home.NEST && Uses.hasNameClash(counter, headers(band))) {
        throw MissedReason.SHADOWS.at(band.loops().getFirst().origin(), counter.name());
      }
    }
    return Build.nested(levels.stream().map(band.loops()::get).toList(), band.innerBody());
  }

  private static List<Node> headers(Band band) {
    return band.loops().stream().<Node>map(loop -> loop.withBody(List.of())).toList();
  }

  private static List<Node> rebounded(Band band, List<Integer> levels, Analysis analysis) {
    Map<List<Integer>, IterationSpace> affine = analysis.model().affineLoops();
    boolean regular =
        IntStream.range(0, band.size())
            .allMatch(level ->
                affine.containsKey(band.path().subList(0, level + 1))
                    && new LoopRange(band.loops().get(level)).hasUnitStep());
    if (!regular) {
      return RectangularHull.around(band, hull -> swapped(hull, levels));
    }
    IterationSpace inside = Objects.requireNonNull(affine.get(band.path()));
    return analysis.codegen().permute(band.loops(), inside, levels, analysis.aliasing().guarded());
  }
}
