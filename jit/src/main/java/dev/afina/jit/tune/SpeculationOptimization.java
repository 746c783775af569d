package dev.afina.jit.tune;

import dev.afina.exec.runner.Program;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.workload.Run;
import dev.afina.jit.archive.Archiver;
import dev.afina.jit.jvm.ArgumentFile;
import dev.afina.jit.jvm.Jvm;
import dev.afina.jit.jvm.JvmRunner;
import dev.afina.jit.profile.AgentJar;
import dev.afina.jit.search.FlagSpace;
import dev.afina.tuner.Candidate;
import dev.afina.tuner.Delivery;
import dev.afina.tuner.NoWinner;
import dev.afina.tuner.Optimization;
import dev.afina.tuner.RaceSearch;
import dev.afina.tuner.Search;
import dev.afina.tuner.SearchContext;
import dev.afina.tuner.history.History;
import dev.afina.tuner.result.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * Tries the agent that optimizes loops in the running JVM. It gains much on a few programs, and
 * nothing on the rest.
 */
public record SpeculationOptimization(Supplier<AgentJar> agent) implements Optimization {
  /** An agent rules out an archive of classes, which often gains this much. */
  private static final RaceSearch.Rule LARGE_GAIN = new RaceSearch.Rule(1.2, 3);

  private static final int LEARNING_RUNS = 3;
  private static final double LEARNING_SECONDS = 1.5;
  private static final int LEARNING_LIMIT_RUNS = 3;

  /** The agent keeps its winners in {@code memory}, as it will in the user's own runs. */
  private record WithAgent(List<String> flags, Path memory) implements Candidate {
    @Override
    public String description() {
      return "speculation on loops";
    }

    @Override
    public Configuration applyTo(Configuration base) {
      return base.withOwnFolder(memory).withOptions(flags);
    }
  }

  @Override
  public String name() {
    return "speculation";
  }

  /** The two optimizations of a JVM share the usual 25 runs. */
  @Override
  public double usualSeconds(double runSeconds, double buildSeconds) {
    return 12.5 * runSeconds;
  }

  @Override
  public Stage stage() {
    return Stage.LAUNCH;
  }

  @Override
  public boolean appliesTo(Program program) {
    return program.workload().runs().stream().allMatch(Run::startsJava);
  }

  /** It has one candidate, and most often leaves nearly all of this to the next search. */
  @Override
  public double budgetWeight() {
    return 0.9;
  }

  @Override
  public Optional<Pattern> alarm() {
    return Optional.of(JvmOptimization.JVM_MESSAGE);
  }

  @Override
  public Optional<Delivery> delivery() {
    return Optional.of(ArgumentFile.TUNED);
  }

  @Override
  public Search<?> open(SearchContext context) throws IOException {
    Jvm jvm =
        new JvmRunner(context.evaluator(), context.base()).inspect(context.planner().remaining());
    // The user's own agent would not see the loops that run in new code.
    if (!FlagSpace.hasUsualTiers(jvm) || !Archiver.isOpen(jvm, context.program().workload())) {
      throw new NoWinner(Verdict.NOTHING_TO_TRY, "your own flags rule out an agent");
    }
    context.baseSeconds();
    context.progress().step("trying speculation");
    Path memory =
        History.folder(context.build().environment()).toAbsolutePath().resolve("speculation");
    WithAgent candidate = new WithAgent(List.of(agent.get().option("mode=speculate")), memory);
    // The agent computes its versions beside its first runs, and later ones start from its winners.
    double end = context.planner().now() + LEARNING_SECONDS;
    for (int run = 0; run < LEARNING_RUNS && context.planner().now() < end; run++) {
      context
          .evaluator()
          .time(
              candidate.applyTo(context.base()),
              Math.min(
                  LEARNING_LIMIT_RUNS * context.baseSeconds() + 1, context.planner().remaining()));
    }
    return RaceSearch.of(context, LARGE_GAIN, List.of(candidate));
  }
}
