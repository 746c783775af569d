package dev.afina.exec.cluster;

import dev.afina.exec.BadInput;
import dev.afina.exec.Budget;
import dev.afina.exec.Progress;
import dev.afina.exec.process.Shell;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.workload.SlurmOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps some jobs at work until the supervisor ends, and replaces those that are lost. A job waits
 * in the queue once, and then answers many questions. Several threads may ask at once.
 */
final class JobPool {
  /**
   * The controller serves the whole cluster, so the pause doubles for as long as nothing has ended.
   */
  private static final double SHORTEST_PAUSE_SECONDS = 3;

  private static final double LONGEST_PAUSE_SECONDS = 60;
  private static final int MOST_FAILED_STARTS = 3;

  /** For copying a tree, or for a slow file server. */
  private static final double SLACK_SECONDS = 120;

  private final Slurm slurm;
  private final Path folder;
  private final String line;
  private final Budget budget;
  private final Progress progress;
  private final JobValidator validator;
  private final List<Job> awaited = new ArrayList<>();
  private final List<Job> ready = new ArrayList<>();
  private double lastSqueue;
  private double pause = SHORTEST_PAUSE_SECONDS;
  private int failedStarts;

  /** Accepts or rejects a job that has started. */
  interface JobValidator {
    /** Takes the first message from the job's {@code mailbox}, and returns why it is rejected. */
    Optional<String> rejection(Job job, Mailbox mailbox) throws IOException;
  }

  /**
   * Submits the jobs. Each runs {@code command} with the {@code folder} and its own name added.
   *
   * @param folder a new one that the nodes see too. It goes when the supervisor does.
   */
  JobPool(
      Supervisor supervisor,
      SlurmOptions options,
      Map<String, String> environment,
      Path folder,
      List<String> command,
      Budget budget,
      Progress progress,
      JobValidator validator)
      throws IOException {
    this.slurm = new Slurm(supervisor, options, "afina-" + UUID.randomUUID(), environment);
    this.folder = folder;
    this.budget = budget;
    this.progress = progress;
    this.validator = validator;
    // The shell outlives the worker, to leave a mark that it has ended.
    line =
        "job=${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID; trap : TERM; %s %s $job >%2$s/$job.log 2>&1; status=$?; touch %2$s/$job%3$s; exit $status"
            .formatted(Shell.line(command), Shell.quoted(folder.toString()), Job.END_MARK);
    supervisor.addExitHook(slurm.cancellingAll());
    supervisor.addExitHook(List.of("rm", "-rf", folder.toString()));
    submit(options.jobs());
  }

  private void submit(int count) throws IOException {
    // Partitions end at round times, so a budget of an hour must not ask for more.
    long minutes = Math.max(1, (long) Math.ceil(budget.remaining() / 60));
    List<String> names = slurm.submit(count, minutes, folder, line);
    names.forEach(name -> awaited.add(new Job(folder, name)));
    lastSqueue = budget.elapsed();
    pause = SHORTEST_PAUSE_SECONDS;
    progress.note("submitted to Slurm: " + String.join(", ", names));
  }

  /** Waits until there is at least one. The order changes only when a job is lost. */
  List<Job> ready() throws IOException {
    Poll poll = new Poll();
    while (true) {
      synchronized (this) {
        refresh();
        if (!ready.isEmpty()) {
          return List.copyOf(ready);
        }
        if (budget.remaining() <= 0) {
          throw new BadInput(
              "no-job",
              "no Slurm job was ready within the budget, which counts the wait in the queue; "
                  + awaited.stream()
                      .map(job -> job + " is " + job.status())
                      .collect(Collectors.joining(", ")));
        }
      }
      poll.pause();
    }
  }

  /** Empty if the job is lost, or has outlasted the budget. It should answer in {@code seconds}. */
  <T> Optional<T> ask(Job job, Object question, Class<T> answer, double seconds)
      throws IOException {
    synchronized (job) {
      double deadline = budget.elapsed() + seconds + SLACK_SECONDS;
      job.mailbox().send(question);
      Poll poll = new Poll();
      while (!job.mailbox().hasMail()) {
        if (!isAlive(job, Math.min(deadline, budget.total()))) {
          return Optional.empty();
        }
        poll.pause();
      }
      return Optional.of(job.mailbox().take(answer));
    }
  }

  private synchronized boolean isAlive(Job job, double deadline) throws IOException {
    refresh();
    if (ready.contains(job) && budget.elapsed() > deadline) {
      slurm.cancel(job.toString());
      replace(job, "did not answer in time");
    }
    return ready.contains(job);
  }

  private void refresh() throws IOException {
    Set<String> mail = awaited.isEmpty() ? Set.of() : Mailbox.namesIn(folder);
    for (Job job : List.copyOf(awaited)) {
      if (mail.contains(job.mailbox().own())) {
        validate(job);
      }
    }
    double waited = budget.elapsed() - lastSqueue;
    if (waited < SHORTEST_PAUSE_SECONDS
        || (waited < pause
            && Stream.concat(ready.stream(), awaited.stream()).noneMatch(Job::hasLeftEndMark))) {
      return;
    }
    pause = Math.min(2 * pause, LONGEST_PAUSE_SECONDS);
    Optional<Map<String, Slurm.Status>> statuses = slurm.statuses(budget.remaining());
    lastSqueue = budget.elapsed();
    for (Job job : Stream.concat(ready.stream(), awaited.stream()).toList()) {
      statuses.ifPresent(all -> job.note(all.getOrDefault(job.toString(), Slurm.Status.FORGOTTEN)));
      // An unread message may tell why the job ended, so that is taken first.
      if (job.status().isOver() && !job.mailbox().hasMail()) {
        replace(job, "ended as " + job.status());
      }
    }
  }

  private void validate(Job job) throws IOException {
    awaited.remove(job);
    Optional<String> rejection = validator.rejection(job, job.mailbox());
    if (rejection.isPresent()) {
      progress.refuse("job-unfit", "Slurm job " + job + " is not used, since " + rejection.get());
      slurm.cancel(job.toString());
      if (ready.isEmpty() && awaited.isEmpty()) {
        throw new BadInput(
            "no-job", "no Slurm job is left; `options` in [slurm] can name a --constraint");
      }
    } else {
      ready.add(job);
      failedStarts = 0;
    }
  }

  private void replace(Job job, String reason) throws IOException {
    ready.remove(job);
    try {
      if (awaited.remove(job) && ++failedStarts > MOST_FAILED_STARTS) {
        throw new BadInput(
            "jobs-failed",
            ("Slurm job %s %s before it was ready, as did others. The nodes must see Afina, a JDK"
                 + " 25, your files and the out folder, and `time` must leave room for a build and"
                 + " a run\n"
                 + "%s")
                .formatted(job, reason, job.log()));
      }
      progress.refuse("job-lost", "Slurm job " + job + " " + reason);
      if (budget.remaining() > 0) {
        submit(1);
      }
    } catch (BadInput noSuccessor) {
      if (ready.isEmpty() && awaited.isEmpty()) {
        throw noSuccessor;
      }
      progress.refuse(noSuccessor.id(), "going on with fewer jobs: " + noSuccessor.getMessage());
    }
  }
}
