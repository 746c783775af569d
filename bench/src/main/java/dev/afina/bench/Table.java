package dev.afina.bench;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One part of the results, as Markdown. A row is a list of cells. */
interface Table {
  /** The cell of a figure that does not exist. */
  String NONE = "–";

  List<String> head();

  List<List<String>> rows(Result result);

  /** The rows that sum up all programs. */
  default List<List<String>> foot(List<Result> results) {
    return List.of();
  }

  /** Empty if no program has a row. */
  default String markdown(List<Result> results) {
    List<List<String>> body = results.stream().flatMap(result -> rows(result).stream()).toList();
    if (body.isEmpty()) {
      return "";
    }
    return heading(head()) + lines(body) + lines(foot(results));
  }

  static String heading(List<String> head) {
    return lines(List.of(head, row("---", Collections.nCopies(head.size() - 1, "---:").stream())));
  }

  static String lines(List<List<String>> rows) {
    return rows.stream()
        .map(cells -> "| " + String.join(" | ", cells) + " |\n")
        .collect(Collectors.joining());
  }

  static List<String> row(String first, Stream<String> rest) {
    return Stream.concat(Stream.of(first), rest).toList();
  }

  static String name(Result result) {
    return "`" + result.program() + "`";
  }

  static String figure(double value, int decimals, String unit) {
    return String.format(Locale.ROOT, "%." + decimals + "f", value) + unit;
  }

  static String bold(String text) {
    return "**" + text + "**";
  }

  /** What the benchmark can measure of a tuned program. Each part has a table. */
  enum Part {
    TIMES,
    BLAS,
    SIZES,
    TUNING;

    Table table() {
      return switch (this) {
        case TIMES -> new TimeTable();
        case BLAS -> new ProductTable();
        case SIZES -> new SizeTable();
        case TUNING -> new TuningTable();
      };
    }
  }
}
