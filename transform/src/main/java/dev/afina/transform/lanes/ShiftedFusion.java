package dev.afina.transform.lanes;

import dev.afina.ir.Execution;
import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Assign;
import dev.afina.ir.Node.Bound;
import dev.afina.ir.Node.Declare;
import dev.afina.ir.Node.If;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Operator;
import dev.afina.ir.Origin;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.transform.Build;
import dev.afina.transform.Flow;
import dev.afina.transform.Lists;
import dev.afina.transform.Regions;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.IntegerExprs;
import dev.afina.transform.bounds.LinearExpr;
import dev.afina.transform.bounds.LoopRange;
import dev.afina.transform.program.LargeSizes;
import dev.afina.transform.program.SectionFlow;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Runs nests in a row side by side, a few rows of each at a time, so that one finds in the cache
 * what another has left. A nest that reads neighbouring rows trails the one that writes them.
 */
public final class ShiftedFusion {

  /** Rows further apart than this have left the cache. */
  private static final long LONGEST_LAG = 16;

  /**
   * One of the nests, under the tests of options that stand around it.
   *
   * @param row the counter of its outer loop; or the one row that it works on
   */
  private record Stage(
      List<Expr> tests,
      Node nest,
      Expr row,
      Expr first,
      Expr last,
      Map<Variable, List<Use>> uses) {}

  /** An access, with how far each subscript may be from the stage's row. */
  private record Use(
      boolean writes,
      List<Expr> subscripts,
      List<Optional<LinearExpr>> least,
      List<Optional<LinearExpr>> greatest) {}

  private record Guarded(List<Expr> tests, Node node) {}

  /**
   * The element that stands in for each one of an array, provided that the {@code requirements}
   * hold.
   */
  record Folding(Function<Access, Expr> element, List<Expr> requirements) {}

  /** A row that the original stores to, if it has {@code entered} the loops around the store. */
  private record StoredRow(Expr row, List<Expr> entered) {}

  private final NestFacts facts;
  private final List<Node> prologue = new ArrayList<>();
  private final List<Stage> stages = new ArrayList<>();
  private final List<Long> lags = new ArrayList<>();

  /** For each array, the dimension that outer loops run along. */
  private final Map<Variable, Integer> rowDimensions = new HashMap<>();

  private final Set<Variable> hoisted = new HashSet<>();
  private Type counterType = Type.INT;

  private ShiftedFusion(NestFacts facts) {
    this.facts = facts;
  }

  /**
   * For a nest that has been through {@link PartialEvaluation}. Empty unless all its statements
   * fit.
   */
  public static Optional<ShiftedFusion> of(Nest nest) {
    ShiftedFusion fusion = new ShiftedFusion(NestFacts.of(nest));
    List<Guarded> all = new ArrayList<>();
    fusion.flatten(Regions.statementsOf(nest), List.of(), all);
    all.forEach(each -> fusion.findRows(each.node()));
    return Optional.of(fusion)
        .filter(_ -> fusion.facts.changing().stream().noneMatch(fusion.facts.aliasing()::isAliased))
        .filter(
            _ -> all.stream().allMatch(each -> fusion.add(each, all)) && !fusion.stages.isEmpty());
  }

  /** How many nests sweep over rows. */
  public int stageCount() {
    return (int) stages.stream().filter(stage -> !stage.first().equals(stage.row())).count();
  }

  /** Whether two nests that may both run touch one array. */
  public boolean sharesArrays() {
    return IntStream.range(0, stages.size())
        .anyMatch(at ->
            stages.subList(0, at).stream()
                .anyMatch(earlier ->
                    !exclude(earlier, stages.get(at))
                        && !Collections.disjoint(
                            earlier.uses().keySet(), stages.get(at).uses().keySet())));
  }

  private static boolean exclude(Stage one, Stage other) {
    return one.tests().stream().anyMatch(test -> other.tests().contains(Rewrite.not(test)));
  }

  Type counterType() {
    return counterType;
  }

  private void flatten(List<Node> nodes, List<Expr> tests, List<Guarded> into) {
    for (Node node : nodes) {
      if (node instanceof If guard && node.depth() > 0 && facts.isFixed(guard.condition())) {
        flatten(guard.whenTrue(), Lists.append(tests, guard.condition()), into);
        flatten(guard.whenFalse(), Lists.append(tests, Rewrite.not(guard.condition())), into);
      } else {
        into.add(new Guarded(tests, node));
      }
    }
  }

