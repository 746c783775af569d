package dev.afina.cli;

import dev.afina.cli.terminal.TerminalProgress;
import dev.afina.jit.online.Policy;
import dev.afina.jit.online.Server;
import dev.afina.jit.online.TrialStore;
import dev.afina.jit.train.TrainingLog;
import dev.afina.tuner.history.History;
import dev.afina.tuner.history.HistoryFile;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "serve",
    description = {
      "Tell the agents of running JVMs how to compile their hot methods, until it is stopped.",
      "It prints the option that connects a JVM. Only you can reach its socket."
    },
    sortOptions = false,
    footerHeading = "%nExample:%n",
    footer = "  afina jit serve --socket jit.sock --policy bandit")
final class JitServeCommand implements Action {
  @Option(
      names = "--socket",
      paramLabel = "FILE",
      description = "Where to listen (default: jit.sock beside the history).")
  private @Nullable Path socket;

  @Option(
      names = "--policy",
      paramLabel = "NAME",
      description = "model (default), bandit, active or both.")
  private Policy policy = Policy.MODEL;

  @Mixin private ModelOption model = new ModelOption();

  @Override
  public ExitStatus run(Invocation invocation) throws IOException {
    Path place =
        invocation
            .directory()
            .resolve(
                socket == null
                    ? History.folder(invocation.environment()).resolve("jit.sock")
                    : socket);
    try (TerminalProgress progress = invocation.terminal().progress();
        HistoryFile history = invocation.history();
        Server server =
            new Server(
                place,
                policy,
                model.read(invocation),
                new TrialStore(TrainingLog.in(history)),
                progress::note)) {
      place.toFile().deleteOnExit();
      invocation.terminal().result(Installation.agent().option("mode=ml", "socket=" + place));
      progress.note("listening; give java the option above, in quotes, and stop this with Ctrl-C");
      server.serve();
    }
    return ExitStatus.DONE;
  }
}
