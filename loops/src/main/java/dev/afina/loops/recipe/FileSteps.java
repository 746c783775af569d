package dev.afina.loops.recipe;

import dev.afina.build.Source;
import dev.afina.exec.recipe.Recipe;
import dev.afina.frontend.Directives;
import dev.afina.frontend.FrontEnd;
import dev.afina.frontend.InternalErrors;
import dev.afina.frontend.LineFilter;
import dev.afina.frontend.Site;
import dev.afina.frontend.text.Edit;
import dev.afina.ir.Expr;
import dev.afina.ir.Nest;
import dev.afina.ir.Origin;
import dev.afina.ir.Reason;
import dev.afina.ir.Refusal;
import dev.afina.ir.Surroundings;
import dev.afina.ir.Version;
import dev.afina.loops.UnfusedArithmetic;
import dev.afina.polyhedral.LaneOptimizer;
import dev.afina.polyhedral.Optimizer;
import dev.afina.polyhedral.Plan;
import dev.afina.polyhedral.schedule.Strategy;
import dev.afina.transform.program.LiveSections;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The steps of a recipe for one file, on their way to its new text. */
final class FileSteps {
  private static final Duration SOLVER_LIMIT = Duration.ofSeconds(60);

  private final Source source;
  private final AddressBook book;
  private final List<Located> located = new ArrayList<>();
  private final Queue<StaleStep> stale = new ConcurrentLinkedQueue<>();

  /** A step, and the nest that it is for today. */
  record Located(StepPlan step, AddressBook.Found found) {}

  /** The same, with the code that has been proved. */
  record Proved(Located located, Version version) {}

  /** Reads {@code source}, and finds the nest of each step. */
  FileSteps(Source source, FrontEnd frontEnd, List<Recipe.Step> steps) throws IOException {
    this.source = source;
    book =
        new AddressBook(
            source.path(), frontEnd.read(source.file(), source.compilation(), LineFilter.NO_LOOPS));
    // One nest may have two steps, if the first needs the whole program.
    Map<Address, AddressBook.Found> known = new HashMap<>();
    for (Recipe.Step step : steps) {
      attempt(
              step,
              () -> {
                Set<Origin> taken =
                    known.values().stream()
                        .map(found -> found.site().origin())
                        .collect(Collectors.toSet());
                return new Located(
                    new StepPlan(step),
                    known.computeIfAbsent(Address.of(step), address -> book.find(address, taken)));
              })
          .ifPresent(located::add);
    }
  }

  Source source() {
    return source;
  }

  AddressBook book() {
    return book;
  }

  List<Located> located() {
    return List.copyOf(located);
  }

  List<StaleStep> stale() {
    return stale.stream().sorted(Comparator.comparingInt(each -> each.place().line())).toList();
  }

  /** Empty if {@code work} refuses, which makes the step stale. */
  <T> Optional<T> attempt(Recipe.Step step, Supplier<T> work) {
    try {
      return Optional.of(
          InternalErrors.contained(new Origin(source.file().path().toString(), 1, 1), work));
    } catch (Refusal refusal) {
      Origin origin = refusal.reason().origin();
      boolean isOwn = origin.line() > 0 && origin.file().equals(source.file().path().toString());
      stale.add(
          isOwn
              ? new StaleStep(
                  step,
                  new Origin(step.file(), origin.line(), origin.column()),
                  refusal.reason().message())
              : StaleStep.of(
                  step,
                  (origin.line() > 0 ? "at " + origin + ", " : "") + refusal.reason().message()));
      return Optional.empty();
    }
  }

  /**
   * Any thread may call this.
   *
   * @param premises what the guard is to test before all else
   */
  Optional<Proved> prove(Located each, LiveSections live, Supplier<List<Expr>> premises) {
    return attempt(
        each.step().step(),
        () -> {
          Nest nest = assuming(each.found().site().nest(), premises.get());
          Plan tuned = each.step().plan();
          Plan plan = source.directives() == Directives.OPEN_MP ? tuned : tuned.serial();
          if (plan.needsWholeProgram() && live.equals(LiveSections.UNKNOWN)) {
            throw refusal(nest, "the program may now read the stores that it drops");
          }
          try (Optimizer optimizer = optimizerFor(nest, each.step(), live)) {
            Version version = optimizer.version(plan);
            if (plan.equals(tuned) && !each.step().isDoneBy(version, nest)) {
              throw refusal(
                  nest,
                  "it was to have %s, and now can only have %s"
                      .formatted(
                          quoted(each.step().step().remark()),
                          quoted(String.join("; ", version.changes()))));
            }
            return new Proved(each, version);
          }
        });
  }

  private static String quoted(String changes) {
    return '"' + changes + '"';
  }

  static Refusal refusal(Nest nest, String why) {
    return new Refusal(new Reason(nest.origin(), StaleStep.ID, why));
  }

  private static Nest assuming(Nest nest, List<Expr> premises) {
    Surroundings around = nest.surroundings();
    return new Nest(
        nest.loops(),
        nest.overlaps(),
        nest.liveAfter(),
        new Surroundings(
            around.takenNames(),
            around.threadsAllowed(),
            around.shortCircuits(),
            around.retestsBounds(),
            Stream.concat(premises.stream(), around.premises().stream()).toList(),
            around.deadArrays()));
  }

  private static Optimizer optimizerFor(Nest nest, StepPlan step, LiveSections live) {
    Strategy strategy = step.plan().strategy();
    if (!strategy.has(Strategy.Feature.LANES)) {
      return step.reassociates()
          ? Optimizer.reassociating(nest, SOLVER_LIMIT)
          : Optimizer.of(nest, SOLVER_LIMIT);
    }
    return strategy.tiles().outer() > 0
        ? LaneOptimizer.byRows(nest, SOLVER_LIMIT, live)
        : new LaneOptimizer(nest, SOLVER_LIMIT, live);
  }

  /** The edit of each of {@code proved} whose lines no earlier one has taken. */
  Map<Proved, Edit> edits(List<Proved> proved) {
    Map<Proved, Edit> edits = new LinkedHashMap<>();
    for (Proved each : proved) {
      Site.Read site = each.located().found().site();
      if (edits.keySet().stream()
          .noneMatch(other -> other.located().found().site().origin().equals(site.origin()))) {
        attempt(
                each.located().step().step(),
                () -> {
                  Edit edit = site.writer().tuned(each.version(), source.directives());
                  if (edits.values().stream().anyMatch(edit::overlaps)) {
                    throw refusal(site.nest(), "another step now takes its lines");
                  }
                  return edit;
                })
            .ifPresent(edit -> edits.put(each, edit));
      }
    }
    return edits;
  }

  /**
   * The file after the {@code edits} of its steps and some {@code others}, with the author's line
   * numbers.
   */
  String text(Map<Proved, Edit> edits, List<Edit> others) {
    String text =
        source.file().edited(Stream.concat(others.stream(), edits.values().stream()).toList());
    boolean isUnfused = edits.keySet().stream().anyMatch(each -> each.located().step().isUnfused());
    return LineDirectives.added(source, isUnfused ? UnfusedArithmetic.in(source, text) : text);
  }
}
