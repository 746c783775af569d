package dev.afina.loops.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.build.Source;
import dev.afina.exec.Resource;
import dev.afina.tuner.compare.Tolerance;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the real probe runtime. */
final class BucketSumsTest {
  private static final Tolerance FLOAT = Tolerance.ofReals(32);
  private static final ProbedNest NEST = new ProbedNest(1, null, null);

  @TempDir static Path folder;

  @BeforeAll
  static void build() throws Exception {
    for (String name : List.of("probes.c", "clocks.c", "runtime.h")) {
      Files.writeString(folder.resolve(name), new Resource(Source.class, name).text());
    }
    Files.writeString(
        folder.resolve("observer.c"), new Resource(BucketSumsTest.class, "observer.c").text());
    run("gcc -O1 -fopenmp observer.c probes.c clocks.c -ldl -o observer", Map.of());
  }

  private static void run(String line, Map<String, String> variables) throws Exception {
    ProcessBuilder builder =
        new ProcessBuilder("sh", "-c", line).directory(folder.toFile()).inheritIO();
    builder.environment().putAll(variables);
    assertThat(builder.start().waitFor()).isZero();
  }

  private static BucketSums sums(String error, int threads) throws Exception {
    Path records = Files.createTempDirectory(folder, "records");
    run(
        "AFINA_RECORDS='%s' AFINA_NESTS=3 OMP_NUM_THREADS=%d ./observer %s"
            .formatted(records, threads, error),
        BucketSums.wantedFor(List.of(new ProbedNest(2, null, null), NEST)));
    try (Stream<Path> files = Files.list(records)) {
      return ProbeRecord.read(files.findFirst().orElseThrow(), 0)
          .orElseThrow()
          .readings()
          .get(NEST.id())
          .sums();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"none", "rounded", "cancelled"})
  void roundingIsAcceptedOnAnyThreads(String error) throws Exception {
    assertThat(sums("none", 1).accept(sums(error, 4), FLOAT)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"one", "opposite", "swapped", "nan", "count"})
  void oneWrongElementInAMillionIsNot(String error) throws Exception {
    assertThat(sums("none", 1).accept(sums(error, 4), FLOAT)).isFalse();
  }

  @Test
  void theRoundingOfFloatsIsTooMuchForDoubles() throws Exception {
    assertThat(sums("none", 1).accept(sums("rounded", 1), Tolerance.ofReals(64))).isFalse();
  }

  @Test
  void everyProcessCounts() throws Exception {
    BucketSums right = sums("none", 1);
    assertThat(right.plus(right).accept(right.plus(sums("rounded", 1)), FLOAT)).isTrue();
    assertThat(right.plus(right).accept(right.plus(sums("swapped", 1)), FLOAT)).isFalse();
  }
}
