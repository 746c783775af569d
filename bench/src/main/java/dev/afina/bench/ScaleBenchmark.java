package dev.afina.bench;

import static dev.afina.bench.RunDirectory.AFINA;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

/** The command behind {@code bench/run scale}. */
@Command(
    name = "scale",
    description =
        "Measures the layout's history on a graph as large as Assis's largest, and the launcher's"
            + " delay.")
final class ScaleBenchmark implements Callable<Integer> {
  /** Each of the {@code TESTS} in a function adds two blocks and three edges. */
  private static final int FUNCTIONS = 1280;

  private static final int TESTS = 50;
  private static final int RECORDED_RUNS = 8;
  private static final int LAUNCHES = 300;

  @Override
  public Integer call() throws IOException, InterruptedException {
    RunDirectory directory = RunDirectory.create(1);
    Prerequisites.requireTools(directory, "time");
    build("large", largeProgram(), directory);
    System.out.print(
        Table.heading(List.of("Runs", "History, MB", "Merging and solving, s", "Peak, MB")));
    for (int run = 1; run <= RECORDED_RUNS; run++) {
      directory.afina("record", "layout", "record", "--", "./large", Integer.toString(run));
      if (run % 2 == 0) {
        measure(run, directory);
      }
    }
    build("small", "int main(void) { return 0; }", directory);
    directory.afina("deploy", "layout", "deploy", "small", "-o", "launched", "--every", "1000000");
    CommandRace.Times times =
        new CommandRace(directory)
            .run(List.of("./small"), List.of(List.of("./launched")), LAUNCHES);
    System.out.println(
        "\nThe launcher adds "
            + Table.figure(1000 * (times.rivals().getFirst() - times.original()), 2, " ms."));
    return ExitCode.OK;
  }

  private void measure(int runs, RunDirectory directory) throws IOException, InterruptedException {
    RunDirectory.Run show =
        directory
            .run(
                "show", List.of("time", "-f", "%M", "-o", "peak", AFINA, "layout", "show", "large"))
            .orThrow();
    double kilobytes = Double.parseDouble(Files.readString(directory.folder().resolve("peak")));
    double stored =
        Stream.of(requireNonNull(directory.folder().resolve("afina-home").toFile().listFiles()))
            .mapToLong(File::length)
            .sum();
    System.out.print(
        Table.lines(
            List.of(
                List.of(
                    Integer.toString(runs),
                    Table.figure(stored / 1e6, 1, ""),
                    Table.figure(show.seconds(), 1, ""),
                    Table.figure(kilobytes / 1000, 0, "")))));
  }

  private static void build(String name, String source, RunDirectory directory)
      throws IOException, InterruptedException {
    Files.writeString(directory.folder().resolve(name + ".c"), source);
    directory
        .run("build", List.of("gcc", "-O0", "-Wl,--emit-relocs", name + ".c", "-o", name))
        .orThrow();
  }

  /** Every branch goes both ways, with odds that depend on the argument. */
  private static String largeProgram() {
    String tests =
        IntStream.range(0, TESTS)
            .mapToObj(
                test -> "  if ((x = x * 69069 + 1) >> 24 < odds + %d) sum++;\n".formatted(3 * test))
            .collect(Collectors.joining());
    return "#include <stdlib.h>\nunsigned x, odds, sum;\n"
        + forEachFunction(number -> "void f%d(void) {\n%s}\n".formatted(number, tests))
        + "int main(int count, char **words) {\n"
        + "  odds = 20 + 8 * atoi(words[1]);\n"
        + "  for (int round = 0; round < 200; round++) {\n"
        + forEachFunction("    f%d();\n"::formatted)
        + "  }\n}\n";
  }

  private static String forEachFunction(IntFunction<String> text) {
    return IntStream.range(0, FUNCTIONS).mapToObj(text).collect(Collectors.joining());
  }
}
