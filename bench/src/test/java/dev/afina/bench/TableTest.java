package dev.afina.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.bench.Arguments.Size;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;

class TableTest {
  private static final Result PRODUCT =
      new Result(
          "matmul.c",
          true,
          outcomes(new Result.Timed(1), Result.Dropped.FAILED, 0.5),
          List.of(new Result.Product("NT", List.of("10", "9", "11"), 0.08, 0.06, "Zen")),
          Map.of(
              Size.TINY, new Result.Exactly(1.25),
              Size.SMALL, new Result.Exactly(1.05),
              Size.LARGE, new Result.Below(0.4)),
          Optional.of(
              new Result.Tuning(
                  OptionalDouble.of(6),
                  new Result.Compiled(true, 1.5, 0),
                  Optional.of(new Result.Compiled(true, 1, 2)))));
  private static final Result FACTORIZATION =
      new Result(
          "lu.f",
          true,
          outcomes(Result.Dropped.WRONG, new Result.Timed(16), 2),
          List.of(),
          Map.of(Size.TINY, Result.Dropped.WRONG),
          Optional.empty());
  private static final List<Result> BOTH = List.of(PRODUCT, FACTORIZATION);

  @Test
  void aDroppedVariantCountsAsGcc() {
    assertThat(new TimeTable().markdown(BOTH))
        .isEqualTo(
            """
            | Program | gcc | Graphite | Polly | Afina, 1 thread | Afina, 2 threads | Over the best other |
            | --- | ---: | ---: | ---: | ---: | ---: | ---: |
            | `matmul.c` | 4.00 s | 1.00 s, 4.00× | failed | 1.00 s, 4.00× | 0.50 s, 8.00× | 2.00× |
            | `lu.f` | 4.00 s | wrong result | 16.00 s, 0.25× | 4.00 s, 1.00× | 2.00 s, 2.00× | 2.00× |
            | **Geometric mean** | **1.00×** | **2.00×** | **0.50×** | **2.00×** | **4.00×** | **2.00×** |
            """);
  }

  @Test
  void onlyProductsStandBesideOpenBlas() {
    assertThat(new ProductTable().markdown(BOTH))
        .endsWith("| `matmul.c` | NT | 10, 9, 11 | 80.0 ms | 60.0 ms | Zen | 75% |\n");
    assertThat(new ProductTable().markdown(List.of(FACTORIZATION))).isEmpty();
  }

  @Test
  void aSizeThatMissesTheTargetIsBold() {
    assertThat(new SizeTable().markdown(BOTH))
        .contains("| `matmul.c` | **1.25** | 1.05 | < 0.40 |", "| `lu.f` | wrong result | – | – |");
  }

  @Test
  void aWrongResultAtAnotherSizeIsAFailure() {
    assertThat(PRODUCT.afinaSucceeded()).isTrue();
    assertThat(FACTORIZATION.afinaSucceeded()).isFalse();
  }

  @Test
  void theMedianLeavesOutProgramsThatGainedNothing() {
    assertThat(new TuningTable().markdown(BOTH))
        .contains(
            "| `matmul.c` | 6.0 s | 1.5 s | 0 | 2 |",
            "| `lu.f` | no gain |",
            "| **Median** | **6.0 s** | **1.5 s** |");
  }

  private static Map<Variant, Result.Outcome> outcomes(
      Result.Outcome graphite, Result.Outcome polly, double afinaSeconds) {
    return Map.of(
        Variant.GCC, new Result.Timed(4),
        Variant.GRAPHITE, graphite,
        Variant.POLLY, polly,
        Variant.AFINA_ON_ONE, new Result.Timed(2 * afinaSeconds),
        Variant.AFINA, new Result.Timed(afinaSeconds));
  }
}
