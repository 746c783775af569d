package dev.afina.bench;

import static dev.afina.bench.Table.figure;

import dev.afina.bench.Arguments.Size;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tuned build's time over gcc's at other sizes, in bold where it misses the target. */
record SizeTable() implements Table {
  private static final double TARGET = 1.1;

  @Override
  public List<String> head() {
    return Table.row("Time over gcc's", Arrays.stream(Size.values()).map(Size::title));
  }

  @Override
  public List<List<String>> rows(Result result) {
    return List.of(
        Table.row(
            Table.name(result),
            Arrays.stream(Size.values()).map(size -> cell(result.sizes().get(size)))));
  }

  private static String cell(Result.@Nullable Ratio measured) {
    return switch (measured) {
      case null -> NONE;
      case Result.Exactly(double ratio) when ratio > TARGET -> Table.bold(figure(ratio, 2, ""));
      case Result.Exactly(double ratio) -> figure(ratio, 2, "");
      case Result.Below(double ratio) -> "< " + figure(ratio, 2, "");
      case Result.Dropped why -> why.text();
    };
  }
}
