package dev.afina.exec.cluster;

import static java.util.Objects.requireNonNull;

import dev.afina.exec.BadInput;
import dev.afina.exec.Budget;
import dev.afina.exec.runner.BuildContext;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The jobs of a tuning, on nodes of one kind. What a lost job was doing goes to another. */
final class Nodes {
  private static final int MOST_ATTEMPTS = 3;

  /** Timings of the original on identical nodes may differ by this factor. */
  private static final double NOISE = 1.2;

  private final JobPool pool;
  private final Budget budget;
  private final Map<Job, Double> originalSeconds = new ConcurrentHashMap<>();
  private final Set<Job> firstJobs = ConcurrentHashMap.newKeySet();
  private Messages.@Nullable Handshake first;

  /** An answer, and the job that gave it. */
  record Reply(Job job, Messages.Answer answer) {}

  /** Returns when the first job is ready. */
  Nodes(BuildContext context, Cluster cluster, Path folder) throws IOException {
    budget = context.budget();
    pool =
        new JobPool(
            context.supervisor(),
            cluster.options(),
            context.environment(),
            folder,
            List.of(cluster.launcher().toString(), "worker"),
            budget,
            context.progress(),
            this::rejection);
    context.progress().step("waiting for a node");
    double start = budget.elapsed();
    pool.ready();
    budget.makeUpFor(budget.elapsed() - start);
  }

  private Optional<String> rejection(Job job, Mailbox mailbox) throws IOException {
    Messages.Handshake handshake = mailbox.take(Messages.Handshake.class);
    Messages.Fault fault = handshake.fault();
    if (fault != null && first == null) {
      throw fault.in(job);
    }
    if (fault != null) {
      return Optional.of(fault.message());
    }
    first = Objects.requireNonNullElse(first, handshake);
    originalSeconds.put(job, handshake.originalSeconds());
    return handshake.host().equals(first.host())
        ? Optional.empty()
        : Optional.of("its node is of another kind than the first: " + handshake.host().key());
  }

  /** Describes the first node. Jobs on nodes of another kind are rejected. */
  Messages.Handshake firstHandshake() {
    return requireNonNull(first);
  }

  List<Job> ready() throws IOException {
    return pool.ready();
  }

  /** How often another job has had to take the place of the first. */
  int moves() {
    return Math.max(0, firstJobs.size() - 1);
  }

  /** How many times as long as the first node this one took for the original. */
  double pace(Job job) {
    double pace = originalSeconds.getOrDefault(job, 0.0) / firstHandshake().originalSeconds();
    return pace > NOISE || pace < 1 / NOISE ? pace : 1;
  }

  /** Sends a task to {@code wanted}, or else to the first job. Empty once the budget is spent. */
  Optional<Reply> ask(Optional<Job> wanted, Function<Job, Messages.Task> task) throws IOException {
    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
      if (budget.remaining() <= 0) {
        return Optional.empty();
      }
      List<Job> ready = ready();
      Job job = wanted.filter(ready::contains).orElse(ready.getFirst());
      Messages.Task question = task.apply(job);
      Optional<Messages.Answer> answer =
          pool.ask(job, question, Messages.Answer.class, question.longestSeconds());
      Optional<Messages.Fault> fault = answer.map(Messages.Answer::fault);
      if (fault.isPresent()) {
        throw fault.get().in(job);
      }
      if (answer.isPresent()) {
        if (wanted.isEmpty()) {
          firstJobs.add(job);
        }
        return Optional.of(new Reply(job, answer.get()));
      }
    }
    throw new BadInput(
        "jobs-failed",
        MOST_ATTEMPTS
            + " Slurm jobs in turn were lost over one trial; give them more `time` or memory in"
            + " afina.toml");
  }
}
