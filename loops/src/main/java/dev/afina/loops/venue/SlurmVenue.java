package dev.afina.loops.venue;

import static java.util.Objects.requireNonNull;

import dev.afina.build.Build;
import dev.afina.build.FileSet;
import dev.afina.build.Flavour;
import dev.afina.build.Program;
import dev.afina.build.Variant;
import dev.afina.build.Workshop;
import dev.afina.exec.BadInput;
import dev.afina.exec.Budget;
import dev.afina.exec.Host;
import dev.afina.exec.cluster.Job;
import dev.afina.exec.process.Ending;
import dev.afina.exec.process.Usage;
import dev.afina.exec.sandbox.Snapshot;
import dev.afina.exec.trial.Executor;
import dev.afina.exec.trial.Outcome;
import dev.afina.exec.trial.Trial;
import dev.afina.polyhedral.Machine;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Gatherers;

/**
 * The nodes of a cluster. Builds stay on them, so a snapshot here holds only a version's number,
 * and any job can make that version again.
 */
public final class SlurmVenue implements Venue {
  private static final String NUMBER = "version";
  private static final Build.Failed NO_TIME_TO_BUILD = new Build.Failed(Ending.OUT_OF_TIME, "");
  private static final Outcome NO_TIME_TO_RUN =
      new Outcome(
          List.of(Ending.OUT_OF_TIME), List.of(0.0), Usage.NONE, "", List.of(), List.of(List.of()));

  private final Program local;
  private final Budget budget;
  private final Nodes nodes;
  private final List<Messages.Version> versions = new ArrayList<>();
  private final Map<Integer, Job> builders = new ConcurrentHashMap<>();
  private final Map<Integer, Double> buildLimits = new HashMap<>();

  /**
   * Returns when a job is ready.
   *
   * @param local the program as it was built here, for its sources and their flags
   * @param files empty for a project
   */
  public SlurmVenue(Workshop workshop, Cluster cluster, Program local, Optional<FileSet> files)
      throws IOException {
    this.local = local;
    budget = workshop.budget();
    versions.add(new Messages.Version(0, Flavour.PLAIN, Map.of()));
    nodes =
        new Nodes(
            workshop,
            cluster,
            new Messages.Order(
                Messages.FORMAT,
                local.root(),
                files.orElse(null),
                workshop.out(),
                Messages.Order.digestOf(local),
                cluster.options().jobs() > 1));
  }

  @Override
  public Host host() {
    return nodes.kind().host();
  }

  @Override
  public Machine machine() {
    return nodes.kind().machine();
  }

  @Override
  public int lanes() throws IOException {
    return nodes.ready().size();
  }

  @Override
  public List<Build> buildApart(List<Variant> variants, double limitSeconds) throws IOException {
    return buildOn(nodes.ready(), variants, limitSeconds);
  }

  private List<Build> buildOn(List<Job> jobs, List<Variant> variants, double limitSeconds) {
    Map<Job, List<Messages.Version>> shares = new LinkedHashMap<>();
    for (int index = 0; index < variants.size(); index++) {
      buildLimits.put(versions.size(), limitSeconds);
      versions.add(Messages.Version.of(versions.size(), variants.get(index)));
      shares
          .computeIfAbsent(jobs.get(index % jobs.size()), _ -> new ArrayList<>())
          .add(versions.getLast());
    }
    Map<Integer, Build> builds = new TreeMap<>();
    sideBySide(
            List.copyOf(shares.entrySet()),
            share -> build(share.getKey(), share.getValue(), limitSeconds))
        .forEach(builds::putAll);
    return List.copyOf(builds.values());
  }

  private Map<Integer, Build> build(Job job, List<Messages.Version> share, double limitSeconds)
      throws IOException {
    Optional<Nodes.Reply> reply =
        nodes.ask(
            Optional.of(job),
            _ ->
                new Messages.Task(
                    share, Math.min(limitSeconds, budget.remaining()), null, budget.remaining()));
    Map<Integer, Build> builds = new HashMap<>();
    for (int index = 0; index < share.size(); index++) {
      int number = share.get(index).number();
      Messages.Built built =
          reply.isPresent()
              ? reply.get().answer().builds().get(index)
              : new Messages.Built(0, NO_TIME_TO_BUILD);
      reply.ifPresent(it -> builders.put(number, it.job()));
      builds.put(
          number,
          Objects.requireNonNullElse(
              built.failure(), new Build.Made(standingFor(number), built.seconds())));
    }
    return builds;
  }

  private static Snapshot standingFor(int number) {
    return new Snapshot(Set.of(), Map.of(NUMBER, Integer.toString(number)));
  }

  private static int numberOf(Trial trial) {
    return Integer.parseInt(requireNonNull(trial.files().files().get(NUMBER)));
  }

  @Override
  public Executor executor() {
    return new Executor() {
      @Override
      public Outcome run(Trial trial) throws IOException {
        return runOn(Optional.empty(), trial);
      }

      @Override
      public int moves() {
        return nodes.moves();
      }
    };
  }

  @Override
  public List<Outcome> runApart(List<Trial> trials) {
    return sideBySide(
        trials, trial -> runOn(Optional.ofNullable(builders.get(numberOf(trial))), trial));
  }

  private Outcome runOn(Optional<Job> wanted, Trial trial) throws IOException {
    Optional<Nodes.Reply> reply =
        nodes.ask(
            wanted,
            job ->
                new Messages.Task(
                    List.of(versions.get(numberOf(trial))),
                    Math.min(buildLimits.getOrDefault(numberOf(trial), 0.0), budget.remaining()),
                    wanted.isEmpty()
                        ? trial
                        : trial.setting(Map.of("AFINA_PACE", Double.toString(nodes.pace(job)))),
                    budget.remaining()));
    Optional<Build.Failed> failure = reply.map(it -> it.answer().builds().getFirst().failure());
    if (failure.filter(failed -> failed.ending().exited()).isPresent()) {
      throw new BadInput(
          "build-failed",
          "a version that one node built does not build on another\n" + failure.get().log());
    }
    return reply.map(it -> it.answer().outcome()).orElse(NO_TIME_TO_RUN);
  }

  /** Something that waits for a node. */
  private interface Errand<T, R> {
    R run(T item) throws IOException;
  }

  private static <T, R> List<R> sideBySide(List<T> items, Errand<T, R> errand) {
    return items.stream()
        .gather(
            Gatherers.<T, R>mapConcurrent(
                Math.max(1, items.size()),
                item -> {
                  try {
                    return errand.run(item);
                  } catch (IOException failure) {
                    throw new UncheckedIOException(failure);
                  }
                }))
        .toList();
  }

  @Override
  public Program program() {
    return new RemoteProgram(
        local,
        standingFor(0),
        (variants, limit) -> buildOn(nodes.ready().subList(0, 1), variants, limit));
  }
}
