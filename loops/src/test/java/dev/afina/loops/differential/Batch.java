package dev.afina.loops.differential;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Rewrites, compiles and compares kernels of one dialect. They share files, which saves time. */
final class Batch implements Callable<Batch.Findings> {
  private static final String TUNED_CODE_RAN = "tuned code alone did real work";
  private static final int LINES_SHOWN = 4;

  private final int number;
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
   * @param ranTuned the seeds of those that did real work without falling back on the original
   */
  record Findings(List<Specimen> specimens, Set<Long> ranTuned, List<Fault> faults) {}

  private interface Step<T> {
    void take(List<T> items) throws IOException, InterruptedException;
  }

  Batch(
      int number, Dialect dialect, List<Kernel> kernels, Treatment treatment, Toolchain toolchain) {
    this.number = number;
    this.dialect = dialect;
    this.kernels = kernels;
    this.treatment = treatment;
    this.toolchain = toolchain;
  }

  @Override
  public Findings call() throws InterruptedException {
    isolating(kernels, this::rewrite, this::fault);
    for (Configuration configuration : Configuration.values()) {
      // The second flags would make the same program again of a kernel that depends on none.
      isolating(
          specimens.stream()
              .filter(Specimen::changed)
              .filter(specimen -> configuration.choose(true, specimen.kernel().isDependent()))
              .toList(),
          group -> compare(group, configuration),
          (specimen, problem) -> specimen.fault(configuration, problem));
    }
    return new Findings(specimens, seedsThatRanTuned, faults);
  }

  /** Takes a step on all items at once. If that fails, halves them until the culprits are alone. */
  private <T> void isolating(List<T> items, Step<T> step, BiFunction<T, String, Fault> blame)
      throws InterruptedException {
    if (items.isEmpty()) {
      return;
    }
    try {
      step.take(items);
    } catch (IOException | RuntimeException | StackOverflowError failure) {
      if (items.size() == 1) {
        faults.add(blame.apply(items.getFirst(), describe(failure)));
      } else {
        isolating(items.subList(0, items.size() / 2), step, blame);
        isolating(items.subList(items.size() / 2, items.size()), step, blame);
      }
    }
  }

  private void rewrite(List<Kernel> group) throws IOException {
    List<Excerpt> excerpts = Excerpt.read(unit(group, dialect::print), toolchain.newFolder());
    for (int position = 0; position < group.size(); position++) {
      try {
        specimens.add(treatment.apply(group.get(position), excerpts.get(position)));
      } catch (RuntimeException | StackOverflowError failure) {
        faults.add(fault(group.get(position), describe(failure)));
      }
    }
  }

  private <T> TranslationUnit unit(List<T> items, Function<T, Listing> listing) {
    return new TranslationUnit(dialect, items.stream().map(listing).toList());
  }

  private void compare(List<Specimen> group, Configuration configuration)
      throws IOException, InterruptedException {
    TranslationUnit rewritten = unit(group, specimen -> specimen.rewritten(configuration));
    List<Toolchain.Program> tuned = new ArrayList<>();
    for (Toolchain.Build build : Effort.CHOSEN.builds(configuration, number)) {
      tuned.add(toolchain.compile(rewritten, configuration, build));
    }
    Toolchain.Program original =
        toolchain.compile(unit(group, Specimen::original), configuration, Toolchain.Build.PLAIN);
    for (Specimen specimen : group) {
      try {
        compare(specimen, original, tuned);
      } catch (IOException failure) {
        faults.add(specimen.fault(configuration, describe(failure)));
      }
    }
  }

  private void compare(Specimen specimen, Toolchain.Program original, List<Toolchain.Program> tuned)
      throws IOException, InterruptedException {
    String expected = toolchain.run(original, specimen.kernel()).output();
    for (Toolchain.Program program : tuned) {
      Toolchain.Printed actual = toolchain.run(program, specimen.kernel());
      if (!actual.output().equals(expected)) {
        faults.add(
            specimen.fault(
                program.configuration(),
                "other bits\n--- expected\n%s--- got\n%s"
                    .formatted(
                        linesNotIn(expected, actual.output()),
                        linesNotIn(actual.output(), expected))));
        return;
      }
      if (program.configuration() == Configuration.FIRST
          && actual.errors().contains(TUNED_CODE_RAN)) {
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
    return new Fault(kernel, problem, dialect.print(kernel).report());
  }

  private static String describe(Throwable failure) {
    if (failure instanceof IOException) {
      return String.valueOf(failure.getMessage());
    }
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    return trace.toString();
  }
}
