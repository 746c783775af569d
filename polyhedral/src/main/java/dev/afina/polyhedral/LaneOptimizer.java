package dev.afina.polyhedral;

import dev.afina.ir.MissedReason;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Overlap;
import dev.afina.ir.Refusal;
import dev.afina.ir.Version;
import dev.afina.polyhedral.codegen.AliasChecks;
import dev.afina.polyhedral.codegen.Footprint;
import dev.afina.polyhedral.codegen.LaneCodegen;
import dev.afina.polyhedral.model.Model;
import dev.afina.polyhedral.schedule.Strategy;
import dev.afina.polyhedral.schedule.Strategy.Basis;
import dev.afina.polyhedral.schedule.Strategy.Feature;
import dev.afina.polyhedral.schedule.Strategy.Fission;
import dev.afina.polyhedral.schedule.Strategy.Jam;
import dev.afina.polyhedral.schedule.Strategy.Tiles;
import dev.afina.transform.Aliasing;
import dev.afina.transform.Lists;
import dev.afina.transform.Uses;
import dev.afina.transform.VectorParts;
import dev.afina.transform.bounds.AddressRanges;
import dev.afina.transform.bounds.Truncation;
import dev.afina.transform.lanes.LaneChoices;
import dev.afina.transform.lanes.LaneVectorizer;
import dev.afina.transform.lanes.PartialEvaluation;
import dev.afina.transform.lanes.ScratchContraction;
import dev.afina.transform.program.LiveSections;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Offers the versions of the {@link LaneVectorizer}. isl only writes their guard and the footprint,
 * so the nest may be long, and may hold local arrays.
 */
public final class LaneOptimizer implements Optimizer {
  private static final int WIDEST_STRIP = 512;

  /** How many rows fused nests take at a time, at first. */
  private static final int ROWS = 4;

  private final Solver solver;
  private final PartialEvaluation.Result evaluated;
  private final Model model;
  private final AddressRanges inspected;
  private final LiveSections live;
  private final boolean isByRows;
  private final List<String> contracted;
  private final LaneVectorizer.Prospect prospect;

  /** Throws a {@link Refusal} if no guard can be written for {@code nest}. */
  public LaneOptimizer(Nest nest, Duration timeLimit) {
    this(nest, timeLimit, LiveSections.UNKNOWN);
  }

  /** One that also offers versions which store only what is {@code live}. */
  public LaneOptimizer(Nest nest, Duration timeLimit, LiveSections live) {
    this(nest, timeLimit, live, false);
  }

  /** One whose versions all have {@link ShiftedFusion}. */
  public static LaneOptimizer byRows(Nest nest, Duration timeLimit, LiveSections live) {
    return new LaneOptimizer(nest, timeLimit, live, true);
  }

  private LaneOptimizer(Nest nest, Duration timeLimit, LiveSections live, boolean isByRows) {
    this.isByRows = isByRows;
    this.live = live;
    evaluated = evaluated(nest);
    contracted =
        Uses.scratchArrays(nest.nodes()).stream()
            .map(array -> array.variable().name())
            .distinct()
            .toList();
    solver = new Solver(nest.origin(), timeLimit);
    try {
      Model first = solver.lasting(() -> Model.ofAccesses(evaluated.nest(), solver.isl()));
      Set<Overlap> untestable = solver.scoped(() -> AliasChecks.untestable(first));
      inspected =
          new AddressRanges(
              nest.nodes(),
              nest.overlaps().stream().filter(untestable::contains).toList(),
              Aliasing.of(nest, false).changing(nest.nodes()));
      if (!contracted.isEmpty() && !inspected.tested().containsAll(untestable)) {
        // The fusion has taken those arrays to be apart.
        throw MissedReason.NO_LANES.at(nest.origin());
      }
      model = untestable.isEmpty() ? first : solver.lasting(() -> without(untestable));
      prospect = LaneVectorizer.prospectOf(model.nest());
    } catch (RuntimeException failure) {
      solver.close();
      throw failure;
    }
  }

