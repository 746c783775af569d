package dev.afina.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.afina.cli.report.Report;
import dev.afina.cli.terminal.TerminalProgress;
import dev.afina.exec.BadInput;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.runner.BuildContext;
import dev.afina.jit.evaluate.Evaluation;
import dev.afina.jit.evaluate.Figures;
import dev.afina.jit.evaluate.Score;
import dev.afina.jit.evaluate.ScoreTable;
import dev.afina.jit.jvm.JavaCommand;
import dev.afina.jit.jvm.JvmRunner;
import dev.afina.jit.learn.Example;
import dev.afina.jit.train.Suite;
import dev.afina.jit.train.TrainingLog;
import dev.afina.tuner.history.HistoryFile;
import dev.afina.tuner.out.OutFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "evaluate",
    description = {
      "Leave each program out of training in turn, and measure the plans predicted for it.",
      "The SUITE must have been trained on. The tables go to stdout, and with plots into DIR."
    },
    sortOptions = false,
    footerHeading = "%nExample:%n",
    footer = "  afina jit evaluate suite.toml --learner knn --runs 10")
final class JitEvaluateCommand implements Action {
  private static final Path TABLES = Path.of("evaluation.md");

  @Parameters(paramLabel = "SUITE", description = "As for `afina jit train`.")
  private Path suite = Path.of("");

  @Mixin private LearnerOptions learner = new LearnerOptions();

  @Option(
      names = "--runs",
      paramLabel = "N",
      description = "Runs of each contender; 0 finds the accuracy alone (default: 5).")
  private int runs = 5;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description =
          "Where to leave evaluation.md, evaluation.json and report.html (default: afina-out).")
  private Path out = OutFolder.USUAL;

  @Mixin private TrialOptions trials = new TrialOptions();

  @Override
  public ExitStatus run(Invocation invocation) throws IOException {
    Map<String, JavaCommand> programs =
        Suite.read(invocation.directory().resolve(suite)).programs();
    if (runs < 0 || runs == 1) {
      throw new BadInput("usage", "--runs must be 0, or at least 2 for an interval");
    }
    if (programs.size() < 2) {
      throw new BadInput("usage", "to leave one program out, the suite needs at least two");
    }
    List<Path> names = List.of(TABLES, Report.EVALUATION, OutFolder.REPORT);
    try (OutFolder folder = OutFolder.lock(invocation.directory().resolve(out), names)) {
      store(scores(programs, invocation), folder, invocation);
    }
    return ExitStatus.DONE;
  }

  private List<Score> scores(Map<String, JavaCommand> programs, Invocation invocation)
      throws IOException {
    List<Score> scores = new ArrayList<>();
    try (TerminalProgress progress = invocation.terminal().progress();
        Supervisor supervisor = invocation.supervisor();
        HistoryFile history = invocation.history()) {
      List<Example> rows = TrainingLog.in(history).examplesOf(programs.keySet());
      BuildContext context = trials.sandbox().context(invocation, supervisor, progress);
      Evaluation evaluation = new Evaluation(learner.learner(), rows, runs, progress);
      for (Map.Entry<String, JavaCommand> program : programs.entrySet()) {
        scores.add(
            evaluation.score(
                program.getKey(),
                JvmRunner.of(
                    context,
                    program.getValue().workload(trials.status()),
                    dev.afina.exec.process.Command.NO_INPUT)));
      }
    }
    return scores;
  }

  private void store(List<Score> scores, OutFolder folder, Invocation invocation)
      throws IOException {
    String tables =
        "Learner: %s\n\n%s"
            .formatted(learner.learner(), String.join("\n", new ScoreTable(scores).lines()));
    invocation.terminal().result(tables);
    folder.store(TABLES, (tables + "\n").getBytes(UTF_8));
    folder.store(
        Report.EVALUATION,
        new ObjectMapper()
            .writerWithDefaultPrettyPrinter()
            .writeValueAsBytes(Figures.of(learner.learner().toString(), scores)));
    folder.markIfStale();
    new Report(folder).write();
    OutOption.showWarnings(folder, invocation);
  }
}
