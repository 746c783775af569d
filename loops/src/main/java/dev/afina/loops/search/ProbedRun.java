package dev.afina.loops.search;

import dev.afina.exec.trial.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A trial of a probed build: how it ended, and what the probes of all its processes measured. */
record ProbedRun(Outcome outcome, List<ProbeRecord> records) {

  static ProbedRun of(Outcome outcome) throws IOException {
    List<ProbeRecord> records = new ArrayList<>();
    for (int run = 0; run < outcome.records().size(); run++) {
      for (String file : outcome.records().get(run)) {
        ProbeRecord.read(Path.of(file), run).ifPresent(records::add);
      }
    }
    return new ProbedRun(outcome, List.copyOf(records));
  }

  ProbeReading of(ProbedNest nest) {
    return records.stream()
        .map(record -> record.readings().getOrDefault(nest.id(), ProbeReading.NOT_ENTERED))
        .reduce(ProbeReading.NOT_ENTERED, ProbeReading::plus);
  }

  /** What {@code nest} took in each of the trial's runs. */
  List<Double> secondsByRun(ProbedNest nest) {
    return IntStream.range(0, outcome.endings().size())
        .mapToObj(run -> inRun(run).of(nest).seconds())
        .toList();
  }

  private ProbedRun inRun(int run) {
    return new ProbedRun(outcome, records.stream().filter(record -> record.run() == run).toList());
  }

  boolean stoppedEarly() {
    return records.stream().anyMatch(ProbeRecord::stopped);
  }

  /** When the first process began, on the clock of {@link ProbeReading#firstEntry}. */
  long start() {
    return records.stream().mapToLong(ProbeRecord::start).min().orElse(0);
  }

  /** Whether a process began after another had left its last nest. */
  boolean hasProcessesInTurn() {
    return records.stream()
        .filter(record -> !record.readings().isEmpty())
        .anyMatch(first -> records.stream().anyMatch(other -> other.start() > first.lastSeen()));
  }

  /** The most processes that were alive at once. */
  private int processesAtOnce() {
    return records.stream().mapToInt(record -> aliveAt(record.start())).max().orElse(1);
  }

  private int aliveAt(long moment) {
    return (int)
        records.stream()
            .filter(record -> record.start() <= moment && moment <= record.lastSeen())
            .count();
  }

  /** How many threads and processes were in {@code nest} side by side, sharing its wall time. */
  int concurrency(ProbedNest nest) {
    int threads =
        records.stream()
            .mapToInt(record ->
                record.readings().getOrDefault(nest.id(), ProbeReading.NOT_ENTERED).lanes())
            .max()
            .orElse(1);
    return Math.max(1, Math.min(of(nest).lanes(), threads * processesAtOnce()));
  }
}
