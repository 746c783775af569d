package dev.afina.exec.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import dev.afina.exec.BadInput;
import dev.afina.exec.Budget;
import dev.afina.exec.Host;
import dev.afina.exec.Progress;
import dev.afina.exec.process.Shell;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.runner.BuildContext;
import dev.afina.exec.runner.LocalRunner;
import dev.afina.exec.runner.Processor;
import dev.afina.exec.runner.Program;
import dev.afina.exec.runner.Runner;
import dev.afina.exec.sandbox.Confinement;
import dev.afina.exec.sandbox.Level;
import dev.afina.exec.trial.Build;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.trial.Outcome;
import dev.afina.exec.trial.Output;
import dev.afina.exec.trial.Trial;
import dev.afina.exec.workload.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a Slurm job does: it builds and runs what it is asked to, and never opens the history. */
public final class Worker {
  private static final Duration AS_LONG_AS_THE_JOB = Duration.ofDays(365);
  private static final String CANCEL_STEPS =
      "squeue --noheader --steps --jobs=\"$SLURM_JOB_ID\" --format=%i | grep -E '[.][0-9]+$' |"
          + " xargs -r scancel --signal=KILL";
  private static final double CANCEL_SECONDS = 60;
  private static final int MOST_PACING_RUNS = 3;
  private static final double PACING_SECONDS = 3;

  /**
   * Slurm signals a job's processes one by one. After a failure the worker waits this long for its
   * own signal, so that a cancelled run is not reported as a crash.
   */
  private static final Duration OWN_SIGNAL = Duration.ofMillis(500);

  private final Runner runner;
  private final List<Run> runs;
  private final Path kept;
  private final Supervisor supervisor;
  private final boolean spansNodes;

  /** Builds the program that the submitter's target describes. */
  public interface Opener<T> {
    Program open(T target, BuildContext context) throws IOException;
  }

  private Worker(BuildContext context, Program program, Messages.JobSpec spec, Path folder)
      throws IOException {
    Optional<String> difference = Messages.Fingerprint.of(program).differenceFrom(spec.program());
    if (difference.isPresent()) {
      throw new BadInput(
          "sources-changed",
          "the sources are not as they were when the tuning began: "
              + difference.get()
              + " differs");
    }
    runner = new LocalRunner(context, program, spec.input(), folder.resolve(Messages.FILES_FOLDER));
    runs = program.workload().runs();
    supervisor = context.supervisor();
    spansNodes = spec.nodes() > 1;
    kept = Files.createTempDirectory(folder, "kept-");
  }

  /** Serves as {@code job} until it is cancelled, or the {@code folder} is gone. */
  public static <T> void serve(
      Path folder,
      String job,
      Map<String, String> environment,
      Progress progress,
      Class<T> targetType,
      Opener<T> opener)
      throws IOException, InterruptedException {
    Messages.JobSpec spec = specIn(folder);
    Mailbox mailbox = Mailbox.ofJob(folder, job);
    // Ranks on other nodes must see the build, and write their results beside the others.
    try (Supervisor supervisor =
        spec.nodes() > 1
            ? new Supervisor(folder)
            : Supervisor.inTemporaryFolder(spec.root(), environment)) {
      Worker worker;
      try {
        BuildContext context =
            new BuildContext(
                supervisor,
                spec.unconfined()
                    ? Confinement.unconfined(supervisor)
                    : spec.nodes() > 1
                        ? Confinement.acrossNodes(supervisor, environment)
                        : Confinement.best(supervisor, environment),
                Budget.startingNow(Optional.of(AS_LONG_AS_THE_JOB)),
                progress,
                environment,
                spec.out());
        T target = Mailbox.json().treeToValue(spec.target(), targetType);
        worker = new Worker(context, opener.open(target, context), spec, folder);
        mailbox.send(worker.handshake(spec));
      } catch (BadInput failure) {
        Thread.sleep(OWN_SIGNAL);
        mailbox.send(
            new Messages.Handshake(
                Host.current(),
                Processor.current(),
                Level.UNCONFINED,
                0,
                Messages.Fault.of(failure)));
        return;
      }
      while (true) {
        mailbox.send(worker.answer(mailbox.take(Messages.Task.class)));
      }
    }
  }

