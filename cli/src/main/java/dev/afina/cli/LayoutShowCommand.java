package dev.afina.cli;

import dev.afina.exec.process.Supervisor;
import dev.afina.layout.bolt.Executable;
import dev.afina.layout.store.HotFunction;
import dev.afina.layout.store.MergedProfile;
import dev.afina.tuner.history.HistoryFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "show",
    description = "List a program's runs with their weights, and its hot path by function.",
    sortOptions = false,
    footerHeading = "%nExample:%n",
    footer = "  afina layout show app --top 10")
final class LayoutShowCommand implements Action {
  @Parameters(paramLabel = "PROGRAM", description = "The executable, as the linker left it.")
  private Path program = Path.of("");

  @Option(
      names = "--top",
      paramLabel = "N",
      description = "How many functions to list (default: 30).")
  private int top = 30;

  @Mixin private NetworkOptions network = new NetworkOptions();

  @Override
  public ExitStatus run(Invocation invocation) throws IOException {
    MergedProfile merged;
    try (Supervisor supervisor = invocation.supervisor();
        HistoryFile history = invocation.history()) {
      merged =
          Executable.read(invocation.directory().resolve(program), supervisor)
              .profileStore(history)
              .load(network.weighting());
    }
    Consumer<String> print = invocation.terminal()::result;
    print.accept("   Run  Seconds  Weight  Command");
    merged
        .latest()
        .forEach(run ->
            print.accept(
                "%6d %8.2f %7.3f  %s"
                    .formatted(run.number(), run.seconds(), run.weight(), run.label())));
    print.accept("Their weighted mean time is %.2f s.\n".formatted(merged.meanTime().seconds()));
    printFunctions(merged, print);
    return ExitStatus.DONE;
  }

  private void printFunctions(MergedProfile merged, Consumer<String> print) {
    List<HotFunction> functions = HotFunction.allIn(merged, network.annealing());
    print.accept(" Share  Function: its blocks on the hot path");
    functions.stream()
        .limit(Math.max(0, top))
        .forEach(it ->
            print.accept("%5.1f%%  %s: %s".formatted(100 * it.share(), it.name(), pathOf(it))));
    print.accept(
        "The hot path has %d blocks, in %d functions."
            .formatted(
                functions.stream().mapToInt(it -> it.hotPath().size()).sum(),
                functions.stream().filter(it -> !it.hotPath().isEmpty()).count()));
  }

  private static String pathOf(HotFunction function) {
    return function.hotPath().isEmpty()
        ? "none"
        : function.hotPath().stream().map(String::valueOf).collect(Collectors.joining(" "));
  }
}
