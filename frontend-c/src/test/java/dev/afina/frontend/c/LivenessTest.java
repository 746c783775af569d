package dev.afina.frontend.c;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.frontend.Site;
import dev.afina.ir.Nest;
import dev.afina.ir.Variable;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LivenessTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          NEST                                                                |
          NEST return sum;                                                    | sum
          NEST for (i = 0; i < n; i++) { sum = 0; a[i] = sum; }               |
          NEST for (i = 0; i < n; i++) sum = 0; return sum;                   | sum
          NEST if (n) i = 0; return i;                                        | i
          NEST if (n) i = 0; else i = n = 1; return i;                        |
          NEST n && (i = 0); return i;                                        | i
          while (n--) { a[0] = sum; NEST }                                    | sum
          while (n--) { sum = 0; a[0] = sum; NEST }                           |
          do { NEST if (n) break; i = 0; } while (0); return i;               | i
          again: a[0] = i; NEST if (n--) goto again;                          | i
          NEST goto end; i = sum; end: return 0;                              |
          NEST switch (n) { case 0: i = 0; case 1: return i; }                | i
          double *p = &sum; NEST return *p;                                   | sum
          NEST TRACE(sum);                                                    | sum
          NEST asm("" : : "r"(i));                                            | i
          """)
  void findsTheScalarsThatLaterCodeMayRead(String code, String live) {
    String nest = "for (i = 0; i < n; i++) { sum = a[i]; a[i] = sum * sum; }";
    Site site =
        CSource.of(
                "#define TRACE(x)\ndouble f(int n, double *a) { int i; double sum;\n"
                    + code.replace("NEST", nest)
                    + "\n}")
            .first();

    Nest read = CSource.read(site instanceof Site.Read ? site : site.inner().getFirst()).nest();
    assertThat(read.liveAfter()).map(Variable::name).isEqualTo(Stream.ofNullable(live).toList());
  }

  @Test
  void whatOutlivesTheCallIsLive() {
    Nest nest =
        CSource.of(
                "int i; void f(int *out) { static int k; for (i = 0; i < 9; i++) *out = k = i; }")
            .nest();

    assertThat(nest.liveAfter())
        .map(CSource::spellingOf)
        .containsExactlyInAnyOrder("i", "k", "*out");
  }
}
