package dev.afina.source.differential;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import java.util.stream.Gatherers;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Each seed stands for one nest and one way to change it. To try others, or one again:
 *
 * <pre>
 * mvn -Dquick -pl source -am test -Dtest=DifferentialTest -Dnests=2000 -DfirstSeed=0
 * </pre>
 */
class DifferentialTest {
  private static final int NESTS = Integer.getInteger("nests", 150);
  private static final long FIRST_SEED = Long.getLong("firstSeed", 0);
  private static final int KERNELS_PER_FILE = 20;
  private static final int FAULTS_SHOWN_IN_FULL = 5;

  /** Fewer nests than this say little about shares. */
  private static final int FAIR_SAMPLE = 100;

  @Test
  void changedNestsGiveTheOriginalsBits(@TempDir Path folder) throws Exception {
    List<Batch.Findings> findings = examine(new Toolchain(folder));
    List<Specimen> specimens =
        findings.stream().flatMap(found -> found.specimens().stream()).toList();
    List<Fault> faults = findings.stream().flatMap(found -> found.faults().stream()).toList();
    long changed = count(specimens, Specimen::changed);
    int ranTuned = findings.stream().mapToInt(Batch.Findings::ranTuned).sum();
    long tiled = count(specimens, specimen -> specimen.mentions("tile"));
    long jammed = count(specimens, specimen -> specimen.mentions("jam"));
    long threaded = count(specimens, Specimen::usesThreads);
    System.out.printf(
        "%d nests: %d changed, %d ran tuned; %d tiled, %d jammed, %d threaded; %d faults%n",
        NESTS, changed, ranTuned, tiled, jammed, threaded, faults.size());

    assertThat(faults).withFailMessage(() -> report(faults)).isEmpty();
    if (NESTS >= FAIR_SAMPLE) {
      for (Dialect dialect : Dialect.values()) {
        List<Specimen> own =
            specimens.stream()
                .filter(specimen -> specimen.kernel().style().dialect() == dialect)
                .toList();
        assertThat(count(own, Specimen::changed))
            .as("changed in %s", dialect)
            .isGreaterThan(own.size() / 2);
      }
      assertThat(ranTuned).as("ran tuned code").isGreaterThan(NESTS / 2);
      assertThat(tiled).as("tiled").isGreaterThan(NESTS / 10);
      assertThat(threaded).as("threaded").isGreaterThan(NESTS / 10);
      assertThat(jammed).as("unrolled and jammed").isGreaterThan(NESTS / 50);
    }
  }

  private static List<Batch.Findings> examine(Toolchain toolchain) throws Exception {
    List<Batch> batches = new ArrayList<>();
    for (Dialect dialect : Dialect.values()) {
      LongStream.range(FIRST_SEED, FIRST_SEED + NESTS)
          .filter(seed -> Dialect.of(seed) == dialect)
          .mapToObj(KernelGenerator::generate)
          .gather(Gatherers.windowFixed(KERNELS_PER_FILE))
          .forEach(kernels -> batches.add(new Batch(dialect, kernels, toolchain)));
    }
    List<Batch.Findings> findings = new ArrayList<>();
    try (ExecutorService workers =
        Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors())) {
      for (Future<Batch.Findings> future : workers.invokeAll(batches)) {
        findings.add(future.get());
      }
    }
    return findings;
  }

  private static long count(List<Specimen> specimens, Predicate<Specimen> property) {
    return specimens.stream().filter(property).count();
  }

  /** A line for each fault, and then the shortest ones in full. */
  private static String report(List<Fault> faults) {
    List<Fault> sorted =
        faults.stream().sorted(Comparator.comparingInt(fault -> fault.source().length())).toList();
    return sorted.stream().map(Fault::headline).collect(joining("\n", "", "\n\n"))
        + sorted.stream().limit(FAULTS_SHOWN_IN_FULL).map(Fault::report).collect(joining("\n"));
  }
}
