package dev.afina.source.differential;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;

/** Rewrites, compiles and compares kernels of one dialect. They share files, which saves time. */
final class Batch implements Callable<Batch.Findings> {
  private static final String TUNED_CODE_RAN = "tuned code alone did real work";
  private static final int LINES_SHOWN = 4;

  private final Dialect dialect;
  private final List<Kernel> kernels;
  private final Treatment treatment;
  private final Toolchain toolchain;
  private final List<Specimen> specimens = new ArrayList<>();
  private final Set<Long> seedsThatRanTuned = new HashSet<>();
  private final List<Fault> faults = new ArrayList<>();

  /**
   * What came of the kernels.
   *
   * @param ranTuned how many of them did real work without falling back on the original
   */
  record Findings(List<Specimen> specimens, int ranTuned, List<Fault> faults) {}

  private interface Step<T> {
    void take(List<T> items) throws IOException, InterruptedException;
  }

  Batch(Dialect dialect, List<Kernel> kernels, Treatment treatment, Toolchain toolchain) {
    this.dialect = dialect;
    this.kernels = kernels;
    this.treatment = treatment;
    this.toolchain = toolchain;
  }

  @Override
  public Findings call() throws InterruptedException {
    isolating(kernels, this::rewrite, this::fault);
    isolating(
        specimens.stream().filter(Specimen::changed).toList(), this::compare, Specimen::fault);
    return new Findings(specimens, seedsThatRanTuned.size(), faults);
  }

  /** Takes a step on all items at once. If that fails, halves them until the culprits are alone. */
  private <T> void isolating(List<T> items, Step<T> step, BiFunction<T, String, Fault> blame)
      throws InterruptedException {
    if (items.isEmpty()) {
      return;
    }
    try {
      step.take(items);
    } catch (IOException | RuntimeException failure) {
      if (items.size() == 1) {
        faults.add(blame.apply(items.getFirst(), describe(failure)));
      } else {
        isolating(items.subList(0, items.size() / 2), step, blame);
        isolating(items.subList(items.size() / 2, items.size()), step, blame);
      }
    }
  }

  private void rewrite(List<Kernel> group) throws IOException {
    List<Excerpt> excerpts =
        Excerpt.read(dialect, group.stream().map(dialect::print).toList(), toolchain.newFolder());
    for (int position = 0; position < group.size(); position++) {
      try {
        specimens.add(treatment.apply(group.get(position), excerpts.get(position)));
      } catch (RuntimeException failure) {
        faults.add(fault(group.get(position), describe(failure)));
      }
    }
  }

  private void compare(List<Specimen> group) throws IOException, InterruptedException {
    List<String> before = group.stream().map(Specimen::before).toList();
    List<String> after = group.stream().map(Specimen::after).toList();
    List<Path> tuned = new ArrayList<>();
    for (Toolchain.Build build : Toolchain.Build.values()) {
      tuned.add(toolchain.compile(dialect, build, after));
    }
    Path original = toolchain.compile(dialect, Toolchain.Build.CHECKED, before);
    for (Specimen specimen : group) {
      try {
        compare(specimen, original, tuned);
      } catch (IOException crash) {
        faults.add(specimen.fault(describe(crash)));
      }
    }
  }

  private void compare(Specimen specimen, Path original, List<Path> tuned)
      throws IOException, InterruptedException {
    String expected = toolchain.run(original, specimen.kernel()).output();
    for (Path program : tuned) {
      Toolchain.Printed actual = toolchain.run(program, specimen.kernel());
      if (!actual.output().equals(expected)) {
        faults.add(
            specimen.fault(
                "other bits\n--- expected\n%s--- got\n%s"
                    .formatted(
                        linesNotIn(expected, actual.output()),
                        linesNotIn(actual.output(), expected))));
        return;
      }
      if (actual.errors().contains(TUNED_CODE_RAN)) {
        seedsThatRanTuned.add(specimen.kernel().seed());
      }
    }
  }

  private static String linesNotIn(String text, String other) {
    return text.lines()
        .filter(line -> !other.contains(line))
        .limit(LINES_SHOWN)
        .map(line -> line + "\n")
        .collect(joining());
  }

  private Fault fault(Kernel kernel, String problem) {
    return new Fault(kernel.seed(), problem, dialect.print(kernel));
  }

  private static String describe(Exception failure) {
    if (failure instanceof IOException) {
      return String.valueOf(failure.getMessage());
    }
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    return trace.toString();
  }
}
