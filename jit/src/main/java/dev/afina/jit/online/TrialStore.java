package dev.afina.jit.online;

import dev.afina.exec.Digest;
import dev.afina.jit.learn.Example;
import dev.afina.jit.online.Bandit.Pull;
import dev.afina.jit.plan.Plan;
import dev.afina.jit.train.TrainingLog;
import java.util.List;

/** What the trials in running JVMs have shown. Several connections may share it. */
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

  /** Stores a pull, and labels the method anew by {@code bandit}, which includes it. */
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

  /** How many it has stored. */
  public synchronized int trialCount() {
    return trialCount;
  }

  synchronized List<Example> examples() {
    return log.examples();
  }

  /** A method whose code has changed is studied afresh. */
  private static String subject(String program, HotMethod method) {
    return Digest.of(List.of(program, method.id().toString(), method.features().toString())).hex();
  }
}
