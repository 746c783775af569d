package dev.afina.polyhedral;

import dev.afina.ir.MissedReason;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Refusal;
import dev.afina.ir.Type;
import dev.afina.ir.Version;
import dev.afina.polyhedral.codegen.AliasChecks;
import dev.afina.polyhedral.codegen.CodeGenerator;
import dev.afina.polyhedral.codegen.Floor;
import dev.afina.polyhedral.codegen.Footprint;
import dev.afina.polyhedral.model.Model;
import dev.afina.polyhedral.schedule.AffineSchedule;
import dev.afina.polyhedral.schedule.KernelChange;
import dev.afina.polyhedral.schedule.Schedule;
import dev.afina.polyhedral.schedule.ScheduleBuilder;
import dev.afina.polyhedral.schedule.ScheduleSummary;
import dev.afina.polyhedral.schedule.Strategy;
import dev.afina.polyhedral.schedule.Strategy.Basis;
import dev.afina.polyhedral.schedule.Strategy.Feature;
import dev.afina.transform.OperandInlining;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs the phases in order: the model, the schedule, and code generation. */
final class PolyhedralOptimizer implements Optimizer {
  private final Nest nest;
  private final Solver solver;
  private final Model model;

  /** Findings must name the variables that the author sees. */
  private final Model asWritten;

  /** Empty for a basis that failed, so that isl's scheduler is not waited for twice. */
  private final Map<CacheKey, Optional<AffineSchedule>> affineSchedules = new HashMap<>();

  private final Map<Set<Feature>, Model> variants = new HashMap<>();
  private final Predicate<Type> commuting;

  /** Many plans come to one schedule, and its code costs more than finding that out. */
  private final Map<CodeKey, Version> versions = new HashMap<>();

  /** All that decides the code. */
  private record CodeKey(Model model, Schedule schedule, boolean vectors, Floor floor) {}

  /** The key of the cache of affine schedules. */
  private record CacheKey(Basis basis, Set<Feature> modelling, Set<Feature> scheduling) {}

  PolyhedralOptimizer(Nest written, Duration timeLimit, boolean reassociate) {
    commuting = type -> type.isInteger() || (reassociate && type.rounds());
    nest = Normalization.forSchedules(written);
    solver = new Solver(nest.origin(), timeLimit);
    try {
      asWritten = solver.lasting(() -> checked(Model.of(nest, solver.isl())));
      model = withSumsInPlace();

    } catch (RuntimeException failure) {
      solver.close();
      throw failure;
    }
  }

  private Model withSumsInPlace() {
    try {
      return solver.lasting(() -> checked(asWritten.withSumsInPlace()));
    } catch (Refusal harderToModel) {
      return asWritten;
    }
  }

  private static Model checked(Model model) {
    AliasChecks.check(model);
    return model;
  }

  @Override
  public List<String> findings() {
    // What is legal does not depend on the machine, so the sizes are those of a common one.
    Strategy strategy =
        new SearchSpace(new Machine(2, 32, 16, 32 << 10, 512 << 10)).tiledAndJammed();
    AffineSchedule affine = affine(strategy);
    return solver.scoped(() ->
        new Findings(asWritten)
            .describe(new ScheduleSummary(ScheduleBuilder.build(affine, strategy))));
  }

  @Override
  public String signature() {
    return new Findings(model).signature();
  }

  @Override
  public List<Plan> candidates(Machine machine) {
    SearchSpace searchSpace = new SearchSpace(machine);
    return traits().stream()
        .map(searchSpace::candidates)
        .reduce(SearchSpace::interleaved)
        .orElseThrow()
        .stream()
        .map(Plan::new)
        .toList();
  }

  /**
   * The traits of the nest with its work arrays expanded, if it has any, and of the nest as it is.
   */
  private List<Traits> traits() {
    try {
      Model expanded = variants.computeIfAbsent(Set.of(Feature.EXPANSION), this::variant);
      return solver.scoped(() ->
          Stream.of(expanded, model).map(each -> Traits.of(each, commuting)).distinct().toList());
    } catch (Refusal tooComplex) {
      return List.of(Traits.UNKNOWN);
    }
  }

  @Override
  public List<Plan> neighbours(Plan plan, Machine machine) {
    return new Neighbours(machine)
        .of(plan.strategy()).stream().map(near -> new Plan(near, plan.floor())).toList();
  }

