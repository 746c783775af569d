package dev.afina.cli;

import dev.afina.cli.terminal.TerminalProgress;
import dev.afina.exec.BadInput;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.runner.BuildContext;
import dev.afina.jit.jvm.JavaCommand;
import dev.afina.jit.jvm.JvmRunner;
import dev.afina.jit.learn.Example;
import dev.afina.jit.plan.Option;
import dev.afina.jit.plan.Plan;
import dev.afina.jit.train.Clock;
import dev.afina.jit.train.Labelling;
import dev.afina.jit.train.Labelling.Objective;
import dev.afina.jit.train.Labelling.Statistic;
import dev.afina.jit.train.Suite;
import dev.afina.jit.train.Trainer;
import dev.afina.jit.train.TrainingLog;
import dev.afina.tuner.history.HistoryFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "train",
    customSynopsis = {
      "afina jit train [OPTIONS] SUITE",
      "       afina jit train [OPTIONS] -- java ARGS"
    },
    description = {
      "Run programs under many plans, and label each method with those that suit it.",
      "SUITE is a TOML file of [[program]] tables, each with a `name` and a `command` as a list of"
          + " words. Runs and rows go into the history, and no run that is there is made again."
    },
    sortOptions = false,
    footerHeading = "%nExample:%n",
    footer = "  afina jit train suite.toml --plans 30 --objective run")
final class JitTrainCommand implements Action {
  @Parameters(hidden = true)
  private List<String> words = new ArrayList<>();

  @CommandLine.Option(
      names = "--plans",
      paramLabel = "N|all",
      description = "How many plans to draw (default: 20).")
  private String plans = "20";

  @CommandLine.Option(
      names = "--options",
      paramLabel = "OPTION",
      split = ",",
      description = "What plans are made of (default: all of ${COMPLETION-CANDIDATES}).")
  private @Nullable List<Option> options;

  @CommandLine.Option(names = "--seed", paramLabel = "N", description = "For drawing the plans.")
  private long seed;

  @CommandLine.Option(
      names = "--repeats",
      paramLabel = "N",
      description = "Runs of each plan (default: 1).")
  private int repeats = 1;

  @CommandLine.Option(
      names = "--clock",
      paramLabel = "CLOCK",
      description = "What times a method: samples (default), timers or sampler.")
  private Clock clock = Clock.SAMPLES;

  @CommandLine.Option(
      names = "--objective",
      paramLabel = "TIME",
      description = "What a plan must lower: run, or run-and-compile (default).")
  private Objective objective = Objective.RUN_AND_COMPILE;

  @CommandLine.Option(
      names = "--statistic",
      paramLabel = "NAME",
      description = "Of a method's times: mean, or median (default).")
  private Statistic statistic = Statistic.MEDIAN;

  @CommandLine.Option(
      names = "--threshold",
      paramLabel = "PERCENT",
      description = "What a plan must gain to be a label (default: 1).")
  private double threshold = 1;

  @CommandLine.Option(
      names = "--name",
      paramLabel = "NAME",
      description = "Of the program after -- (default: its main class or jar).")
  private @Nullable String name;

  @Mixin private TrialOptions trials = new TrialOptions();

  @Override
  public ExitStatus run(Invocation invocation) throws IOException, InterruptedException {
    List<Plan> chosen = plans();
    Map<Optional<String>, JavaCommand> programs = programs(invocation);
    try (TerminalProgress progress = invocation.terminal().progress();
        Supervisor supervisor = invocation.supervisor();
        HistoryFile history = invocation.history()) {
      BuildContext context = trials.sandbox().context(invocation, supervisor, progress);
      Path input =
          JavaCommand.startsJava(words)
              ? new StandardInput(invocation.input()).capture(context)
              : dev.afina.exec.process.Command.NO_INPUT;
      Labelling labelling = new Labelling(objective, statistic, threshold / 100);
      Trainer trainer =
          new Trainer(
              chosen,
              repeats,
              clock,
              labelling,
              Installation.agent(),
              TrainingLog.in(history),
              progress);
      for (Map.Entry<Optional<String>, JavaCommand> program : programs.entrySet()) {
        List<Example> rows =
            trainer.train(
                program.getKey(),
                program.getValue(),
                JvmRunner.of(context, program.getValue().workload(trials.status()), input));
        invocation
            .terminal()
            .result(
                "%s: %d rows for %d methods, from %d plans"
                    .formatted(
                        rows.getFirst().program(),
                        rows.size(),
                        Example.byMethod(rows).size(),
                        chosen.size() + 1));
      }
    }
    return ExitStatus.DONE;
  }

  private List<Plan> plans() {
    if (!plans.matches("all|[1-9]\\d{0,5}")) {
      throw new BadInput("usage", "--plans takes a positive number or `all`, not `" + plans + "`");
    }
    if (repeats < 1 || repeats > Short.MAX_VALUE) {
      throw new BadInput("usage", "--repeats must be from 1 to " + Short.MAX_VALUE);
    }
    if (!(threshold >= 0 && threshold < 100)) {
      throw new BadInput("usage", "--threshold must be at least 0 and below 100");
    }
    return Trainer.randomPlans(
        options == null ? EnumSet.allOf(Option.class) : Set.copyOf(options),
        plans.equals("all") ? Integer.MAX_VALUE : Integer.parseInt(plans),
        seed);
  }

  private Map<Optional<String>, JavaCommand> programs(Invocation invocation) throws IOException {
    if (JavaCommand.startsJava(words)) {
      return Map.of(Optional.ofNullable(name), new JavaCommand(words, invocation.directory()));
    }
    if (words.size() != 1 || name != null) {
      throw new BadInput("usage", "give one SUITE, or else -- java ARGS, with which --name goes");
    }
    Map<Optional<String>, JavaCommand> programs = new LinkedHashMap<>();
    Suite.read(invocation.directory().resolve(words.getFirst()))
        .programs()
        .forEach((program, command) -> programs.put(Optional.of(program), command));
    return programs;
  }
}
