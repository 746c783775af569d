package dev.afina.loops.differential;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import java.util.stream.Gatherers;
import java.util.stream.LongStream;

/**
 * What came of one treatment on a run of seeds, which starts at the property {@code firstSeed}.
 *
 * @param ranTuned the seeds of the kernels that did real work without falling back on the original
 */
record Campaign(List<Specimen> specimens, Set<Long> ranTuned, List<Fault> faults) {
  private static final long FIRST_SEED = Long.getLong("firstSeed", 0);
  private static final int KERNELS_PER_FILE = 20;
  private static final int FAULTS_SHOWN_IN_FULL = Integer.getInteger("faultsShown", 5);

  static Campaign run(Treatment treatment, int nests, Toolchain toolchain) throws Exception {
    List<Batch> batches = new ArrayList<>();
    for (Dialect dialect : Dialect.values()) {
      LongStream.range(FIRST_SEED, FIRST_SEED + nests)
          .filter(seed -> Dialect.of(seed) == dialect)
          .mapToObj(treatment::kernel)
          // Files without any directive are tested too.
          .collect(partitioningBy(Kernel::isDependent))
          .values()
          .stream()
          .flatMap(kernels -> kernels.stream().gather(Gatherers.windowFixed(KERNELS_PER_FILE)))
          .forEach(kernels ->
              batches.add(new Batch(batches.size(), dialect, kernels, treatment, toolchain)));
    }
    List<Batch.Findings> findings = new ArrayList<>();
    try (ExecutorService workers =
        Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors())) {
      for (Future<Batch.Findings> future : workers.invokeAll(batches)) {
        findings.add(future.get());
      }
    }
    return new Campaign(
        findings.stream().flatMap(found -> found.specimens().stream()).toList(),
        findings.stream().flatMap(found -> found.ranTuned().stream()).collect(toSet()),
        findings.stream().flatMap(found -> found.faults().stream()).toList());
  }

  long count(Predicate<Specimen> property) {
    return specimens.stream().filter(property).count();
  }

  boolean ranTuned(Specimen specimen) {
    return ranTuned.contains(specimen.kernel().seed());
  }

  /** A line for each fault, and then the shortest ones in full. */
  String faultReport() {
    List<Fault> sorted =
        faults.stream().sorted(Comparator.comparingInt(fault -> fault.source().length())).toList();
    return sorted.stream().map(Fault::headline).collect(joining("\n", "", "\n\n"))
        + sorted.stream().limit(FAULTS_SHOWN_IN_FULL).map(Fault::report).collect(joining("\n"));
  }
}
