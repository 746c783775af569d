package dev.afina.bench;

import static dev.afina.bench.RunDirectory.concat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;

/** The processor's own counters. */
record Perf(RunDirectory directory, String events) implements EventCounter {
  /** Taken branches have no generic name. These are Intel's and AMD's. */
  private static final List<String> TAKEN = List.of("br_inst_retired.near_taken", "ex_ret_brn_tkn");

  private static final String COUNTS = "perf.counts";
  private static final int EVENTS = 3;

  /** Empty without perf or counters, as in most virtual machines. */
  static Optional<Perf> find(RunDirectory directory) throws InterruptedException {
    for (String taken : TAKEN) {
      Perf perf = new Perf(directory, taken + ":u,branch-misses:u,L1-icache-load-misses:u");
      if (perf.works()) {
        return Optional.of(perf);
      }
    }
    return Optional.empty();
  }

  private boolean works() throws InterruptedException {
    try {
      return eventsOf(List.of("true")).size() == EVENTS;
    } catch (IOException | BenchmarkException absent) {
      return false;
    }
  }

  @Override
  public List<Double> eventsOf(List<String> program) throws IOException, InterruptedException {
    List<String> command =
        concat(List.of("perf", "stat", "-x,", "-o", COUNTS, "-e", events), program);
    directory.run("perf", command).orThrow();
    return Files.readAllLines(directory.folder().resolve(COUNTS)).stream()
        .map(line -> line.split(",", 2)[0])
        .filter(count -> count.matches("[0-9.]+"))
        .map(Double::valueOf)
        .toList();
  }
}