  @Override
  public Version version(Plan plan) {
    Strategy strategy = plan.strategy();
    AffineSchedule affine = affine(strategy);
    return solver.scoped(() -> generate(affine, ScheduleBuilder.build(affine, strategy), plan));
  }

  @Override
  public Version version(Request request, Machine machine) {
    RequestedSpace searchSpace = new RequestedSpace(request, machine);
    Version best = null;
    long mostMet = -1;
    Refusal refusal = null;
    for (Strategy strategy : searchSpace.strategies()) {
      try {
        AffineSchedule affine = affine(strategy);
        Schedule schedule = solver.scoped(() -> ScheduleBuilder.build(affine, strategy));
        ScheduleSummary summary = new ScheduleSummary(schedule);
        long met = searchSpace.goals().stream().filter(goal -> goal.test(summary)).count();
        if (met > mostMet && (met > 0 || summary.has(ScheduleSummary.Step.ORDER))) {
          best = solver.scoped(() -> generate(affine, schedule, new Plan(strategy, Floor.NONE)));
          mostMet = met;
        }
      } catch (Refusal refused) {
        refusal = refusal == null ? refused : refusal;
      }
      if (mostMet == searchSpace.goals().size()) {
        break;
      }
    }
    if (best != null) {
      return best;
    }
    throw refusal == null ? solver.scoped(this::nothingToChange) : refusal;
  }

  @Override
  public List<Node> footprint() {
    return solver.scoped(() -> Footprint.of(model));
  }

  private AffineSchedule affine(Strategy strategy) {
    CacheKey source =
        new CacheKey(
            strategy.basis(),
            among(
                strategy,
                Feature.PACKING,
                Feature.COMMUTING,
                Feature.EXPANSION,
                Feature.VECTOR_PARTS),
            among(strategy, Feature.READ_REUSE, Feature.TRANSITIVE, Feature.TRAILING));
    Model variant = variants.computeIfAbsent(source.modelling(), this::variant);
    CacheKey key =
        variant.statements().equals(model.statements()) && !strategy.has(Feature.COMMUTING)
            ? new CacheKey(source.basis(), Set.of(), source.scheduling())
            : source;
    if (affineSchedules.putIfAbsent(key, Optional.empty()) == null) {
      affineSchedules.put(
          key, solver.lasting(() -> AffineSchedule.of(variant, key.basis(), key.scheduling())));
    }
    return affineSchedules
        .getOrDefault(key, Optional.empty())
        .orElseThrow(() -> MissedReason.NO_SCHEDULE.at(nest.origin()));
  }

  private static Set<Feature> among(Strategy strategy, Feature... features) {
    return Stream.of(features).filter(strategy::has).collect(Collectors.toSet());
  }

  /** The model that suits {@code features}. */
  private Model variant(Set<Feature> features) {
    Nest inlined = features.contains(Feature.PACKING) ? OperandInlining.apply(nest) : nest;
    Model base =
        inlined.equals(nest)
            ? model
            : solver.lasting(() -> checked(Model.of(inlined, solver.isl()).withSumsInPlace()));
    Model cut =
        features.contains(Feature.VECTOR_PARTS)
            ? solver.lasting(() -> checked(base.withVectorParts()))
            : base;
    Model expanded =
        features.contains(Feature.EXPANSION) ? solver.lasting(cut::withWorkArraysExpanded) : cut;
    return features.contains(Feature.COMMUTING)
        ? solver.lasting(() -> expanded.commuting(commuting))
        : expanded;
  }

  private Version generate(AffineSchedule affine, Schedule schedule, Plan plan) {
    if (plan.strategy().has(Feature.SMALL_KERNELS)
        && !KernelChange.isIn(schedule, affine.model())) {
      throw nothingToChange();
    }
    Version version =
        versions.computeIfAbsent(
            new CodeKey(
                affine.model(), schedule, plan.strategy().has(Feature.VECTORS), plan.floor()),
            key ->
                CodeGenerator.generate(
                    key.model(),
                    schedule,
                    key.vectors(),
                    key.floor(),
                    new ScheduleSummary(schedule).phrases()));
    if (version.changes().isEmpty()) {
      throw nothingToChange();
    }
    return version;
  }

  private Refusal nothingToChange() {
    return MissedReason.NOTHING_TO_CHANGE.at(
        nest.origin(), new Findings(asWritten).firstSerialLoop().map(why -> "; " + why).orElse(""));
  }

  @Override
  public void close() {
    solver.close();
  }
}
