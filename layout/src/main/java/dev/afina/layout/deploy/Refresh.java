package dev.afina.layout.deploy;

import dev.afina.exec.BadInput;
import dev.afina.exec.Progress;
import dev.afina.exec.process.Command;
import dev.afina.exec.runner.BuildContext;
import dev.afina.exec.runner.CommandProgram;
import dev.afina.exec.runner.LocalRunner;
import dev.afina.exec.runner.Runner;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.workload.Workload;
import dev.afina.layout.bolt.Bolt;
import dev.afina.layout.bolt.NativeCommand;
import dev.afina.layout.bolt.ProfileImporter;
import dev.afina.layout.store.ProfileStore;
import dev.afina.layout.store.Recording;
import dev.afina.tuner.Evaluator;
import dev.afina.tuner.OutputVerifier;
import dev.afina.tuner.ReplacementCheck;
import dev.afina.tuner.history.HistoryFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * Folds a deployment's new profiles into the history, and swaps in a new layout if it passes the
 * check.
 */
public record Refresh(Deployment deployment, Bolt bolt, HistoryFile history, Progress progress) {

  /** Returns how many runs it has added. */
  public int importRuns() throws IOException {
    int added = 0;
    for (ProfileSpool.FinishedRun run : new ProfileSpool(deployment.profiles()).finished()) {
      String label = "deployed, at " + run.start();
      if (run.profiles().isEmpty()) {
        progress.note(
            "the run " + label + " left no profile, since it was killed or ended by _exit");
      } else {
        try {
          profileStore()
              .add(
                  new Recording(
                      label,
                      OptionalDouble.of(run.seconds()),
                      new ProfileImporter(bolt).ofRun(run.profiles())));
          added++;
        } catch (BadInput failure) {
          if (!failure.id().endsWith("-profile")) {
            throw failure;
          }
          progress.note("one run is passed over: " + failure.getMessage());
        }
      }
      run.delete();
    }
    return added;
  }

  public ProfileStore profileStore() throws IOException {
    return new ProfileStore(history, Path.of(deployment.settings().program()), bolt.program()::has);
  }

  /** Returns why {@code layout} was not swapped in. */
  public Optional<String> offer(Path layout, NativeCommand check, int status, BuildContext context)
      throws IOException {
    progress.step("checking the new layout: " + check.label());
    Workload workload = check.workload(deployment.original(), status);
    Runner runner =
        new LocalRunner(
            context, new CommandProgram(context, workload), check.input().orElse(Command.NO_INPUT));
    Evaluator evaluator = new Evaluator(runner, workload, context.budget());
    Optional<String> rejection =
        new ReplacementCheck(
                evaluator,
                new OutputVerifier(evaluator, progress, true, List.of(NativeCommand.ALARM)))
            .whyNot(
                Configuration.ORIGINAL.withExecutable(deployment.current().toRealPath()),
                Configuration.ORIGINAL.withExecutable(layout));
    if (rejection.isEmpty()) {
      deployment.swapIn(layout);
    }
    return rejection;
  }
}