  /** How many axes of the whole of {@code nest} could fill lanes. It needs no solver. */
  public static int axesOf(Nest nest) {
    return LaneVectorizer.axesOf(evaluated(nest).nest());
  }

  /** The form of {@code nest} that lanes are made from. */
  public static PartialEvaluation.Result evaluated(Nest nest) {
    return ScratchContraction.apply(PartialEvaluation.of(Normalization.of(nest)));
  }

  /** Arrays whose overlap neither isl nor an inspector can test are then kept in order. */
  private Model without(Set<Overlap> untestable) {
    Nest nest = evaluated.nest();
    List<Overlap> overlaps =
        nest.overlaps().stream()
            .filter(overlap -> !inspected.tested().contains(overlap))
            .map(overlap ->
                new Overlap(
                    overlap.first(),
                    overlap.second(),
                    overlap.testable() && !untestable.contains(overlap)))
            .toList();
    Model second =
        Model.ofAccesses(
            new Nest(nest.loops(), overlaps, nest.liveAfter(), nest.surroundings()), solver.isl());
    AliasChecks.check(second);
    return second;
  }

  /** Whether lanes could do what a schedule of the same nest could not. */
  boolean isPromising() {
    return prospect.branches() || prospect.sinks() || truncates();
  }

  private boolean truncates() {
    return prospect.axes() == 0 && Truncation.appliesTo(model.nest().nodes());
  }

  /** Whether only its inspector can tell that the arrays of a loop for lanes are apart. */
  boolean inspects() {
    return !inspected.tested().isEmpty() && (hasAxes() || model.nest().depth() == 1);
  }

  boolean hasAxes() {
    return prospect.axes() > 0;
  }

  /** Whether no schedule could gain what its versions may. */
  boolean comesFirst() {
    return prospect.branches() || truncates();
  }

  @Override
  public List<String> findings() {
    return List.of(
        prospect.axes() == 0
            ? "no loop is parallel throughout"
            : prospect.axes() + " parallel axes");
  }

  @Override
  public String signature() {
    return new Findings(model).signature();
  }

  @Override
  public List<Plan> candidates(Machine machine) {
    int vector = lanesOfAVector(machine);
    Strategy direct = strategy(machine, 8 * vector);
    if (isByRows) {
      return byRows(direct);
    }
    Strategy packed = strategy(machine, vector).with(Feature.PACKING);
    List<Strategy> all =
        new ArrayList<>(
            prospect.isContiguous() ? List.of(direct, packed) : List.of(packed, direct));
    if (prospect.branches()) {
      // The narrower a strip, the likelier it is that all its lanes take one branch.
      all.addAll(
          0,
          Stream.of(2 * vector, 16 * vector)
              .map(width -> withWidth(direct, width).with(Feature.SPECIALIZED))
              .toList());
    }
    all.add(
        prospect.isContiguous()
            ? direct.with(Feature.VECTOR_PARTS)
            : withWidth(packed, 2 * vector));
    if (VectorParts.hasCalls(model.nest().nodes())) {
      // One call keeps a whole loop from vectors.
      all.add(1, withWidth(direct, 4 * vector).with(Feature.VECTOR_PARTS));
    }
    if (prospect.axes() > 1) {
      all.add(packed.withInnerChoice(1));
    }
    if (truncates()) {
      all.addFirst(direct.without(Feature.THREADS).with(Feature.TRUNCATION));
    }
    if (!live.equals(LiveSections.UNKNOWN)) {
      // A buffer then takes the place of each such array, so short strips are best.
      all.addAll(
          0,
          Stream.of(packed, withWidth(direct, 2 * vector))
              .map(each -> each.with(Feature.DEAD_STORES))
              .toList());
    }
    return all.stream().map(Plan::new).toList();
  }

  private static int lanesOfAVector(Machine machine) {
    return Math.max(4, machine.vectorBytes() / Double.BYTES);
  }

