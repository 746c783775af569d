package dev.afina.exec.runner;

import dev.afina.exec.BadInput;
import dev.afina.exec.FilePaths;
import dev.afina.exec.Host;
import dev.afina.exec.Parallel;
import dev.afina.exec.process.Command;
import dev.afina.exec.process.Completion;
import dev.afina.exec.process.Ending;
import dev.afina.exec.process.Footprint;
import dev.afina.exec.process.Shell;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.process.Usage;
import dev.afina.exec.profile.Profile;
import dev.afina.exec.profile.Recording;
import dev.afina.exec.profile.Sampler;
import dev.afina.exec.sandbox.Level;
import dev.afina.exec.sandbox.Sandbox;
import dev.afina.exec.sandbox.Snapshot;
import dev.afina.exec.trial.Build;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.trial.Launch;
import dev.afina.exec.trial.Outcome;
import dev.afina.exec.trial.Output;
import dev.afina.exec.trial.ServiceTimes;
import dev.afina.exec.trial.Trial;
import dev.afina.exec.workload.Run;
import dev.afina.exec.workload.Service;
import dev.afina.exec.workload.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Builds and runs on this machine. */
public final class LocalRunner implements Runner {
  private static final String SAMPLES_FILE = "samples";

  private final BuildContext context;
  private final Supervisor supervisor;
  private final Program program;
  private final Sandbox sandbox;
  private final Workload workload;
  private final Path input;
  private final Path folders;
  private final AtomicReference<Footprint> footprint = new AtomicReference<>(Footprint.SMALLEST);
  private final Optional<ExecutablePlacement> placement;
  private final Host host = Host.current();
  private final Processor processor = Processor.current();
  private Optional<Sampler> sampler = Optional.empty();
  private boolean samplerTried;

  /** One pass through the runs. It has not failed if it was decided early or ran out of time. */
  private record Pass(Outcome outcome, boolean failed) {}

  /** Every run reads {@code input} as its standard input. */
  public LocalRunner(BuildContext context, Program program, Path input) throws IOException {
    this(context, program, input, context.supervisor().newFolder("shared"));
  }

  /** One that makes each {@link #newFolder} in {@code folders}, which runs may write to. */
  public LocalRunner(BuildContext context, Program program, Path input, Path folders)
      throws IOException {
    this.context = context;
    this.program = program;
    this.input = input;
    this.folders = folders;
    supervisor = context.supervisor();
    sandbox = program.sandbox();
    workload = program.workload();
    placement = workload.executable().map(file -> new ExecutablePlacement(context, program, file));
  }

  @Override
  public Host host() {
    return host;
  }

  @Override
  public Processor processor() {
    return processor;
  }

  @Override
  public Level level() {
    return sandbox.level();
  }

  @Override
  public Path newFolder(String purpose) throws IOException {
    return Files.createTempDirectory(folders, purpose + "-");
  }

  @Override
  public List<Build> build(List<Configuration> configurations, double limitSeconds)
      throws IOException {
    return program.build(configurations, limitSeconds);
  }

  @Override
  public Path executableOf(Configuration configuration) throws IOException {
    return Files.copy(
        placement.orElseThrow().built(configuration),
        newFolder("executable").resolve(workload.executable().orElseThrow().getFileName()));
  }

  @Override
  public Outcome run(Trial trial) throws IOException {
    Optional<Sampler> chosen = trial.sampled() ? sampler() : Optional.empty();
    Pass pass = pass(trial, chosen);
    if (chosen.isEmpty() || !pass.failed()) {
      return pass.outcome();
    }
    pass.outcome().discardOutputs();
    Pass ordinary = pass(trial, Optional.empty());
    if (!ordinary.failed() && !ordinary.outcome().ranOutOfTime()) {
      context.progress().note("a run failed when it was sampled, so it has no profile");
    }
    return ordinary.outcome();
  }

  /** It is compiled when it is first needed. */
  private synchronized Optional<Sampler> sampler() throws IOException {
    if (!samplerTried) {
      sampler = Sampler.compile(supervisor, context.environment(), context.progress()::note);
      samplerTried = true;
    }
    return sampler;
  }