  /** Rows lie along the slowest dimension that any outer loop runs along. */
  private void findRows(Node node) {
    if (node instanceof Loop loop && loop.depth() > 1) {
      Uses.accesses(loop.body())
          .forEach(element ->
              IntStream.range(0, element.subscripts().size())
                  .filter(at -> Uses.mentions(element.subscripts().get(at), loop.counter()))
                  .forEach(at ->
                      rowDimensions.merge(
                          element.variable(),
                          at,
                          element.variable().shape().columnMajor() ? Math::max : Math::min)));
    }
  }

  private boolean add(Guarded next, List<Guarded> all) {
    Node node = next.node();
    if (node instanceof Declare || (node instanceof Assign assign && isInvariant(assign, all))) {
      prologue.addAll(node instanceof Declare ? List.of(node) : under(next.tests(), List.of(node)));
      hoisted.addAll(node instanceof Declare ? Set.of() : Uses.changed(List.of(node)));
      return true;
    }
    Optional<Stage> stage = stageOf(next).filter(this::hasOwnScalars);
    OptionalLong lag = stage.map(this::lagOf).orElse(OptionalLong.empty());
    if (lag.orElse(Long.MAX_VALUE) > LONGEST_LAG) {
      return false;
    }
    stages.add(stage.orElseThrow());
    lags.add(lag.getAsLong());
    counterType = IntegerExprs.common(counterType, stage.get().row().type());
    return true;
  }

  /** Whether {@code assign} sets a scalar once and for all, so that it can come first. */
  private boolean isInvariant(Assign assign, List<Guarded> all) {
    Variable scalar = assign.written().variable();
    return scalar.rank() == 0
        && assign.update().isEmpty()
        && Uses.reads(assign.value())
            .allMatch(read -> hoisted.contains(read) || !facts.changing().contains(read))
        && stages.stream().noneMatch(stage -> Uses.mentions(List.of(stage.nest()), scalar))
        && all.stream()
            .filter(each -> each.node().depth() > 0)
            .noneMatch(each -> Uses.changed(List.of(each.node())).contains(scalar));
  }

  private Optional<Stage> stageOf(Guarded guarded) {
    Node node = guarded.node();
    List<Expr> rows =
        Uses.accesses(List.of(node))
            .filter(element ->
                rowDimensions.containsKey(element.variable())
                    && facts.changing().contains(element.variable()))
            .map(element ->
                element.subscripts().get(rowDimensions.getOrDefault(element.variable(), 0)))
            .toList();
    if (!rows.isEmpty() && rows.stream().allMatch(facts::isFixed)) {
      Expr row = Rewrite.plain(rows.getFirst());
      return stage(guarded, row, row, row);
    }
    if (node instanceof Loop loop && facts.hasFixedRange(loop)) {
      LoopRange range = new LoopRange(loop);
      if (range.isCounted() && range.hasUnitStep() && range.direction() > 0) {
        return stage(guarded, Access.of(loop.counter()), range.first(), range.last());
      }
    }
    return Optional.empty();
  }

  private Optional<Stage> stage(Guarded guarded, Expr row, Expr first, Expr last) {
    List<Node> nest = List.of(guarded.node());
    Set<Access> written = Uses.assignments(nest).map(Assign::written).collect(Collectors.toSet());
    Set<Variable> own = Uses.declared(nest);
    RowOffsets offsets = new RowOffsets(row, first, last, turnOf(guarded.node(), row), facts);
    Map<Variable, List<Use>> uses = new HashMap<>();
    Uses.accesses(nest)
        .filter(element -> element.variable().rank() > 0 && !own.contains(element.variable()))
        .distinct()
        .forEach(element ->
            uses.computeIfAbsent(element.variable(), _ -> new ArrayList<>())
                .add(useOf(element, written.contains(element), offsets)));
    return Optional.of(new Stage(guarded.tests(), guarded.node(), row, first, last, uses))
        .filter(_ ->
            Stream.of(row, first, last)
                .flatMap(Expr::walk)
                .allMatch(part ->
                    part.type().kind() == Type.Kind.SIGNED && part.type().bits() >= Integer.SIZE));
  }

  private static Use useOf(Access element, boolean writes, RowOffsets offsets) {
    List<Expr> subscripts = element.subscripts();
    return new Use(
        writes,
        subscripts,
        subscripts.stream().map(each -> offsets.extreme(each, -1)).toList(),
        subscripts.stream().map(each -> offsets.extreme(each, 1)).toList());
  }

