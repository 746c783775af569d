package dev.afina.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Simulates the branch predictor and the instruction cache, so it needs no hardware counters. */
record Callgrind(RunDirectory directory) implements EventCounter {
  private static final String COUNTS = "callgrind.counts";
  private static final Pattern TAKEN = Pattern.compile("(?m)^(?:jump|jcnd)=(\\d+)");

  @Override
  public List<Double> eventsOf(List<String> program)
      throws IOException, InterruptedException, BenchmarkException {
    List<String> command =
        new ArrayList<>(
            List.of(
                "valgrind",
                "--tool=callgrind",
                "--cache-sim=yes",
                "--branch-sim=yes",
                "--collect-jumps=yes",
                "--dump-instr=yes",
                "--callgrind-out-file=" + COUNTS));
    command.addAll(program);
    directory.run("callgrind", command).orThrow();
    Output counts = new Output(Files.readString(directory.folder().resolve(COUNTS), ISO_8859_1));
    return List.of(
        TAKEN
            .matcher(counts.text())
            .results()
            .mapToDouble(it -> Double.parseDouble(it.group(1)))
            .sum(),
        (double) Cachegrind.total("Bcm", counts) + Cachegrind.total("Bim", counts),
        (double) Cachegrind.total("I1mr", counts));
  }
}
