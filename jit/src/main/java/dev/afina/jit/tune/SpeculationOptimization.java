package dev.afina.jit.tune;

import dev.afina.bytecode.protocol.ShippedWinners;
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
  /** An agent rules out the AOT cache, which often gains this much more than a CDS archive. */
  private static final RaceSearch.Rule LARGE_GAIN = new RaceSearch.Rule(1.2, 3);

  private static final int LEARNING_RUNS = 4;

  /** Of its time, before the last learning run begins. */
  private static final double LEARNING_SHARE = 0.35;

  private static final int LEARNING_LIMIT_RUNS = 3;
  private static final double SCHEDULING_SECONDS = 10;

  private record WithWinners(Path jar) implements Candidate {
    @Override
    public List<String> flags() {
      return List.of("-javaagent:" + jar);
    }

    @Override
    public String description() {
      return "speculation on loops";
    }

    @Override
    public Configuration applyTo(Configuration base) {
      return base.withOptions(flags());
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
    if (context.build().out().toString().contains("=")) {
      throw new NoWinner(
          Verdict.NOTHING_TO_TRY, "the JVM cannot load an agent from a path with = in it");
    }
    WinnersJar winners = new WinnersJar(agent.get(), context.runner().newFolder("learnt"));
    learn(winners, context);
    if (winners.marked(ShippedWinners.WON).isEmpty()) {
      throw new NoWinner(Verdict.NO_GAIN, "no hot loop has a faster version");
    }
    WithWinners candidate =
        new WithWinners(
            winners.writeInto(context.runner().newFolder("agent"), context.runner().cores()));
    return RaceSearch.of(context, LARGE_GAIN, List.of(candidate));
  }

  /** Each run starts from the winners of the one before, until no race is open. */
  private void learn(WinnersJar winners, SearchContext context) throws IOException {
    String option =
        agent
            .get()
            .option(
                "mode=speculate",
                "threads=" + context.runner().cores(),
                "learn=" + winners.learnt());
    double end = context.planner().now() + LEARNING_SHARE * context.planner().remaining();
    int runs = 0;
    do {
      context
          .evaluator()
          .time(
              context.base().withOptions(List.of(option)),
              Math.min(
                  LEARNING_LIMIT_RUNS * context.baseSeconds() + SCHEDULING_SECONDS,
                  context.planner().remaining()));
    } while (++runs < LEARNING_RUNS
        && context.planner().now() < end
        && !winners.marked(ShippedWinners.OPEN).isEmpty());
  }
}