  /** What {@code nest} runs for one row. */
  private static List<Node> turnOf(Node nest, Expr row) {
    return nest instanceof Loop loop && row.equals(Access.of(loop.counter()))
        ? loop.body()
        : List.of(nest);
  }

  /** Whether no scalar that the nests assign takes a value from one turn to another. */
  private boolean hasOwnScalars(Stage stage) {
    List<Node> turn = turnOf(stage.nest(), stage.row());
    Set<Variable> counters = Uses.counters(List.of(stage.nest()));
    return Uses.variables(turn).stream()
        .filter(scalar ->
            scalar.rank() == 0 && facts.changing().contains(scalar) && !counters.contains(scalar))
        .allMatch(scalar ->
            hoisted.contains(scalar)
                ? !Uses.changed(turn).contains(scalar)
                : isReduction(scalar, stage)
                    || (scalar.home() != Variable.Home.REACHED
                        && !facts.nest().liveAfter().contains(scalar)
                        && !Flow.readFirst(turn, scalar)));
  }

  /** A scalar that one nest has to itself sees the same statements in the same order. */
  private boolean isReduction(Variable scalar, Stage stage) {
    return Uses.count(scalar, List.of(stage.nest())) == Uses.count(scalar, facts.nest().nodes());
  }

  /** By how many rows {@code stage} must trail. Empty if no number will do. */
  private OptionalLong lagOf(Stage stage) {
    long lag = 0;
    for (int at = 0; at < stages.size(); at++) {
      Stage earlier = stages.get(at);
      for (Variable array : exclude(earlier, stage) ? Set.<Variable>of() : stage.uses().keySet()) {
        for (Use before : earlier.uses().getOrDefault(array, List.of())) {
          for (Use after : stage.uses().getOrDefault(array, List.of())) {
            if ((before.writes() || after.writes()) && !areApart(before, after)) {
              OptionalLong distance = distance(before, after);
              if (distance.isEmpty()) {
                return distance;
              }
              lag = Math.max(lag, lags.get(at) + distance.getAsLong());
            }
          }
        }
      }
    }
    return OptionalLong.of(lag);
  }

  private boolean areApart(Use one, Use other) {
    return IntStream.range(0, one.subscripts().size())
        .anyMatch(at ->
            facts.isFixed(one.subscripts().get(at))
                && LinearExpr.difference(one.subscripts().get(at), other.subscripts().get(at))
                        .orElse(0)
                    != 0);
  }

  /**
   * How many rows after its own the {@code later} use touches what the {@code earlier} one does.
   */
  private static OptionalLong distance(Use earlier, Use later) {
    return IntStream.range(0, earlier.subscripts().size())
        .mapToObj(at ->
            later.greatest().get(at).flatMap(high -> earlier.least().get(at).map(high::minus)))
        .flatMap(Optional::stream)
        .flatMapToLong(lead -> lead.value().stream())
        .min();
  }

  /** Whether each nest passes over its arrays once, so that memory may be what holds it up. */
  public boolean isStreaming() {
    return stages.stream()
        .allMatch(stage ->
            stage.uses().keySet().stream().anyMatch(array -> array.rank() >= stage.nest().depth()));
  }

  /**
   * Has the rows of {@code array} take turns in a few of them, which then stay in the cache. Empty
   * if the nests need its earlier values, or rows that are far apart.
   */
  Optional<Folding> folding(Variable array, int rows) {
    int dimension = rowDimensions.getOrDefault(array, -1);
    if (dimension < 0
        || array.shape().mayOverlapItself()
        || Uses.isHiddenInPart(array, facts.nest().nodes())
        || !SectionFlow.of(array, facts.nest(), LargeSizes.none()).exposed().isEmpty()) {
      return Optional.empty();
    }
    List<Optional<LinearExpr>> reach = new ArrayList<>();

    for (int at = 0; at < stages.size(); at++) {
      long lag = lags.get(at);
      for (Use use : stages.get(at).uses().getOrDefault(array, List.of())) {
        reach.add(use.least().get(dimension).map(offset -> offset.plus(-lag)));
        reach.add(use.greatest().get(dimension).map(offset -> offset.plus(-lag)));
      }
    }
    Optional<StoredRow> stored =
        stages.stream()
            .filter(stage -> stage.tests().isEmpty())
            .flatMap(stage -> storedRows(array, stage, List.of(stage.nest()), List.of()))
            .findFirst();
    if (stored.isEmpty()
        || !reach.stream()
            .allMatch(offset -> offset.filter(known -> known.value().isPresent()).isPresent())) {
      return Optional.empty();
    }
    LongSummaryStatistics window =
        reach.stream().mapToLong(offset -> offset.orElseThrow().constant()).summaryStatistics();
    // Each row moves towards this one, and so stays within the array.
    Expr base = stored.get().row();
    Expr count =
        IntegerExprs.number(Long.highestOneBit(2 * (window.getMax() - window.getMin() + rows) - 1));
    Function<Access, Expr> folded =
        element -> {
          List<Expr> subscripts = new ArrayList<>(element.subscripts());
          Expr row = subscripts.get(dimension);
          subscripts.set(
              dimension,
              IntegerExprs.plus(
                  base, IntegerExprs.remainder(IntegerExprs.minus(row, base), count)));
          return new Access(array, subscripts);
        };
    return Optional.of(new Folding(folded, stored.get().entered()));
  }

