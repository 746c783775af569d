package dev.afina.transform.lanes;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Assign;
import dev.afina.ir.Node.If;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Variable;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.IntegerExprs;
import dev.afina.transform.bounds.LinearExpr;
import dev.afina.transform.bounds.LoopRange;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the {@link ArraySections} of one array, by following a loop's body in order. */
final class SectionAnalysis {
  private static final int MOST_COMPONENTS = 256;
  private static final Expr ZERO = IntegerExprs.number(0);

  /** An element that is known to be written, at a subscript that follows a running loop. */
  private record Point(int component, Variable counter, LinearExpr subscript) {}

  /** A store that each iteration of a loop makes, and where the whole loop makes it. */
  private record Store(Point point, BitSet positions) {}

  /** What is known at one place in the body. Sets of positions are kept by component. */
  private record Facts(Set<Point> points, Map<Integer, BitSet> written, Map<Integer, BitSet> read) {
    Facts copy() {
      return new Facts(new HashSet<>(points), copyOf(written), copyOf(read));
    }

    private static Map<Integer, BitSet> copyOf(Map<Integer, BitSet> sets) {
      Map<Integer, BitSet> copy = new HashMap<>();
      sets.forEach((component, set) -> copy.put(component, (BitSet) set.clone()));
      return copy;
    }

    void keepCommon(Facts other) {
      points.retainAll(other.points);
      written.forEach((component, set) -> set.and(at(other.written, component)));
    }
  }

  private final Variable array;
  private final Loop loop;
  private final Predicate<Expr> isFixed;

  /** What differs within one iteration. */
  private final Set<Variable> changing;

  private final Map<Variable, Loop> inner = new HashMap<>();
  private final Map<List<LinearExpr>, Integer> numbers = new HashMap<>();
  private final List<List<Expr>> components = new ArrayList<>();
  private final Map<Variable, List<Store>> stores = new HashMap<>();
  private final Map<Point, BitSet> extents = new HashMap<>();
  private final Map<Integer, BitSet> exposed = new HashMap<>();
  private final Map<Integer, BitSet> mayWrite = new HashMap<>();
  private final Set<Expr> requirements = new LinkedHashSet<>();
  private OptionalInt line = OptionalInt.empty();
  private LineScale scale = new LineScale(ZERO, ZERO);
  private Facts facts = new Facts(new HashSet<>(), new HashMap<>(), new HashMap<>());
  private boolean isRegular = true;

  SectionAnalysis(Variable array, Loop loop, Set<Variable> changing, Predicate<Expr> isFixed) {
    this.array = array;
    this.loop = loop;
    this.isFixed = isFixed;
    this.changing = changing;
    Uses.loops(loop.body()).forEach(each -> inner.put(each.counter(), each));
  }

  Optional<ArraySections> sections() {
    Uses.accesses(loop.body()).filter(this::isOwn).forEach(this::findLine);
    visit(loop.body());
    if (!isRegular || components.size() > MOST_COMPONENTS || !areApart()) {
      return Optional.empty();
    }
    List<BitSet> allExposed = new ArrayList<>();
    List<BitSet> allWritten = new ArrayList<>();
    for (int component = 0; component < components.size(); component++) {
      BitSet touched = (BitSet) at(facts.read, component).clone();
      touched.or(at(facts.written, component));
      if (!contains(at(facts.written, component), at(mayWrite, component))
          || !contains(touched, at(exposed, component))) {
        return Optional.empty();
      }
      allExposed.add(at(exposed, component));
      allWritten.add(at(facts.written, component));
    }
    line.ifPresent(_ -> requirements.add(scale.isLongEnough()));
    return Optional.of(
        new ArraySections(
            array, line, scale, components, allExposed, allWritten, List.copyOf(requirements)));
  }

  private boolean isOwn(Access access) {
    return access.variable().equals(array);
  }

  private static BitSet at(Map<Integer, BitSet> sets, int component) {
    return sets.computeIfAbsent(component, _ -> new BitSet());
  }

  private static boolean contains(BitSet whole, BitSet part) {
    return part.stream().allMatch(whole::get);
  }

  /** Whether no two components can be one, where that matters. */
  private boolean areApart() {
    List<List<LinearExpr>> keys = List.copyOf(numbers.keySet());
    return mayWrite.isEmpty()
        || IntStream.range(0, keys.size())
            .allMatch(one ->
                keys.subList(0, one).stream()
                    .allMatch(other -> LinearExpr.differ(keys.get(one), other)));
  }

  private void findLine(Access access) {
    for (int dimension = 0; line.isEmpty() && dimension < array.rank(); dimension++) {
      Expr subscript = access.subscripts().get(dimension);
      Optional<List<Expr>> ends = loopOf(subscript).flatMap(along -> ends(subscript, along));
      if (ends.isPresent()) {
        line = OptionalInt.of(dimension);
        scale = new LineScale(ends.get().getFirst(), ends.get().getLast());
      }
    }
  }

  private Optional<Loop> loopOf(Expr subscript) {
    return Uses.reads(subscript).map(inner::get).filter(Objects::nonNull).findFirst();
  }

  /** The least and the greatest value of {@code subscript}, which takes all those between. */
  private Optional<List<Expr>> ends(Expr subscript, Loop along) {
    LoopRange range = new LoopRange(along);
    long slope = LinearExpr.of(subscript).coefficient(along.counter()).orElse(0);
    if (Math.abs(slope) != 1 || !range.isCounted() || !range.hasUnitStep()) {
      return Optional.empty();
    }
    List<Expr> ends =
        Stream.of(range.first(), range.last())
            .map(end -> Rewrite.replace(Rewrite.plain(subscript), along.counter(), end))
            .toList();
    return Optional.of(slope * range.direction() > 0 ? ends : ends.reversed())
        .filter(_ -> ends.stream().allMatch(end -> isFixed.test(end) && isSigned(end)));
  }

