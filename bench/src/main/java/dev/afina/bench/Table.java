package dev.afina.bench;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.math3.stat.StatUtils;

/** The results as Markdown. */
record Table(List<Result> results) {
  String markdown() {
    return speedUps() + products();
  }

  private String speedUps() {
    StringBuilder table = new StringBuilder(row("Program", Contender::title));
    table.append(row("---", _ -> "---:"));
    for (Result result : results) {
      table.append(row(result.program(), contender -> cell(result, contender)));
    }
    table.append(row("**Geometric mean**", this::mean));
    table.append(
        String.format(
            Locale.ROOT,
            "\nReal results were checked against gcc's to a relative %.0e.\n",
            Output.TOLERANCE));
    return table.toString();
  }

  private static String cell(Result result, Contender contender) {
    return switch (result.of(contender)) {
      case Result.Timed(double seconds) when contender == Contender.GCC ->
          String.format(Locale.ROOT, "%.2f s", seconds);
      case Result.Timed(double seconds) ->
          String.format(Locale.ROOT, "%.2f s, %.2f×", seconds, result.speedUp(contender));
      case Result.Dropped.FAILED -> "failed";
      case Result.Dropped.WRONG -> "wrong result";
    };
  }

  private String mean(Contender contender) {
    double[] speedUps = results.stream().mapToDouble(result -> result.speedUp(contender)).toArray();
    return String.format(Locale.ROOT, "**%.2f×**", StatUtils.geometricMean(speedUps));
  }

  private String products() {
    String rows =
        results.stream()
            .flatMap(
                result -> result.product().stream().map(product -> productRow(result, product)))
            .collect(Collectors.joining());
    String head =
        """

        | Product | Order | Afina | OpenBLAS | Its kernel | Share of its speed |
        | --- | ---: | ---: | ---: | --- | ---: |
        """;
    return rows.isEmpty() ? "" : head + rows;
  }

  private static String productRow(Result result, Result.Product product) {
    return String.format(
        Locale.ROOT,
        "| %s | %s | %.3f s | %.3f s | %s | %.0f%% |\n",
        result.program(),
        product.order(),
        product.afinaSeconds(),
        product.openBlasSeconds(),
        product.kernel(),
        100 * product.openBlasSeconds() / product.afinaSeconds());
  }

  private static String row(String head, Function<Contender, String> cell) {
    return Arrays.stream(Contender.values())
        .map(cell)
        .collect(Collectors.joining(" | ", "| " + head + " | ", " |\n"));
  }
}
