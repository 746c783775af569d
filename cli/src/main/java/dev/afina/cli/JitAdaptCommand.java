package dev.afina.cli;

import dev.afina.exec.process.Supervisor;
import dev.afina.jit.jvm.JavaCommand;
import dev.afina.jit.online.Adaptation;
import dev.afina.jit.online.Policy;
import dev.afina.jit.online.Server;
import dev.afina.jit.online.TrialStore;
import dev.afina.jit.train.TrainingLog;
import dev.afina.tuner.history.HistoryFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "adapt",
    customSynopsis = "afina jit adapt [OPTIONS] -- java ARGS",
    description = {
      "Run a program once, and try other plans on its hot methods as it goes.",
      "Its input, output and exit status pass through. What is learned goes into the history, and"
          + " the next run goes on from there."
    },
    sortOptions = false,
    footerHeading = "%nExample:%n",
    footer = "  afina jit adapt --verbose -- java -jar server.jar")
final class JitAdaptCommand implements Action {
  @Parameters(hidden = true)
  private List<String> words = new ArrayList<>();

  @Option(
      names = "--policy",
      paramLabel = "NAME",
      description = "bandit, active, both (default) or model.")
  private Policy policy = Policy.BOTH;

  @Option(names = "--verbose", description = "Tell of each trial as it begins, on stderr.")
  private boolean verbose;

  @Mixin private ModelOption model = new ModelOption();

  @Override
  public ExitStatus run(Invocation invocation) throws IOException, InterruptedException {
    Adaptation adaptation =
        new Adaptation(
            new JavaCommand(words, invocation.directory()),
            Installation.agent(),
            invocation.environment());
    Consumer<String> notes =
        verbose ? note -> invocation.terminal().remark("afina: " + note) : _ -> {};
    try (Supervisor supervisor = invocation.supervisor();
        HistoryFile history = invocation.history()) {
      Path socket = supervisor.scratch().resolve("jit.sock");
      TrialStore trials = new TrialStore(TrainingLog.in(history));
      try (Server server = new Server(socket, policy, model.read(invocation), trials, notes)) {
        int status = adaptation.run(server, socket);
        invocation
            .terminal()
            .remark(
                "afina: %d trials of plans went into the history".formatted(trials.trialCount()));
        return new ExitStatus(status);
      }
    }
  }
}
