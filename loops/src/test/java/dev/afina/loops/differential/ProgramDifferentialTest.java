package dev.afina.loops.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * As {@link DifferentialTest}, for regions across the calls of whole programs. The property {@code
 * programs} gives their number.
 */
class ProgramDifferentialTest {
  private static final int PROGRAMS = Integer.getInteger("programs", 60);
  private static final long FIRST_SEED = Long.getLong("firstSeed", 0);
  private static final int PROGRAMS_PER_FILE = 15;

  @Test
  void regionsInLanesGiveTheOriginalsBits(@TempDir Path folder) throws Exception {
    List<ProgramBatch.Outcome> outcomes = outcomes(new Toolchain(folder));

    List<String> faults =
        outcomes.stream()
            .flatMap(outcome -> outcome.fault().stream())
            .sorted(Comparator.comparingInt(String::length))
            .toList();
    List<ProgramBatch.Outcome> tuned =
        outcomes.stream().filter(ProgramBatch.Outcome::ranTuned).toList();
    System.out.printf(
        "%d programs: %d changed, %d ran tuned, %d of them across calls; %d faults%n",
        PROGRAMS,
        outcomes.stream().filter(outcome -> !outcome.changes().isEmpty()).count(),
        tuned.size(),
        tuned.stream().filter(ProgramBatch.Outcome::crossesCalls).count(),
        faults.size());
    faults.forEach(fault ->
        System.out.println(fault.lines().findFirst().orElse("").replaceFirst(" \\[.*]:", ":")));
    assertThat(faults).withFailMessage(() -> faults.getFirst()).isEmpty();
    for (Dialect dialect : List.of(Dialect.C, Dialect.FREE_FORM)) {
      assertThat(tuned)
          .as("ran across calls in %s", dialect)
          .filteredOn(outcome ->
              outcome.crossesCalls() && ProgramGenerator.dialectOf(outcome.seed()) == dialect)
          .hasSizeGreaterThan(PROGRAMS / 10);
    }
  }

  private static List<ProgramBatch.Outcome> outcomes(Toolchain toolchain) throws Exception {
    List<ProgramBatch> batches =
        LongStream.range(FIRST_SEED, FIRST_SEED + PROGRAMS)
            .boxed()
            .collect(Collectors.groupingBy(ProgramGenerator::dialectOf))
            .values()
            .stream()
            .flatMap(seeds -> seeds.stream().gather(Gatherers.windowFixed(PROGRAMS_PER_FILE)))
            .map(seeds -> new ProgramBatch(seeds, toolchain))
            .toList();
    List<ProgramBatch.Outcome> outcomes = new ArrayList<>();
    try (ExecutorService workers =
        Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors())) {
      for (Future<List<ProgramBatch.Outcome>> future : workers.invokeAll(batches)) {
        outcomes.addAll(future.get());
      }
    }
    return outcomes;
  }
}
