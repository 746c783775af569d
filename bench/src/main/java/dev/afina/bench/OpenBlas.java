package dev.afina.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.math3.stat.StatUtils;

/** A program that times {@code dgemm} and {@code dsyrk}: the yardstick for tuned products. */
record OpenBlas(Path executable) {
  static OpenBlas build(Path source, RunDirectory directory)
      throws IOException, InterruptedException {
    Path executable = directory.folder().resolve("blas");
    List<String> command =
        List.of("gcc", "-O2", source.toString(), "-o", executable.toString(), "-lopenblas");
    directory.run("build-blas", command).orThrow();
    return new OpenBlas(executable);
  }

  /**
   * Times Afina's build in turn with the same products by the library.
   *
   * @param arguments the program's order and number of calls
   */
  List<Result.Product> race(
      Program program, RunDirectory directory, List<String> arguments, int rounds)
      throws IOException, InterruptedException {
    String calls = arguments.getLast();
    List<Output> ours = new ArrayList<>();
    List<Output> theirs = new ArrayList<>();
    for (int round = 0; round < rounds; round++) {
      ours.add(directory.run(Variant.AFINA.with(arguments)).output());
      List<String> command = sameAs(ours.getLast(), program, calls);
      theirs.add(directory.run("run-blas", command).orThrow().output());
    }
    String kernel = theirs.getFirst().value("kernel").orElseThrow();
    int count = Integer.parseInt(calls);
    return ours.getFirst().timedRoutines().stream()
        .map(routine ->
            new Result.Product(
                routine,
                orders(ours.getFirst()),
                median(ours, routine) / count,
                median(theirs, routine) / count,
                kernel))
        .toList();
  }

  /** The OpenBLAS command for the products that the program reported. */
  private List<String> sameAs(Output printed, Program program, String calls) {
    List<String> command =
        new ArrayList<>(List.of(executable.toString(), program.isFortran() ? "columns" : "rows"));
    command.addAll(orders(printed));
    command.addAll(List.of(printed.value("scalars").orElse("1 0").split("\\s+")));
    command.add(calls);
    command.addAll(printed.timedRoutines());
    return command;
  }

  private static List<String> orders(Output printed) {
    return List.of(printed.value("orders").orElseThrow().split("\\s+"));
  }

  private static double median(List<Output> runs, String routine) {
    return StatUtils.percentile(
        runs.stream().mapToDouble(run -> run.seconds(routine)).toArray(), 50);
  }
}
