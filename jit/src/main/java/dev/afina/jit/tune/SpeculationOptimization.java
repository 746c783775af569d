package dev.afina.jit.tune;

import dev.afina.exec.runner.Program;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.workload.Run;
import dev.afina.jit.archive.Archiver;
import dev.afina.jit.jvm.Archive;
import dev.afina.jit.jvm.ArgumentFile;
import dev.afina.jit.jvm.Jvm;
import dev.afina.jit.jvm.JvmRunner;
import dev.afina.jit.profile.AgentJar;
import dev.afina.jit.search.Choice;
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
import java.util.stream.Stream;

/**
 * Tries the agent that optimizes loops in the running JVM. It gains much on a few programs, and
 * nothing on the rest.
 */
public record SpeculationOptimization(Supplier<AgentJar> agent) implements Optimization {
  /** The agent, with the base's options but for those that it cannot work with. */
  private record WithAgent(String option, Path memory, boolean displaces) implements Candidate {
    @Override
    public String description() {
      return "speculation on loops"
          + (displaces ? ", with C2 and without an archive of classes" : "");
    }

    @Override
    public List<String> flags() {
      return List.of(option);
    }

    @Override
    public Configuration applyTo(Configuration base) {
      return base.withOwnFolder(memory)
          .withOptions(
              Stream.concat(
                      base.launch().options().stream().filter(kept -> !excludesAgent(kept)),
                      Stream.of(option))
                  .toList());
    }
  }

  @Override
  public String name() {
    return "speculation";
  }

  @Override
  public Stage stage() {
    return Stage.LAUNCH;
  }

  @Override
  public boolean appliesTo(Program program) {
    return program.workload().runs().stream().allMatch(Run::startsJava);
  }

  /** It has one candidate. */
  @Override
  public double budgetWeight() {
    return 0.2;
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
    Jvm jvm = new JvmRunner(context.evaluator()).inspect(context.planner().remaining());
    // The user's own agent would not see the loops that run in new code.
    if (!FlagSpace.hasUsualTiers(jvm) || !Archiver.isOpen(jvm, context.program().workload())) {
      throw new NoWinner(Verdict.NOTHING_TO_TRY, "your own flags rule out an agent");
    }
    WithAgent candidate =
        new WithAgent(
            agent.get().option("mode=speculate"),
            History.folder(context.build().environment()).toAbsolutePath().resolve("speculation"),
            context.base().launch().options().stream()
                .anyMatch(SpeculationOptimization::excludesAgent));
    return RaceSearch.of(context, RaceSearch.Rule.CLEAR_GAIN, List.of(candidate));
  }

  private static boolean excludesAgent(String option) {
    return Archive.isOption(option) || option.equals(Choice.C1_ONLY);
  }
}