  private Stream<StoredRow> storedRows(
      Variable array, Stage stage, List<Node> nodes, List<Expr> entered) {
    int dimension = rowDimensions.getOrDefault(array, 0);
    return nodes.stream()
        .takeWhile(node ->
            node.walk()
                .noneMatch(part -> part instanceof Node.Continue || part instanceof Node.Break))
        .flatMap(node ->
            switch (node) {
              case Loop loop when facts.hasFixedRange(loop) && new LoopRange(loop).isCounted() ->
                  storedRows(
                      array,
                      stage,
                      loop.body(),
                      Lists.append(entered, new LoopRange(loop).entered()));
              case Assign store when store.written().variable().equals(array) ->
                  LinearExpr.difference(store.written().subscripts().get(dimension), stage.row())
                      .stream()
                      .mapToObj(offset ->
                          new StoredRow(IntegerExprs.plus(stage.first(), offset), entered));
              default -> Stream.empty();
            });
  }

  private Expr end(int direction) {
    return IntegerExprs.extremum(
        direction,
        IntStream.range(0, stages.size())
            .mapToObj(at ->
                IntegerExprs.plus(
                    direction < 0 ? stages.get(at).first() : stages.get(at).last(), lags.get(at)))
            .map(row -> IntegerExprs.exactly(counterType, row))
            .toList());
  }

  /** It reads all bounds, and so has the guard make sure that they can be read. */
  Expr requirement() {
    return IntegerExprs.test(Operator.LESS, end(-1), end(1));
  }

  /** The fused loop on {@code first}, in which each nest is what {@code finishing} makes of it. */
  List<Node> write(Variable first, int rows, Function<Node, List<Node>> finishing) {
    List<Node> body = new ArrayList<>();
    for (int at = 0; at < stages.size(); at++) {
      Stage stage = stages.get(at);
      Expr from = IntegerExprs.plus(Access.of(first), -lags.get(at));
      Expr to = IntegerExprs.plus(from, rows - 1);
      if (stage.nest() instanceof Loop loop && stage.row().equals(Access.of(loop.counter()))) {
        Type type = loop.counter().type();
        Loop turn =
            loop.withRange(
                within(1, from, stage.first(), type),
                Bound.UP_TO,
                within(-1, to, stage.last(), type),
                IntegerExprs.number(1));
        body.addAll(under(stage.tests(), finishing.apply(turn)));
      } else {
        Expr isItsTurn =
            IntegerExprs.and(
                IntegerExprs.test(Operator.LESS_EQUAL, from, stage.row()),
                IntegerExprs.test(Operator.LESS_EQUAL, stage.row(), to));
        body.addAll(under(Lists.append(stage.tests(), isItsTurn), finishing.apply(stage.nest())));
      }
    }
    return Lists.append(
        prologue,
        new Loop(
            first,
            end(-1),
            Bound.UP_TO,
            end(1),
            IntegerExprs.number(rows),
            body,
            Execution.IN_ORDER,
            Origin.GENERATED));
  }

  private Expr within(int direction, Expr row, Expr bound, Type type) {
    return IntegerExprs.as(
        type,
        IntegerExprs.extremum(direction, List.of(row, IntegerExprs.exactly(counterType, bound))));
  }

  private static List<Node> under(List<Expr> tests, List<Node> nodes) {
    return tests.isEmpty()
        ? nodes
        : Build.when(tests.getFirst(), under(tests.subList(1, tests.size()), nodes));
  }
}