  private static boolean isSigned(Expr expr) {
    return expr.walk().noneMatch(part -> part.type().isUnsigned());
  }

  private void visit(List<Node> nodes) {
    for (Node node : nodes) {
      if (!isRegular || !Uses.mentions(List.of(node), array)) {
        continue;
      }
      switch (node) {
        case Assign assign -> {
          read(assign.value(), true);
          (assign.update().isPresent()
                  ? List.<Expr>of(assign.written())
                  : assign.written().subscripts())
              .forEach(expr -> read(expr, true));
          if (isOwn(assign.written())) {
            write(assign.written());
          }
        }
        case If guard -> {
          read(guard.condition(), true);
          Map<Integer, BitSet> read = facts.copy().read;
          Facts before = facts.copy();
          visit(guard.whenTrue());
          Facts afterTrue = facts;
          facts = before;
          visit(guard.whenFalse());
          facts.keepCommon(afterTrue);
          // The branches may take turns along a line, and neither then reads all of it.
          facts.read.clear();
          facts.read.putAll(read);
        }
        case Loop each -> visit(each);
        default -> isRegular = false;
      }
    }
  }

  private void visit(Loop each) {
    each.expressions().forEach(bound -> read(bound, true));
    Facts before = facts.copy();
    visit(each.body());
    for (Point point : List.copyOf(facts.points)) {
      if (point.counter().equals(each.counter())) {
        facts.points.remove(point);
        at(facts.written, point.component()).or(Objects.requireNonNull(extents.get(point)));
      }
    }
    LoopRange range = new LoopRange(each);
    if (range.isCounted() && each.expressions().stream().allMatch(isFixed)) {
      requirements.add(range.entered());
    } else {
      facts = before;
    }
  }

  private void read(Expr expr, boolean surely) {
    List<Expr> operands = expr.operands();
    long sure = operands.size() - Uses.conditionalOperands(expr).count();
    for (int at = 0; at < operands.size(); at++) {
      read(operands.get(at), surely && at < sure);
    }
    if (expr instanceof Access access && isOwn(access)) {
      int component = numberOf(access);
      BitSet positions = positionsOf(access);
      if (surely) {
        at(facts.read, component).or(positions);
      }
      Optional<Point> own = pointOf(access);
      if (own.filter(facts.points::contains).isEmpty()) {
        own.ifPresent(point -> keepFirstIterations(point, positions));
        positions.andNot(at(facts.written, component));
        at(exposed, component).or(positions);
      }
    }
  }

  /** In a recurrence, all iterations but the first read what an earlier one wrote. */
  private void keepFirstIterations(Point read, BitSet positions) {
    Loop along = Objects.requireNonNull(inner.get(read.counter()));
    long way =
        read.subscript().coefficient(read.counter()).orElse(0) * new LoopRange(along).direction();
    for (Store store : stores.computeIfAbsent(along.counter(), _ -> storesOf(along))) {
      if (store.point().component() == read.component()
          && way * store.point().subscript().minus(read.subscript()).value().orElse(0) > 0
          && isRegular) {
        positions.andNot(store.positions());
      }
    }
  }

  private List<Store> storesOf(Loop along) {
    return along.body().stream()
        .flatMap(node ->
            node instanceof Assign assign && isOwn(assign.written())
                ? Stream.of(assign.written())
                : Stream.empty())
        .distinct()
        .flatMap(written ->
            pointOf(written).map(point -> new Store(point, positionsOf(written))).stream())
        .toList();
  }

  private void write(Access access) {
    int component = numberOf(access);
    BitSet positions = positionsOf(access);
    at(mayWrite, component).or(positions);
    Optional<Point> point = pointOf(access);
    if (point.isPresent()) {
      facts.points.add(point.get());
      extents.put(point.get(), positions);
    } else {
      at(facts.written, component).or(positions);
    }
  }

  private int numberOf(Access access) {
    List<Expr> component = ArraySections.componentOf(access, line);
    isRegular &=
        component.stream().allMatch(each -> !Uses.mentionsAny(each, changing) && isSigned(each));
    return numbers.computeIfAbsent(
        ArraySections.keyOf(component),
        _ -> {
          components.add(component);
          return components.size() - 1;
        });
  }

  private Expr alongLine(Access access) {
    return line.isPresent() ? access.subscripts().get(line.getAsInt()) : ZERO;
  }

  private Optional<Point> pointOf(Access access) {
    Expr subscript = alongLine(access);
    return loopOf(subscript)
        .map(along -> new Point(numberOf(access), along.counter(), LinearExpr.of(subscript)));
  }

  /** Those that {@code access} touches in a whole run of the loop that it follows. */
  private BitSet positionsOf(Access access) {
    Expr subscript = alongLine(access);
    Optional<Loop> along = loopOf(subscript);
    List<OptionalInt> ends =
        (along.isPresent() ? ends(subscript, along.get()) : Optional.of(List.of(subscript)))
            .orElse(List.of()).stream().map(scale::positionOf).toList();
    BitSet positions = new BitSet();
    if (ends.isEmpty()
        || !isSigned(subscript)
        || ends.stream().anyMatch(OptionalInt::isEmpty)
        || ends.getFirst().getAsInt() > ends.getLast().getAsInt()) {
      isRegular = false;
    } else {
      positions.set(ends.getFirst().getAsInt(), ends.getLast().getAsInt() + 1);
    }
    return positions;
  }
}