  private Pass pass(Trial trial, Optional<Sampler> sampling) throws IOException {
    Snapshot files = filesAtStart(trial.configuration());
    List<Ending> endings = new ArrayList<>();
    List<Double> runSeconds = new ArrayList<>();
    List<Output> outputs = new ArrayList<>();
    List<String> logs = new ArrayList<>();
    List<List<String>> records = new ArrayList<>();
    List<Path> temporary = new ArrayList<>();
    List<Profile> profiles = new ArrayList<>();
    List<ServiceTimes> services = new ArrayList<>();
    Usage usage = Usage.NONE;
    double secondsLeft = trial.limitSeconds();
    String errors = "";
    boolean allGood = true;
    boolean failed = false;
    for (Run run : workload.runs()) {
      if (!isFolder(directoryOf(run), files)) {
        String missing = "there is no folder " + run.directory() + " to run in";
        if (endings.isEmpty()) {
          throw new BadInput("missing-folder", missing);
        }
        // An earlier run was to make it, so this may be a candidate's fault.
        errors = (errors + "\n" + missing).strip();
        endings.add(Ending.NOT_FOUND);
        runSeconds.add(0.0);
        break;
      }

      Path recorded = supervisor.newFolder("records");
      Optional<ServiceRun> server =
          Optional.ofNullable(run.service())
              .filter(_ ->
                  !trial.configuration().launch().environment().containsKey(Service.SERVER_ONLY))
              .map(service -> new ServiceRun(service, recorded));
      Command alone = command(run, trial.configuration(), recorded, secondsLeft);
      Command command =
          server.map(it -> it.around(alone, environmentOf(run), sandbox::inside)).orElse(alone);
      Path samples = recorded.resolve(SAMPLES_FILE);
      Sandbox.Confined result =
          sandbox.run(
              sampling.map(it -> it.around(command, samples)).orElse(command),
              files,
              new Sandbox.Access(List.of(folders, recorded), workload.network()));
      Completion completion = result.completion();
      footprint.accumulateAndGet(Footprint.of(completion), Footprint::max);
      files = files.then(result.written());
      temporary.addAll(result.written().files().values());
      temporary.addAll(List.of(command.output(), command.errors()));
      if (trial.keepsOutput()) {
        // What a server logs and stores depends on its threads' timing.
        outputs.addAll(
            outputs(
                endings.size(),
                command.output(),
                server.isPresent() ? Snapshot.EMPTY : result.written(),
                files));
        logs.add(command.errors().toString());
      }
      Ending ending = asMeant(completion.ending(), run);
      Optional<ServiceTimes> served =
          server.isPresent() ? server.get().take(command.output()) : Optional.empty();
      served.ifPresent(services::add);
      boolean lacksFigure =
          server.isPresent()
              && served.isEmpty()
              && ending.equals(new Ending(Ending.Kind.EXITED, run.status()));
      ending = lacksFigure ? new Ending(Ending.Kind.EXITED, run.status() + 1) : ending;
      endings.add(ending);
      Optional<Recording> recording = Recording.take(samples);
      // The sampler's own start and end are not the program's time.
      runSeconds.add(
          recording.filter(Recording::ended).map(Recording::seconds).orElse(completion.seconds()));
      profiles.add(
          sampling.isPresent() && recording.isPresent()
              ? sampling.get().profileOf(recording.get(), new SampledFiles(program, files))
              : Profile.NONE);
      secondsLeft -= completion.seconds();
      usage = usage.then(completion.usage());
      boolean good = ending.exited() && ending.status() == run.status();
      if (!good || allGood) {
        errors =
            lacksFigure
                ? "the load printed no number above 0 where `figure` looks for one"
                : sandbox.inUsersTerms(completion.errors());
      }
      allGood &= good;
      boolean decided = Files.deleteIfExists(recorded.resolve(Trial.DECIDED_FILE));
      failed |= !good && !decided && !ending.equals(Ending.OUT_OF_TIME);
      try (Stream<Path> left = Files.list(recorded)) {
        records.add(left.map(Path::toString).toList());
      }
      if (decided || !ending.exited()) {
        break;
      }
    }
    Set<String> kept = new HashSet<>(logs);
    outputs.forEach(output -> kept.add(output.file()));
    for (Path file : temporary) {
      if (!kept.contains(file.toString())) {
        Files.deleteIfExists(file);
      }
    }
    Profile profile = Profile.ofAll(profiles);
    return new Pass(
        new Outcome(endings, runSeconds, usage, errors, outputs, logs, records, profile, services),
        failed);
  }

