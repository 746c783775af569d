package dev.afina.exec.cluster;

import dev.afina.exec.BadInput;
import dev.afina.exec.Budget;
import dev.afina.exec.Host;
import dev.afina.exec.process.Command;
import dev.afina.exec.process.Ending;
import dev.afina.exec.runner.BuildContext;
import dev.afina.exec.runner.Processor;
import dev.afina.exec.runner.Program;
import dev.afina.exec.runner.Runner;
import dev.afina.exec.sandbox.Level;
import dev.afina.exec.trial.Build;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.trial.Outcome;
import dev.afina.exec.trial.Trial;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Builds and runs on the nodes of a cluster. Builds stay on them, and a job that lacks one makes it
 * again from its configuration.
 */
public final class SlurmRunner implements Runner {
  private final Budget budget;
  private final Path files;
  private final Nodes nodes;
  private final int nodesOfAJob;
  private final Map<Configuration, Job> builders = new ConcurrentHashMap<>();
  private final Map<Configuration, Double> buildLimits = new ConcurrentHashMap<>();

  /**
   * Returns when a job is ready.
   *
   * @param local the program as it was opened here, which that of each node must equal
   * @param target what {@link Worker#serve} opens the program from; Jackson carries it
   */
  public SlurmRunner(
      BuildContext context, Cluster cluster, Program local, Object target, Path input)
      throws IOException {
    budget = context.budget();
    Path folder = Files.createTempDirectory(context.out(), ".slurm-").toRealPath();
    files = Files.createDirectory(folder.resolve(Messages.FILES_FOLDER));
    Messages.JobSpec spec =
        new Messages.JobSpec(
            Messages.FORMAT,
            Mailbox.json().valueToTree(target),
            Messages.Fingerprint.of(local),
            local.workload().root(),
            context.out(),
            input.equals(Command.NO_INPUT) ? input : Files.copy(input, folder.resolve("input")),
            context.confinement().level() == Level.UNCONFINED,
            cluster.options().jobs() > 1,
            cluster.options().nodes());
    nodesOfAJob = cluster.options().nodes();
    Mailbox.json().writeValue(folder.resolve(Messages.SPEC_FILE).toFile(), spec);
    nodes = new Nodes(context, cluster, folder);
  }

  @Override
  public Host host() {
    return nodes.firstHandshake().host();
  }

  @Override
  public int cores() {
    return host().cores() * nodesOfAJob;
  }

  @Override
  public Processor processor() {
    return nodes.firstHandshake().processor();
  }

  @Override
  public Level level() {
    return nodes.firstHandshake().level();
  }

  @Override
  public Path newFolder(String purpose) throws IOException {
    return Files.createTempDirectory(files, purpose + "-");
  }

  @Override
  public int moves() {
    return nodes.moves();
  }

  @Override
  public int lanes() throws IOException {
    return nodes.ready().size();
  }

  @Override
  public List<Build> build(List<Configuration> configurations, double limitSeconds)
      throws IOException {
    return buildOn(nodes.ready().subList(0, 1), configurations, limitSeconds);
  }

  @Override
  public List<Build> buildApart(List<Configuration> configurations, double limitSeconds)
      throws IOException {
    return buildOn(nodes.ready(), configurations, limitSeconds);
  }

  private List<Build> buildOn(List<Job> jobs, List<Configuration> all, double limitSeconds) {
    Map<Job, List<Configuration>> shares = new LinkedHashMap<>();
    for (int index = 0; index < all.size(); index++) {
      shares
          .computeIfAbsent(jobs.get(index % jobs.size()), _ -> new ArrayList<>())
          .add(all.get(index).compiled());
    }
    List<List<Build>> builds =
        sideBySide(
            List.copyOf(shares.entrySet()),
            share -> buildShare(share.getKey(), share.getValue(), limitSeconds));
    return IntStream.range(0, all.size())
        .mapToObj(index -> builds.get(index % jobs.size()).get(index / jobs.size()))
        .toList();
  }

  private List<Build> buildShare(Job job, List<Configuration> share, double limitSeconds)
      throws IOException {
    Optional<Nodes.Reply> reply =
        nodes.ask(Optional.of(job), _ -> task(share, limitSeconds, null, false));
    if (reply.isEmpty()) {
      return Collections.nCopies(share.size(), new Build.Failed(Ending.OUT_OF_TIME, ""));
    }
    for (Configuration compiled : share) {
      builders.put(compiled, reply.get().job());
      buildLimits.merge(compiled, limitSeconds, Math::max);
    }
    return reply.get().answer().builds().stream().map(Messages.Built::build).toList();
  }

  @Override
  public Outcome run(Trial trial) throws IOException {
    return runOn(Optional.empty(), trial);
  }

  @Override
  public List<Outcome> runApart(List<Trial> trials) {
    return sideBySide(
        trials,
        trial -> runOn(Optional.ofNullable(builders.get(trial.configuration().compiled())), trial));
  }

  private Outcome runOn(Optional<Job> wanted, Trial trial) throws IOException {
    return use(wanted, trial.configuration(), job -> wanted.isEmpty() ? trial : paced(trial, job))
        .map(Messages.Answer::outcome)
        .orElse(Outcome.silent(Ending.OUT_OF_TIME, 0));
  }

  /** Has the probes scale their times to the first node's speed. */
  private Trial paced(Trial trial, Job job) {
    return new Trial(
        trial
            .configuration()
            .withEnvironment(Map.of("AFINA_PACE", Double.toString(nodes.pace(job)))),
        trial.limitSeconds(),
        trial.keepsOutput(),
        trial.sampled());
  }

  @Override
  public Path executableOf(Configuration configuration) throws IOException {
    return use(Optional.empty(), configuration, _ -> null)
        .map(Messages.Answer::executable)
        .orElseThrow(() -> budget.outlastedBy("the build"));
  }

  /** Has a job run a trial of a configuration, or with no trial hand over its executable. */
  private Optional<Messages.Answer> use(
      Optional<Job> wanted, Configuration configuration, Function<Job, @Nullable Trial> trialOn)
      throws IOException {
    Configuration compiled = configuration.compiled();
    Optional<Messages.Answer> answer =
        nodes
            .ask(
                wanted,
                job -> {
                  Trial trial = trialOn.apply(job);
                  return task(
                      List.of(compiled),
                      buildLimits.getOrDefault(compiled, 0.0),
                      trial,
                      trial == null);
                })
            .map(Nodes.Reply::answer);
    Optional<Build.Failed> failure = answer.map(it -> it.builds().getFirst().failure());
    if (failure.filter(failed -> failed.ending().exited()).isPresent()) {
      throw new BadInput(
          "build-failed",
          "a version that one node built does not build on another\n" + failure.get().log());
    }
    return answer;
  }

  private Messages.Task task(
      List<Configuration> builds, double buildSeconds, @Nullable Trial trial, boolean executable) {
    double left = budget.remaining();
    return new Messages.Task(builds, Math.min(buildSeconds, left), trial, executable, left);
  }

  /** Something that waits for a node. */
  private interface RemoteCall<T, R> {
    R run(T item) throws IOException;
  }

  private static <T, R> List<R> sideBySide(List<T> items, RemoteCall<T, R> call) {
    return items.stream()
        .gather(
            Gatherers.<T, R>mapConcurrent(
                Math.max(1, items.size()),
                item -> {
                  try {
                    return call.run(item);
                  } catch (IOException failure) {
                    throw new UncheckedIOException(failure);
                  }
                }))
        .toList();
  }
}
