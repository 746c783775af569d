package dev.afina.transform.program;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Assign;
import dev.afina.ir.Node.If;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Variable;
import dev.afina.transform.Aliasing;
import dev.afina.transform.Lists;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.LoopRange;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What some statements do to one array. It follows Peng Tu and David Padua, "Automatic Array
 * Privatization" (1993).
 *
 * @param exposed these hold each element that may be read before the statements have written it
 * @param written each element of these is surely written
 */
public record SectionFlow(Set<Section> exposed, Set<Section> written) {

  /** Beyond so many pieces, a read stays exposed as it is. */
  private static final int MOST_PIECES = 64;

  /** For a nest that has been through {@code PartialEvaluation}. */
  public static SectionFlow of(Variable array, Nest nest, LargeSizes sizes) {
    return new Analysis(array, stableIn(nest), sizes).of(nest.nodes());
  }

  /** Whether an expression of {@code nest} reads only counters, and what the nest leaves alone. */
  public static Predicate<Expr> stableIn(Nest nest) {
    Set<Variable> changing = Aliasing.of(nest, false).changing(nest.nodes());
    changing.removeAll(Uses.counters(nest.nodes()));
    return expr -> !Uses.mentionsAny(expr, changing);
  }

  /** Whether some section is written whose earlier values are not read. */
  public boolean replacesValues() {
    return written.stream().anyMatch(section -> exposed.stream().allMatch(section::isDisjointFrom));
  }

  private record Analysis(Variable array, Predicate<Expr> isStable, LargeSizes sizes) {

    SectionFlow of(List<Node> nodes) {
      Set<Section> exposed = new LinkedHashSet<>();
      Set<Section> written = new LinkedHashSet<>();
      for (Node node : nodes) {
        if (Uses.mentions(List.of(node), array)) {
          SectionFlow inside = inside(node);
          Stream.concat(readsOf(node), inside.exposed().stream())
              .filter(read -> !written.contains(read))
              .forEach(read -> exposed.addAll(outside(read, written)));
          written.addAll(inside.written());
        }
      }
      return new SectionFlow(exposed, written);
    }

    private List<Section> outside(Section read, Set<Section> written) {
      List<Section> pieces = List.of(read);
      for (Section store : written) {
        List<Section> smaller =
            pieces.stream().flatMap(piece -> piece.minus(store, sizes).stream()).toList();
        pieces = smaller.size() > MOST_PIECES ? pieces : smaller;
      }
      return pieces;
    }

    private Section sectionOf(Access element) {
      return Section.between(element, element, isStable);
    }

    private Stream<Section> readsOf(Node node) {
      List<Expr> read =
          node instanceof Assign assign && assign.update().isEmpty()
              ? Lists.append(assign.written().subscripts(), assign.value())
              : node.expressions();
      return read.stream()
          .flatMap(Uses::accesses)
          .filter(element -> element.variable().equals(array))
          .map(this::sectionOf);
    }

    /** Without what the node's own expressions read. */
    private SectionFlow inside(Node node) {
      return switch (node) {
        case Assign assign when assign.written().variable().equals(array) -> {
          Section element = sectionOf(assign.written());
          yield new SectionFlow(
              Set.of(),
              element.intervals().stream().allMatch(Interval::isKnown)
                  ? Set.of(element)
                  : Set.of());
        }
        case If guard -> {
          SectionFlow both = of(guard.whenTrue());
          SectionFlow other = of(guard.whenFalse());
          both.exposed().addAll(other.exposed());
          both.written().retainAll(other.written());
          yield both;
        }
        case Loop loop -> overIterations(loop, of(loop.body()));
        default -> of(node.children());
      };
    }

    private SectionFlow overIterations(Loop loop, SectionFlow body) {
      Interval values = Interval.of(loop, isStable);
      boolean takesAll = values.isKnown() && new LoopRange(loop).hasUnitStep();
      boolean isEntered = Interval.distance(values.high(), values.low()).orElse(-1) >= 0;
      Set<Section> written = new LinkedHashSet<>();
      for (Section store : body.written()) {
        List<Interval> moving =
            store.intervals().stream().filter(each -> each.mentions(loop.counter())).toList();
        if (moving.isEmpty()
            ? isEntered
            : takesAll && moving.size() == 1 && moving.getFirst().slope(loop.counter()) != 0) {
          written.add(store.over(loop.counter(), values));
        }
      }
      Set<Section> exposed = new LinkedHashSet<>();
      for (Section read : body.exposed()) {
        OptionalLong lag =
            body.written().stream()
                .filter(_ -> takesAll)
                .mapToLong(store -> lagOf(read, store, loop))
                .filter(found -> found > 0)
                .min();
        exposed.add(
            read.over(
                loop.counter(), lag.isPresent() ? firstOf(values, lag.getAsLong(), loop) : values));
      }
      return new SectionFlow(exposed, written);
    }

    /**
     * How many iterations earlier {@code store} has written all of {@code read}; 0 if not known.
     */
    private static long lagOf(Section read, Section store, Loop loop) {
      long lag = 0;
      for (int at = 0; at < read.intervals().size(); at++) {
        Interval wanted = read.intervals().get(at);
        Interval given = store.intervals().get(at);
        long slope = wanted.slope(loop.counter());
        if (lag == 0 && slope != 0 && slope == given.slope(loop.counter())) {
          lag =
              slope
                  * new LoopRange(loop).direction()
                  * Interval.distance(given.low(), wanted.low()).orElse(0);
          if (lag == 0) {
            return 0;
          }
        } else if (given.mentions(loop.counter()) || !given.contains(wanted)) {
          return 0;
        }
      }
      return lag;
    }

    private static Interval firstOf(Interval values, long count, Loop loop) {
      return new LoopRange(loop).direction() > 0
          ? new Interval(values.low(), values.low().map(end -> end.plus(count - 1)))
          : new Interval(values.high().map(end -> end.plus(1 - count)), values.high());
    }
  }
}
