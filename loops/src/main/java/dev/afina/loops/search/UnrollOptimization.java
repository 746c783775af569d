package dev.afina.loops.search;

import dev.afina.build.SourceProgram;
import dev.afina.exec.runner.Program;
import dev.afina.exec.trial.Configuration;
import dev.afina.frontend.Site;
import dev.afina.ir.Origin;
import dev.afina.ir.Refusal;
import dev.afina.refactor.source.Refactored;
import dev.afina.tuner.Candidate;
import dev.afina.tuner.CheckFailure;
import dev.afina.tuner.NoWinner;
import dev.afina.tuner.Optimization;
import dev.afina.tuner.RaceSearch;
import dev.afina.tuner.Search;
import dev.afina.tuner.SearchContext;
import dev.afina.tuner.StrictCheck;
import dev.afina.tuner.Tuning;
import dev.afina.tuner.result.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Races the factors of one refactoring of one loop, for {@code --factor auto}. It serves one
 * tuning.
 */
public final class UnrollOptimization implements Optimization {
  private final Path file;
  private final int line;
  private final List<Factor> factors;
  private final LoopOptions options;
  private Optional<Origin> origin = Optional.empty();
  private Optional<RaceSearch<FactorCandidate>> race = Optional.empty();

  /**
   * The program with one factor applied.
   *
   * @param probed the same loop, inside a probe if it can have one
   */
  private record FactorCandidate(
      Factor factor,
      String summary,
      Map<Path, String> sources,
      ChosenLoop probed,
      NestProbes probes)
      implements Candidate {
    @Override
    public String description() {
      return "factor " + factor.label();
    }

    @Override
    public Configuration applyTo(Configuration base) {
      return base.withSources(sources);
    }

    @Override
    public StrictCheck strictCheck(Configuration base) throws CheckFailure {
      try {
        return probes.check(
            withProbe(probed.edited(List.of()), probes),
            withProbe(probed.refactored(factor), probes),
            false);
      } catch (Refusal refusal) {
        throw new CheckFailure("it cannot be probed: " + refusal.reason().message());
      }
    }
  }

  /** For the loop that starts at {@code line} of {@code file}. */
  public UnrollOptimization(Path file, int line, List<Factor> factors, LoopOptions options) {
    this.file = file;
    this.line = line;
    this.factors = List.copyOf(factors);
    this.options = options;
  }

  @Override
  public String name() {
    return "unroll";
  }

  @Override
  public Stage stage() {
    return Stage.SOURCE;
  }

  @Override
  public boolean appliesTo(Program program) {
    return program instanceof SourceProgram;
  }

  /** If no factor is legal, it throws the first {@link Refusal}. */
  @Override
  public Search<?> open(SearchContext context) throws IOException {
    LoopContext loops = LoopContext.of(context, options);
    loops.progress().step("proving each factor legal");
    ChosenLoop loop = ChosenLoop.find(loops.program(), file, line);
    origin = Optional.of(loop.site().origin());
    Map<Factor, Refactored> legal = loop.legal(factors, loops.planner());
    ProbeProfile profile =
        ProbeProfile.take(
            loops,
            loop.site() instanceof Site.Read read
                ? List.of(new ProbedNest(0, loop.source(), read))
                : List.of());
    Optional<ProbedNest> nest = profile.nests().stream().findFirst();
    if (nest.isPresent() && profile.run().of(nest.get()).calls() == 0) {
      throw new NoWinner(Verdict.NOTHING_TO_TRY, "the workload never runs this loop");
    }
    if (loop.unit().usesOpenMp()) {
      context.evaluator().noteOriginalOpenMp();
    }
    ChosenLoop probed =
        nest.isPresent() ? loop.inside(nest.get(), loops.planner().solverLimit()) : loop;
    NestProbes probes = new NestProbes(loops, profile.nests());
    List<FactorCandidate> candidates = new ArrayList<>();
    legal.forEach((factor, refactored) ->
        candidates.add(
            new FactorCandidate(
                factor, refactored.summary(), loop.edited(refactored.edits()), probed, probes)));
    race = Optional.of(RaceSearch.of(context, RaceSearch.Rule.CLEAR_GAIN, candidates));
    return race.get();
  }

  private static Configuration withProbe(Map<Path, String> sources, NestProbes probes) {
    return Configuration.ORIGINAL
        .withSources(sources)
        .withEnvironment(ProbeRecord.roomFor(probes.nests()));
  }

  /** Where the loop starts, once a search has been opened. */
  public Origin loop() {
    return origin.orElseThrow();
  }

  /**
   * One row of the race. {@code summary} is what the refactoring says that it did, if it has won.
   */
  public record Row(String label, RaceSearch.Standing standing, Optional<String> summary) {}

  /** The original first, and then each factor that was timed, smallest first. */
  public List<Row> rows(Tuning tuning) {
    List<Row> rows = new ArrayList<>();
    race.ifPresent(it -> {
      rows.add(new Row("original", it.standing(Optional.empty()), Optional.empty()));
      for (FactorCandidate candidate :
          it.ranking().stream()
              .sorted(Comparator.comparing(FactorCandidate::factor, Factor.ORDER))
              .toList()) {
        boolean won =
            tuning.whole().won() && it.leader().orElseThrow().candidate().equals(candidate);
        rows.add(
            new Row(
                candidate.factor().label(),
                it.standing(Optional.of(candidate)),
                Optional.of(candidate.summary()).filter(_ -> won)));
      }
    });
    return rows;
  }
}