  private static Messages.JobSpec specIn(Path folder) throws IOException {
    JsonNode spec = Mailbox.json().readTree(folder.resolve(Messages.SPEC_FILE).toFile());
    if (spec.path("format").asInt() != Messages.FORMAT) {
      throw new BadInput("other-format", "another release of Afina submitted this job");
    }
    return Mailbox.json().treeToValue(spec, Messages.JobSpec.class);
  }

  private Messages.Handshake handshake(Messages.JobSpec spec) throws IOException {
    double seconds = spec.timesOriginal() ? bestOriginalSeconds() : 0;
    return new Messages.Handshake(runner.host(), runner.processor(), runner.level(), seconds, null);
  }

  /** A short run is repeated, since its first time says more of cold caches than of the node. */
  private double bestOriginalSeconds() throws IOException {
    Trial plain = new Trial(Configuration.ORIGINAL, AS_LONG_AS_THE_JOB.toSeconds(), false, false);
    DoubleSummaryStatistics seconds = new DoubleSummaryStatistics();
    while (seconds.getCount() < MOST_PACING_RUNS && seconds.getSum() < PACING_SECONDS) {
      seconds.accept(runner.run(plain).seconds());
    }
    return seconds.getMin();
  }

  private Messages.Answer answer(Messages.Task task) throws IOException, InterruptedException {
    long start = System.nanoTime();
    try {
      List<Build> builds = runner.build(task.builds(), task.buildSeconds());
      boolean made = builds.stream().allMatch(Build.Made.class::isInstance);
      Trial trial = task.trial();
      Outcome outcome = null;
      if (made && trial != null) {
        double left = task.seconds() - (System.nanoTime() - start) / 1e9;
        double limit = Math.min(trial.limitSeconds(), left);
        outcome =
            shared(
                runner.run(
                    new Trial(trial.configuration(), limit, trial.keepsOutput(), trial.sampled())));
      }
      if (spansNodes && outcome != null && !outcome.ending().succeeded()) {
        // Ranks on other nodes outlive a run that was stopped, and would slow the next.
        supervisor.runTool(
            Shell.running(CANCEL_STEPS), supervisor.scratch(), Map.of(), CANCEL_SECONDS);
      }
      if (!made || (outcome != null && hasFailed(outcome))) {
        Thread.sleep(OWN_SIGNAL);
      }
      return new Messages.Answer(
          builds.stream().map(Messages.Built::of).toList(),
          outcome,
          made && task.wantsExecutable() ? runner.executableOf(task.builds().getFirst()) : null,
          null);
    } catch (BadInput failure) {
      return new Messages.Answer(List.of(), null, null, Messages.Fault.of(failure));
    }
  }

  private boolean hasFailed(Outcome outcome) {
    return !outcome.ranOutOfTime()
        && IntStream.range(0, outcome.endings().size())
            .anyMatch(run -> outcome.endings().get(run).status() != runs.get(run).status());
  }

  /** The outcome with its files moved to where the submitter sees them. */
  private Outcome shared(Outcome outcome) throws IOException {
    Path folder = Files.createTempDirectory(kept, "");
    Map<String, String> moved = new HashMap<>();
    for (String file :
        Stream.of(
                outcome.outputs().stream().map(Output::file),
                outcome.logs().stream(),
                outcome.records().stream().flatMap(List::stream))
            .flatMap(Function.identity())
            .distinct()
            .toList()) {
      // Instruments tell their records apart by name.
      Path copy = folder.resolve(moved.size() + "/" + Path.of(file).getFileName());
      // An output that was not written stays missing.
      if (Files.exists(Path.of(file))) {
        Files.createDirectory(copy.resolveSibling(""));
        Files.move(Path.of(file), copy);
      }
      moved.put(file, copy.toString());
    }
    UnaryOperator<String> there = file -> moved.getOrDefault(file, file);
    return new Outcome(
        outcome.endings(),
        outcome.runSeconds(),
        outcome.usage(),
        outcome.errors(),
        outcome.outputs().stream()
            .map(each ->
                new Output(each.run(), each.name(), there.apply(each.file()), each.ignored()))
            .toList(),
        outcome.logs().stream().map(there).toList(),
        outcome.records().stream().map(ofRun -> ofRun.stream().map(there).toList()).toList(),
        outcome.profile(),
        outcome.services());
  }
}
