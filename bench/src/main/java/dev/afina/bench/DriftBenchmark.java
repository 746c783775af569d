package dev.afina.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

/** The command behind {@code bench/run drift}: the experiment of Assis (2005), on SQLite. */
@Command(
    name = "drift",
    description =
        "Lays SQLite out from a sequence of drifting inputs, and measures each layout on the next"
            + " one.",
    showDefaultValues = true)
final class DriftBenchmark implements Callable<Integer> {
  private static final int INPUTS = 20;
  private static final int TIMED_WORK = 4000;
  private static final int COUNTED_WORK = 500;
  private static final String ORIGINAL = "./program";
  private static final List<String> EVENTS =
      List.of("taken branches", "mispredictions", "I1 misses");

  /** Each is rebuilt from all earlier runs, except {@code FIRST}, which is built once. */
  private enum Layout {
    FIRST("Pettis-Hansen, first run", "--merge sum --blocks pettis-hansen"),
    SUM("Sum", "--merge sum --blocks pettis-hansen"),
    BAYES("History model", "--merge bayes"),
    UNBOOSTED("Without its boost", "--merge bayes --no-boost --blocks pettis-hansen"),
    RECENT("Recent, ext-TSP", "--merge recent");

    private final String title;
    private final String options;

    Layout(String title, String options) {
      this.title = title;
      this.options = options;
    }
  }

  @Option(
      names = "--runs",
      paramLabel = "N",
      description = "Timed runs of each layout on each input.")
  private int runs = 5;

  @Option(names = "--every", paramLabel = "N", description = "Measure on one input in so many.")
  private int every = 1;

  @Override
  public Integer call() throws IOException, InterruptedException {
    RunDirectory scratch = RunDirectory.create(runs);
    RunDirectory directory = LayoutProgram.SQLITE.build(scratch);
    Optional<Perf> perf = Perf.find(directory);
    if (perf.isEmpty()) {
      Prerequisites.requireTools(scratch, "valgrind");
    }
    EventCounter counter = perf.isPresent() ? perf.get() : new Valgrind(directory);
    System.out.print(
        Table.heading(
            Stream.concat(
                    Stream.of("Input", "Over the original's"),
                    Stream.of(Layout.values()).map(it -> it.title))
                .toList()));
    for (int input = 1; input <= INPUTS; input++) {
      if (input > 1 && input % Math.max(1, every) == 0) {
        measure(input, counter, directory);
      }
      afina("record -- " + String.join(" ", command(ORIGINAL, input, TIMED_WORK)), directory);
      if (input == 1) {
        build(Layout.FIRST, directory);
      }
    }
    return ExitCode.OK;
  }

  /** The inputs drift from transactions to text, then to reports, and back to transactions. */
  private static List<String> command(String binary, int input, int work) {
    IntUnaryOperator peakingAt = peak -> Math.max(0, 90 - 15 * Math.abs(input - peak));
    return List.of(
        "%s %d %d %d %d"
            .formatted(binary, input, work, peakingAt.applyAsInt(8), peakingAt.applyAsInt(14))
            .split(" ", -1));
  }

  private void measure(int input, EventCounter counter, RunDirectory directory)
      throws IOException, InterruptedException {

    List<Double> original = counter.eventsOf(command(ORIGINAL, input, COUNTED_WORK));
    List<List<Double>> events = new ArrayList<>();
    List<List<String>> rivals = new ArrayList<>();
    for (Layout layout : Layout.values()) {
      if (layout != Layout.FIRST) {
        build(layout, directory);
      }
      events.add(counter.eventsOf(command("./" + layout, input, COUNTED_WORK)));
      rivals.add(command("./" + layout, input, TIMED_WORK));
    }
    CommandRace.Times times =
        new CommandRace(directory).run(command(ORIGINAL, input, TIMED_WORK), rivals, runs);
    print(input, "time", times.speedups().stream().map(speedup -> 1 / speedup));
    for (int event = 0; event < original.size(); event++) {
      int index = event;
      print(
          input,
          EVENTS.get(event) + (counter instanceof Valgrind ? ", simulated" : ""),
          events.stream().map(it -> it.get(index) / original.get(index)));
    }
  }

  private static void print(int input, String measure, Stream<Double> ratios) {
    Stream<String> cells =
        Stream.concat(Stream.of(measure), ratios.map(it -> Table.figure(it, 2, "")));
    System.out.print(Table.lines(List.of(Table.row(Integer.toString(input), cells))));
  }

  private static void build(Layout layout, RunDirectory directory)
      throws IOException, InterruptedException {
    afina("build program -o " + layout + " " + layout.options, directory);
  }

  private static void afina(String line, RunDirectory directory)
      throws IOException, InterruptedException {
    directory.afina("afina", ("layout " + line).split(" ", -1));
  }
}
