package dev.afina.bench;

import static dev.afina.bench.Table.figure;

import java.util.List;

/** Each tuned product beside OpenBLAS's. */
record ProductTable() implements Table {
  @Override
  public List<String> head() {
    return List.of(
        "Program", "Routine", "m, n, k", "Afina", "OpenBLAS", "Its kernel", "Share of its speed");
  }

  @Override
  public List<List<String>> rows(Result result) {
    return result.products().stream().map(product -> row(result, product)).toList();
  }

  private static List<String> row(Result result, Result.Product product) {
    return List.of(
        Table.name(result),
        product.routine(),
        String.join(", ", product.orders()),
        figure(1000 * product.afinaSeconds(), 1, " ms"),
        figure(1000 * product.openBlasSeconds(), 1, " ms"),
        product.kernel(),
        figure(100 * product.openBlasSeconds() / product.afinaSeconds(), 0, "%"));
  }
}
