package dev.afina.jit.online;

import dev.afina.exec.Digest;
import dev.afina.jit.learn.Example;
import dev.afina.jit.online.Bandit.Pull;
import dev.afina.jit.plan.Plan;
import dev.afina.jit.train.TrainingLog;
import java.util.List;

/** Stores the trials of plans in the history. Several connections may share it. */
public final class TrialStore {
  private final TrainingLog log;
  private int trialCount;

  public TrialStore(TrainingLog log) {
    this.log = log;
  }

  synchronized Bandit bandit(String program, HotMethod method) {
    return new Bandit(
        log.file()
            .rows(
                "SELECT plan, cost FROM jit_pull WHERE machine = ? AND subject = ? ORDER BY rowid",
                row -> new Pull(Plan.parse(row.getString(1)), row.getDouble(2)),
                log.machine(),
                subject(program, method)));
  }

  /** Stores a pull, and relabels the method from {@code bandit}, which includes that pull. */
  synchronized void record(String program, HotMethod method, Pull pull, Bandit bandit) {
    log.file()
        .update(
            "INSERT INTO jit_pull (machine, subject, plan, cost) VALUES (?, ?, ?, ?)",
            log.machine(),
            subject(program, method),
            pull.plan().toString(),
            pull.cost());
    trialCount++;
    log.relabel(
        bandit.winners().stream()
            .map(plan ->
                new Example(
                    program + " (online)",
                    method.id(),
                    method.features(),
                    plan,
                    method.share(),
                    bandit.gain(plan)))
            .toList());
  }

  /** How many trials this instance has stored. */
  public synchronized int trialCount() {
    return trialCount;
  }

  synchronized List<Example> examples() {
    return log.examples();
  }

  /** The key includes the features, so a method whose code has changed starts afresh. */
  private static String subject(String program, HotMethod method) {
    return Digest.of(List.of(program, method.id().toString(), method.features().toString())).hex();
  }
}
