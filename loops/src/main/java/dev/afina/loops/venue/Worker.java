package dev.afina.loops.venue;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.afina.build.Build;
import dev.afina.build.FileProgram;
import dev.afina.build.FileSet;
import dev.afina.build.Program;
import dev.afina.build.ProjectProgram;
import dev.afina.build.Workshop;
import dev.afina.exec.BadInput;
import dev.afina.exec.Budget;
import dev.afina.exec.Host;
import dev.afina.exec.Progress;
import dev.afina.exec.cluster.Mailbox;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.sandbox.Snapshot;
import dev.afina.exec.trial.Outcome;
import dev.afina.exec.trial.Output;
import dev.afina.exec.trial.Trial;
import dev.afina.exec.workload.ProjectFile;
import dev.afina.loops.ThisMachine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** What a Slurm job does: it builds and runs what it is asked to, and never opens the history. */
public final class Worker {
  private static final Duration AS_LONG_AS_THE_JOB = Duration.ofDays(365);
  private static final int MOST_PACING_RUNS = 3;
  private static final double PACING_SECONDS = 3;

  /** Slurm signals a job's processes one by one. A run that it ended must not count as a crash. */
  private static final Duration OWN_SIGNAL = Duration.ofMillis(500);

  private final Venue here;
  private final Path folder;
  private final Map<Integer, Build> builds = new HashMap<>();

  private Worker(Venue here, Path folder) {
    this.here = here;
    this.folder = folder;
    builds.put(0, new Build.Made(here.program().original(), 0));
  }

  /** Serves as {@code job} until it is cancelled, or the {@code folder} is gone. */
  public static void serve(
      Path folder, String job, Map<String, String> environment, Progress progress)
      throws IOException, InterruptedException {
    Messages.Order order = orderIn(folder);
    Mailbox mailbox = Mailbox.ofJob(folder, job);
    try (Supervisor supervisor = Supervisor.inTemporaryFolder(order.root(), environment)) {
      Workshop workshop =
          Workshop.inScratch(
              supervisor,
              Budget.startingNow(Optional.of(AS_LONG_AS_THE_JOB)),
              progress,
              environment,
              order.out());
      Worker worker;
      try {
        worker = new Worker(LocalVenue.of(workshop, build(order, workshop)), folder);
        mailbox.send(worker.greeting(order));
      } catch (BadInput failure) {
        Thread.sleep(OWN_SIGNAL);
        mailbox.send(
            new Messages.Greeting(
                Host.current(), ThisMachine.describe(), 0, Messages.Fault.of(failure)));
        return;
      }
      while (true) {
        mailbox.send(worker.answer(mailbox.take(Messages.Task.class)));
      }
    }
  }

  private static Messages.Order orderIn(Path folder) throws IOException {
    ObjectMapper json = new ObjectMapper();
    JsonNode order = json.readTree(folder.resolve(Messages.ORDER_FILE).toFile());
    if (order.path("format").asInt() != Messages.FORMAT) {
      throw new BadInput("other-format", "another release of Afina submitted this job");
    }
    return json.treeToValue(order, Messages.Order.class);
  }

  private static Program build(Messages.Order order, Workshop workshop) throws IOException {
    FileSet files = order.files();
    Program program =
        files == null
            ? new ProjectProgram(workshop, ProjectFile.find(order.root()))
            : new FileProgram(workshop, files);
    if (!Messages.Order.digestOf(program).equals(order.sources())) {
      throw new BadInput(
          "sources-changed", "the sources are not as they were when the tuning began");
    }
    return program;
  }

  private Messages.Greeting greeting(Messages.Order order) throws IOException {
    return new Messages.Greeting(
        here.host(), here.machine(), order.timesOriginal() ? bestOriginalSeconds() : 0, null);
  }

  /** A short run is repeated, since its first time says more of cold caches than of the node. */
  private double bestOriginalSeconds() throws IOException {
    Trial plain =
        new Trial(Snapshot.EMPTY, "", List.of(), Map.of(), AS_LONG_AS_THE_JOB.toSeconds(), false);
    DoubleSummaryStatistics seconds = new DoubleSummaryStatistics();
    while (seconds.getCount() < MOST_PACING_RUNS && seconds.getSum() < PACING_SECONDS) {
      seconds.accept(run(plain, here.program().original()).seconds());
    }
    return seconds.getMin();
  }

  private Messages.Answer answer(Messages.Task task) throws IOException, InterruptedException {
    long start = System.nanoTime();
    try {
      List<Messages.Built> built = build(task);
      Trial trial = task.trial();
      Outcome outcome = null;
      if (trial != null
          && builds.get(task.versions().getFirst().number()) instanceof Build.Made made) {
        double left = task.seconds() - (System.nanoTime() - start) / 1e9;
        outcome = shared(run(trial.within(Math.min(trial.limitSeconds(), left)), made.files()));
      }
      if (built.stream().anyMatch(each -> each.failure() != null)
          || (outcome != null && !outcome.ending().succeeded() && !outcome.ranOutOfTime())) {
        Thread.sleep(OWN_SIGNAL);
      }
      return new Messages.Answer(built, outcome, null);
    } catch (BadInput failure) {
      return new Messages.Answer(List.of(), null, Messages.Fault.of(failure));
    }
  }

  private List<Messages.Built> build(Messages.Task task) throws IOException {
    List<Messages.Version> lacking =
        task.versions().stream().filter(version -> !builds.containsKey(version.number())).toList();
    List<Build> made =
        here.program()
            .build(lacking.stream().map(Messages.Version::variant).toList(), task.buildSeconds());
    for (int index = 0; index < lacking.size(); index++) {
      builds.put(lacking.get(index).number(), made.get(index));
    }
    return task.versions().stream()
        .map(version ->
            switch (requireNonNull(builds.get(version.number()))) {
              case Build.Made done -> new Messages.Built(done.seconds(), null);
              case Build.Failed failed -> new Messages.Built(0, failed);
            })
        .toList();
  }

  private Outcome run(Trial trial, Snapshot files) throws IOException {
    Program program = here.program();
    return here.executor()
        .run(
            new Trial(
                files,
                program.root().toString(),
                program.runs(),
                trial.environment(),
                trial.limitSeconds(),
                trial.keepsOutput()));
  }

  private Outcome shared(Outcome outcome) throws IOException {
    List<Output> outputs = new ArrayList<>();
    for (Output output : outcome.outputs()) {
      outputs.add(new Output(output.name(), shared(output.file()), output.ignored()));
    }
    List<List<String>> records = new ArrayList<>();
    for (List<String> ofRun : outcome.records()) {
      records.add(new ArrayList<>());
      for (String file : ofRun) {
        records.getLast().add(shared(file));
      }
    }
    return new Outcome(
        outcome.endings(),
        outcome.runSeconds(),
        outcome.usage(),
        outcome.errors(),
        outputs,
        records);
  }

  /** An output that was not written stays missing. */
  private String shared(String file) throws IOException {
    Path moved = folder.resolve(UUID.randomUUID().toString());
    if (Files.exists(Path.of(file))) {
      Files.move(Path.of(file), moved);
    }
    return moved.toString();
  }
}