  private List<Plan> byRows(Strategy direct) {
    Strategy rows = direct.without(Feature.THREADS).with(new Tiles(ROWS, 0, WIDEST_STRIP, false));
    List<Strategy> all = new ArrayList<>(List.of(rows, rows.with(Feature.VECTOR_PARTS)));
    if (prospect.branches()) {
      all.addFirst(withWidth(rows, direct.tiles().inner() / 2).with(Feature.SPECIALIZED));
    }
    if (!live.equals(LiveSections.UNKNOWN)) {
      all.addFirst(all.getFirst().with(Feature.DEAD_STORES));
    }
    return all.stream().map(Plan::new).toList();
  }

  private static Strategy strategy(Machine machine, int width) {
    Strategy serial =
        new Strategy(
            Basis.SOURCE,
            Fission.NONE,
            Tiles.NONE,
            0,
            Jam.NONE,
            Set.of(Feature.VECTORS, Feature.LANES));
    return withWidth(machine.threads() > 1 ? serial.with(Feature.THREADS) : serial, width);
  }

  private static Strategy withWidth(Strategy strategy, int width) {
    return strategy.with(new Tiles(strategy.tiles().outer(), 0, width, false));
  }

  @Override
  public List<Plan> neighbours(Plan plan, Machine machine) {
    Strategy strategy = plan.strategy();
    int width = strategy.tiles().inner();
    return Stream.of(
            withWidth(strategy, Math.min(WIDEST_STRIP, 2 * width)),
            // gcc 12 has vectorized a recurrence wrongly around lanes that fill half a vector.
            withWidth(strategy, Math.max(lanesOfAVector(machine), width / 2)),
            strategy.toggling(Feature.VECTOR_PARTS),
            strategy.with(
                new Tiles(
                    strategy.tiles().outer() == ROWS ? 1 : strategy.tiles().outer(),
                    0,
                    width,
                    false)))
        .map(near -> new Plan(near, plan.floor()))
        .toList();
  }

  @Override
  public Version version(Plan plan) {
    Version code = inLanes(plan);
    return contracted.isEmpty()
        ? code
        : new Version(
            Lists.append(
                code.changes(),
                "fused the loops on the scratch arrays "
                    + String.join(", ", contracted)
                    + ", which are no longer allocated"),
            code.setup(),
            code.condition(),
            code.body());
  }

  private Version inLanes(Plan plan) {
    Strategy strategy = plan.strategy();
    if (!strategy.has(Feature.LANES)
        || isByRows != strategy.tiles().outer() > 0
        || (strategy.has(Feature.DEAD_STORES) && live.equals(LiveSections.UNKNOWN))
        || strategy.tiles().inner() < 1
        || strategy.tiles().inner() > WIDEST_STRIP) {
      throw MissedReason.NO_LANES.at(model.nest().origin());
    }
    if (strategy.has(Feature.TRUNCATION) && truncates()) {
      return solver.scoped(() -> LaneCodegen.truncating(model, evaluated, inspected, plan.floor()));
    }
    LaneChoices choices =
        new LaneChoices(
            strategy.innerChoice(),
            strategy.tiles().inner(),
            strategy.has(Feature.PACKING),
            strategy.has(Feature.VECTOR_PARTS),
            strategy.has(Feature.SPECIALIZED),
            strategy.has(Feature.THREADS),
            strategy.tiles().outer(),
            strategy.has(Feature.DEAD_STORES) ? live : LiveSections.UNKNOWN);
    return solver.scoped(
        () -> LaneCodegen.generate(model, evaluated, inspected, choices, plan.floor()));
  }

  @Override
  public Version version(Request request, Machine machine) {
    return version(candidates(machine).getFirst());
  }

  @Override
  public List<Node> footprint() {
    return solver.scoped(() -> Footprint.of(model, evaluated, live));
  }

  @Override
  public void close() {
    solver.close();
  }
}
