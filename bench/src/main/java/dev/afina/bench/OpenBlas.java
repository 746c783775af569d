package dev.afina.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/** A program that times OpenBLAS's {@code dgemm}: the yardstick for a tuned matrix product. */
record OpenBlas(Path executable) {
  /** A tuned product is so short that its time is noisy, and more runs cost little. */
  private static final int RUNS_PER_ROUND = 3;

  static OpenBlas build(Path source, Workbench workbench)
      throws IOException, InterruptedException, Failure {
    Path executable = workbench.folder().resolve("dgemm");
    List<String> command =
        List.of("gcc", "-O2", source.toString(), "-o", executable.toString(), "-lopenblas");
    workbench.run("build-dgemm", command).orThrow();
    return new OpenBlas(executable);
  }

  /** Times Afina's build on {@code workbench} in turn with a product of the same order. */
  Result.Product race(Workbench workbench, String order, int rounds)
      throws IOException, InterruptedException, Failure {
    DescriptiveStatistics afina = new DescriptiveStatistics();
    DescriptiveStatistics library = new DescriptiveStatistics();
    String kernel = "";
    for (int run = 0; run < rounds * RUNS_PER_ROUND; run++) {
      Output ours = output(workbench, List.of(Contender.AFINA.executable()));
      Output theirs = output(workbench, List.of(executable.toString(), order));
      afina.addValue(ours.productSeconds().orElseThrow());
      library.addValue(theirs.productSeconds().orElseThrow());
      kernel = theirs.value("kernel").orElseThrow();
    }
    return new Result.Product(order, afina.getPercentile(50), library.getPercentile(50), kernel);
  }

  private static Output output(Workbench workbench, List<String> command)
      throws IOException, InterruptedException, Failure {
    return workbench.run("run-product", command).orThrow().output();
  }
}
