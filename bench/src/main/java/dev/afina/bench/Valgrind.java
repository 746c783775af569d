package dev.afina.bench;

import static dev.afina.bench.RunDirectory.concat;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;

/** Simulates the caches and the branch predictor, so it needs no hardware counters. */
record Valgrind(RunDirectory directory) implements EventCounter {
  private static final Pattern TAKEN = Pattern.compile("(?m)^(?:jump|jcnd)=(\\d+)");

  /** Valgrind cannot run AVX-512, and counts a fused multiply-add's load once for each lane. */
  static List<String> compilerFlags() {
    return System.getProperty("os.arch").equals("amd64")
        ? List.of("-mno-avx512f", "-ffp-contract=off")
        : List.of();
  }

  /** The loads that a program makes, each of which is a request to the L1 data cache. */
  long loadsOf(List<String> program) throws IOException, InterruptedException {
    return loadsIn(simulate("cachegrind", program));
  }

  @Override
  public List<Double> eventsOf(List<String> program) throws IOException, InterruptedException {
    List<String> options = List.of("--branch-sim=yes", "--collect-jumps=yes", "--dump-instr=yes");
    Output counts = simulate("callgrind", concat(options, program));
    return List.of(
        TAKEN
            .matcher(counts.text())
            .results()
            .mapToDouble(it -> Double.parseDouble(it.group(1)))
            .sum(),
        (double) total("Bcm", counts) + total("Bim", counts),
        (double) total("I1mr", counts));
  }

  private Output simulate(String tool, List<String> arguments)
      throws IOException, InterruptedException {
    String file = tool + ".counts";
    List<String> valgrind =
        List.of("valgrind", "--tool=" + tool, "--cache-sim=yes", "--" + tool + "-out-file=" + file);
    directory.run(tool, concat(valgrind, arguments)).orThrow();
    return new Output(Files.readString(directory.folder().resolve(file), ISO_8859_1));
  }

  static long loadsIn(Output counts) {
    return total("Dr", counts);
  }

  private static long total(String event, Output counts) {
    List<String> events = List.of(counts.value("events:").orElseThrow().split(" "));
    List<String> totals = List.of(counts.value("summary:").orElseThrow().split(" "));
    return Long.parseLong(totals.get(events.indexOf(event)));
  }
}
