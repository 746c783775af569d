package dev.afina.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class TableTest {
  @Test
  void aDroppedContenderCountsAsGcc() {
    Result product =
        new Result(
            "matmul.c",
            outcomes(new Result.Timed(1), Result.Dropped.FAILED, 0.5),
            Optional.of(new Result.Product("1300", 0.08, 0.06, "Zen")));
    Result factorization =
        new Result(
            "lu.f", outcomes(Result.Dropped.WRONG, new Result.Timed(16), 2), Optional.empty());

    assertThat(new Table(List.of(product, factorization)).markdown())
        .isEqualTo(
            """
            | Program | gcc | Graphite | Polly | Afina |
            | --- | ---: | ---: | ---: | ---: |
            | matmul.c | 4.00 s | 1.00 s, 4.00× | failed | 0.50 s, 8.00× |
            | lu.f | 4.00 s | wrong result | 16.00 s, 0.25× | 2.00 s, 2.00× |
            | **Geometric mean** | **1.00×** | **2.00×** | **0.50×** | **4.00×** |

            Real results were checked against gcc's to a relative 1e-09.

            | Product | Order | Afina | OpenBLAS | Its kernel | Share of its speed |
            | --- | ---: | ---: | ---: | --- | ---: |
            | matmul.c | 1300 | 0.080 s | 0.060 s | Zen | 75% |
            """);
  }

  private static Map<Contender, Result.Outcome> outcomes(
      Result.Outcome graphite, Result.Outcome polly, double afinaSeconds) {
    return Map.of(
        Contender.GCC,
        new Result.Timed(4),
        Contender.GRAPHITE,
        graphite,
        Contender.POLLY,
        polly,
        Contender.AFINA,
        new Result.Timed(afinaSeconds));
  }
}