  @Override
  public List<Outcome> runTogether(List<Trial> trials) throws IOException {
    boolean apart = !workload.network() && sandbox.separatesFiles() && sandbox.separatesNetworks();
    return Parallel.map(trials, apart ? footprint.get().copiesThatFit() : 1, this::run);
  }

  /** A status that the user has named is no signal, even if it looks like one. */
  private static Ending asMeant(Ending ending, Run run) {
    return ending.kind() == Ending.Kind.SIGNALLED && ending.status() == run.status()
        ? new Ending(Ending.Kind.EXITED, run.status())
        : ending;
  }

  private Snapshot filesAtStart(Configuration configuration) throws IOException {
    Snapshot files = program.filesOf(configuration);
    if (placement.isPresent()) {
      files = files.then(placement.get().files(configuration));
    }
    for (Run run : workload.runs()) {
      for (String name : run.outputs()) {
        Path output = directoryOf(run).resolve(name).normalize();
        if (isFolder(output, files)) {
          throw new BadInput(
              "output-is-folder", "the output " + name + " is a folder; name its files");
        }
        files = files.without(Set.of(output));
      }
    }
    return files;
  }

  private static boolean isFolder(Path path, Snapshot files) {
    return files.contentOf(path).filter(Files::isDirectory).isPresent()
        || files.folders().contains(path)
        || files.files().keySet().stream()
            .anyMatch(file -> file.startsWith(path) && !file.equals(path));
  }

  private Path directoryOf(Run run) {
    return workload.root().resolve(run.directory()).normalize();
  }

  private Command command(Run run, Configuration configuration, Path records, double limitSeconds)
      throws IOException {
    UnaryOperator<Run> mapped =
        each ->
            each.withCommand(
                each.withCommand(sandbox.inside(each.command()))
                    .commandWith(configuration.launch().options()));
    Run started =
        placement.isPresent()
            ? placement.get().redirected(run, mapped, configuration)
            : mapped.apply(run);
    Map<String, String> environment = environmentOf(run);
    environment.putAll(configuration.launch().environment());
    environment.put(Trial.RECORDS_VARIABLE, records.toString());
    return new Command(
        Shell.running(
            (configuration.launch().largestStack() ? Launch.RAISE_STACK_LIMIT + "; " : "")
                + started.command()),
        directoryOf(run),
        environment,
        input,
        Path.of(records + ".stdout"),
        Path.of(records + ".stderr"),
        limitSeconds);
  }

  private Map<String, String> environmentOf(Run run) {
    Map<String, String> environment = new HashMap<>(run.environment());
    environment.replaceAll((_, value) -> sandbox.inside(value));
    return environment;
  }

  /** What run {@code index} has printed and {@code written}, which has led to {@code files}. */
  private List<Output> outputs(int index, Path printed, Snapshot written, Snapshot files)
      throws IOException {
    Run run = workload.runs().get(index);
    Set<Path> paths = new HashSet<>(written.files().keySet());
    paths.addAll(written.deleted());
    // A folder that was made anew counts by its files.
    paths.removeAll(written.folders());
    run.outputs().forEach(name -> paths.add(directoryOf(run).resolve(name).normalize()));
    List<Output> outputs = new ArrayList<>();
    for (Path path : paths) {
      Path stored = files.files().get(path);
      Path spare = Path.of(printed + "-" + outputs.size());
      Path name = FilePaths.relativeIfInside(workload.root(), path);
      Path file = stored == null ? spare : readable(stored, spare);
      outputs.add(new Output(index, name.toString(), file.toString(), run.ignored()));
    }
    outputs.sort(Comparator.comparing(Output::name));
    outputs.addFirst(new Output(index, Output.STANDARD, printed.toString(), run.ignored()));
    return outputs;
  }

  /** A symbolic link counts by its target, which is written to {@code spare}. */
  private Path readable(Path stored, Path spare) throws IOException {
    if (Files.isSymbolicLink(stored)) {
      String target = sandbox.inUsersTerms(Files.readSymbolicLink(stored).toString());
      return Files.writeString(spare, "a link to " + target + "\n");
    }
    return Files.isReadable(stored) || stored.toFile().setReadable(true) ? stored : spare;
  }
}
