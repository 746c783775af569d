package dev.afina.jit.profile;

import dev.afina.bytecode.MethodId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/** Reads the files that the agent has left in {@code folder}. */
public record AgentReport(Path folder) {
  private static final int METHOD = 1;
  private static final int CALLS = 2;
  private static final int SAMPLES = 4;

  /** How often each method was called. */
  public Map<MethodId, Long> counts() throws IOException {
    return column("counter.txt", CALLS, Long::valueOf);
  }

  public Map<MethodId, Long> timedCalls() throws IOException {
    return column("time.txt", CALLS, Long::valueOf);
  }

  /** The times of single calls, in seconds. */
  public Map<MethodId, DescriptiveStatistics> samples() throws IOException {
    return column(
        "time.txt",
        SAMPLES,
        cell ->
            new DescriptiveStatistics(
                Stream.of(cell.split(" ", -1))
                    .mapToDouble(it -> Long.parseLong(it) / 1e9)
                    .toArray()));
  }

  private <T> Map<MethodId, T> column(String name, int index, Function<String, T> parse)
      throws IOException {
    try (Stream<String> lines = Files.lines(folder.resolve(name))) {
      return lines
          .filter(line -> !line.startsWith("#"))
          .map(line -> line.split("\t", -1))
          .collect(
              Collectors.toMap(row -> MethodId.parse(row[METHOD]), row -> parse.apply(row[index])));
    }
  }
}
