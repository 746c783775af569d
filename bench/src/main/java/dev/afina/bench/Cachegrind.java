package dev.afina.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

/** Counts the loads that a program makes, each of which is a request to the L1 data cache. */
record Cachegrind(RunDirectory directory) {
  private static final String COUNTS = "cachegrind.counts";

  /** Valgrind cannot run AVX-512, and counts a fused multiply-add's load once for each lane. */
  static List<String> compilerFlags() {
    return System.getProperty("os.arch").equals("amd64")
        ? List.of("-mno-avx512f", "-ffp-contract=off")
        : List.of();
  }

  long loadsOf(List<String> program) throws IOException, InterruptedException, BenchmarkException {
    List<String> command =
        new ArrayList<>(
            List.of(
                "valgrind",
                "--tool=cachegrind",
                "--cache-sim=yes",
                "--cachegrind-out-file=" + COUNTS));
    command.addAll(program);
    directory.run("cachegrind", command).orThrow();
    return loadsIn(new Output(Files.readString(directory.folder().resolve(COUNTS))));
  }

  static long loadsIn(Output counts) {
    return total("Dr", counts);
  }

  static long total(String event, Output counts) {
    List<String> events = List.of(counts.value("events:").orElseThrow().split(" "));
    List<String> totals = List.of(counts.value("summary:").orElseThrow().split(" "));
    return Long.parseLong(totals.get(events.indexOf(event)));
  }
}
