package dev.afina.exec.trial;

import dev.afina.exec.BadInput;
import dev.afina.exec.process.Command;
import dev.afina.exec.process.Completion;
import dev.afina.exec.process.Ending;
import dev.afina.exec.process.Shell;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.process.Usage;
import dev.afina.exec.sandbox.Site;
import dev.afina.exec.workload.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs trials on this machine. */
public final class LocalExecutor implements Executor {
  private final Supervisor supervisor;
  private final Site site;

  public LocalExecutor(Supervisor supervisor, Site site) {
    this.supervisor = supervisor;
    this.site = site;
  }

  @Override
  public Outcome run(Trial trial) throws IOException {
    site.restore(trial.files());
    for (Run run : trial.runs()) {
      for (String output : run.outputs()) {
        removeOld(directoryOf(run, trial).resolve(output), output);
      }
    }
    Path captured = supervisor.newFolder("output");
    List<List<String>> records = new ArrayList<>();
    List<Double> runSeconds = new ArrayList<>();
    List<Ending> endings = new ArrayList<>();
    List<Output> outputs = new ArrayList<>();
    double seconds = 0;
    Usage usage = Usage.NONE;
    String errors = "";
    for (Run run : trial.runs()) {
      Path folder = supervisor.newFolder("records");
      Command command =
          command(run, trial.within(trial.limitSeconds() - seconds), captured, folder);
      Completion completion = supervisor.run(command);
      endings.add(completion.ending());
      seconds += completion.seconds();
      usage = usage.then(completion.usage());
      runSeconds.add(completion.seconds());
      boolean decided = Files.deleteIfExists(folder.resolve(Trial.DECIDED_FILE));
      try (Stream<Path> left = Files.list(folder)) {
        records.add(left.map(Path::toString).toList());
      }
      if (!completion.ending().succeeded() || endings.stream().allMatch(Ending::succeeded)) {
        errors = site.inUsersTerms(completion.errors());
      }
      if (trial.keepsOutput()) {
        outputs.addAll(
            keep(run, command, trial.runs().size() > 1 ? " of run " + endings.size() : ""));
      }
      Files.deleteIfExists(command.output());
      Files.delete(command.errors());
      if (decided || !completion.ending().exited()) {
        break;
      }
    }
    return new Outcome(endings, runSeconds, usage, errors, outputs, records);
  }

  private static void removeOld(Path file, String name) throws IOException {
    if (Files.isDirectory(file)) {
      throw new BadInput("output-is-folder", "the output " + name + " is a folder; name its files");
    }
    Files.deleteIfExists(file);
  }

  private Command command(Run run, Trial trial, Path captured, Path records) {
    Path directory = directoryOf(run, trial);
    if (!Files.isDirectory(directory)) {
      throw new BadInput("missing-folder", "there is no folder " + run.directory() + " to run in");
    }
    Map<String, String> environment = new HashMap<>(run.environment());
    environment.putAll(trial.environment());
    environment.put(Trial.RECORDS_VARIABLE, records.toString());
    return new Command(
        Shell.running(run.command()),
        directory,
        environment,
        captured.resolve("stdout"),
        captured.resolve("stderr"),
        trial.limitSeconds());
  }

  private Path directoryOf(Run run, Trial trial) {
    return site.copyOf(Path.of(trial.root()).resolve(run.directory()));
  }

  private List<Output> keep(Run run, Command command, String suffix) throws IOException {
    Path folder = supervisor.newFolder("kept");
    Path printed = Files.move(command.output(), folder.resolve("stdout"));
    List<Output> kept = new ArrayList<>();
    kept.add(new Output("the standard output" + suffix, printed.toString(), run.ignored()));
    for (String name : run.outputs()) {
      Path written = command.directory().resolve(name);
      Path copy = folder.resolve(Integer.toString(kept.size()));
      if (Files.isRegularFile(written)) {
        Files.copy(written, copy);
      }
      kept.add(new Output(name + suffix, copy.toString(), run.ignored()));
    }
    return kept;
  }
}
