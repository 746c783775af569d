package dev.afina.jit.train;

import dev.afina.bytecode.Features;
import dev.afina.jit.learn.Example;
import dev.afina.jit.plan.Option;
import dev.afina.jit.scan.FeatureTable;
import java.util.List;
import java.util.function.Consumer;

/** Training rows as CSV, with each plan as a vector of options. */
public final class ExampleTable {
  private static final List<Option> OPTIONS = List.of(Option.values());

  private ExampleTable() {}

  public static void print(List<Example> examples, Consumer<String> lines) {
    lines.accept(
        FeatureTable.row(
            List.of("program", "method"), Features.NAMES, OPTIONS, List.of("share", "gain")));
    for (Example example : examples) {
      lines.accept(
          FeatureTable.row(
              List.of(example.program(), example.method()),
              example.features().cells(),
              OPTIONS.stream().map(option -> example.plan().has(option) ? 1 : 0).toList(),
              List.of("%.6f".formatted(example.share()), "%.4f".formatted(example.gain()))));
    }
  }
}
