package dev.afina.cli.speculate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.cli.Shell;
import dev.afina.cli.jit.Jdk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Each kind of miss comes after some chunks have run, and changes nothing that the program sees.
 */
final class MissesIT {
  private static final String PROGRAM =
      """
      import java.util.*;

      public class Main {
        static volatile int factor = 1;

        static void product(double[][] a, double[][] b, double[][] c) {
          for (int i = 0; i < c.length; i++)
            for (int j = 0; j < 40; j++)
              for (int k = 0; k < 40; k++) c[i][j] += a[i][k] * b[k][j];
        }
        static void scatter(int[] to, double[][] a, double[][] c) {
          for (int i = 0; i < a.length; i++)
            for (int j = 0; j < 40; j++) c[to[i]][j] = 0.5 * c[to[i]][j] + a[i][j];
        }
        static void divide(long[][] a, long[][] by) {
          for (int i = 0; i < a.length; i++)
            for (int j = 0; j < 40; j++) a[i][j] = (a[i][j] + 1000) / by[i][j];
        }
        static void wrap(double[][] a, int step) {
          for (int i = 0; i < a.length; i++)
            for (int j = 0; j < 40; j++) if (i + step > j) a[i][j] += 1;
        }
        static void impure(double[][] a) {
          for (int i = 0; i < a.length; i++)
            for (int j = 0; j < 40; j++) a[i][j] *= factor;
        }
        static double[][] grid() {
          double[][] grid = new double[200][40];
          Random random = new Random(1);
          for (double[] row : grid) Arrays.setAll(row, j -> random.nextDouble());
          return grid;
        }
        static void show(Runnable nest, Object... arrays) {
          try { nest.run(); } catch (RuntimeException e) { e.printStackTrace(System.out); }
          System.out.println(Arrays.deepHashCode(arrays));
        }
        public static void main(String[] arguments) {
          double[][] a = grid(), b = grid(), c = grid();
          c[151] = c[150]; a[90] = c[89];
          show(() -> product(a, b, c), a, c);
          c[151] = c[151].clone(); a[90] = a[90].clone();
          c[170] = Arrays.copyOf(c[170], 25);
          show(() -> product(a, b, c), a, c);
          a[120] = null;
          show(() -> product(a, b, c), a, c);
          int[] to = new int[200];
          Arrays.setAll(to, i -> i < 130 ? 199 - i : i % 3);
          double[][] d = grid();
          show(() -> scatter(to, b, d), (Object) d);
          show(() -> wrap(d, Integer.MAX_VALUE - 100), (Object) d);
          show(() -> impure(d), (Object) d);
          long[][] e = new long[200][40], by = new long[200][40];
          for (long[] row : by) Arrays.fill(row, 7);
          by[140][20] = 0;
          Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println(Arrays.deepHashCode(e))));
          divide(e, by);
        }
      }
      """;

  private static final String LOOK_UP =
      """
      public class Main {
        static void count(int[][] bins, int[] keys) {
          for (int i = 0; i < 64; i++)
            for (int j = 0; j < bins.length; j++) bins[j][keys[i]] += j;
        }
        public static void main(String[] arguments) {
          int[][] bins = new int[40][250_000];
          %s
          count(bins, new java.util.Random(1).ints(64, 0, 250_000).toArray());
          System.out.println(java.util.Arrays.deepHashCode(bins));
        }
      }
      """;

  /** Each call throws in the middle of the nest, and the next follows at once. */
  private static final String THROWING =
      """
      public class Main {
        static void divide(long[][] a, long[] by) {
          for (int i = 0; i < a.length; i++)
            for (int j = 0; j < 4; j++) a[i][j] += (i + j + 100) / by[i];
        }
        public static void main(String[] arguments) {
          long[][] a = new long[60][4];
          long[] by = new long[60];
          java.util.Arrays.fill(by, 0, 30, 7);
          for (int call = 0; call < 500; call++)
            try { divide(a, by); } catch (ArithmeticException e) { a[0][0]++; }
          System.out.println(java.util.Arrays.deepHashCode(a));
        }
      }
      """;

  private Shell shell;

  @BeforeEach
  void enter(@TempDir Path temporary) throws IOException {
    shell = Shell.under(temporary);
  }

  @ParameterizedTest
  @EnumSource
  void theOriginalTakesOver(Jdk jdk) throws Exception {
    Jdk.build(shell, PROGRAM);
    Speculated speculated = Speculated.likeThePlainRun(shell, jdk, "rehearse=true");

    assertThat(speculated.run().err()).contains("/ by zero", "Main.java:17");
    assertThat(speculated.run().out())
        .contains("Index 25 out of bounds for length 25", "NullPointerException");
    assertThat(Stream.of("product", "scatter", "divide").map(speculated::chunks))
        .allMatch(chunks -> chunks > 3);
    assertThat(speculated.misses("product", "shared-rows")).isPositive();
    assertThat(speculated.misses("product", "rolled-back")).isGreaterThan(1);
    assertThat(speculated.misses("scatter", "wrong-guess")).isPositive();
    assertThat(speculated.misses("divide", "rolled-back")).isPositive();
    assertThat(speculated.misses("wrap", "overflow")).isPositive();
    assertThat(speculated.reasons("impure"))
        .singleElement()
        .asString()
        .contains("volatile field factor");
    // A chunk has at most 55 of the 200 rows.
    assertThat(speculated.versions("divide"))
        .allMatch(version -> version.get("largestCopyBytes").asLong() < 60 * 40 * 8);
  }

  @Test
  void aRehearsalMeetsTheCallAfterAnException() throws Exception {
    Jdk.build(shell, THROWING);
    Speculated speculated = Speculated.likeThePlainRun(shell, Jdk.JDK_17, "rehearse=true;plans=1");

    assertThat(speculated.misses("divide", "rolled-back")).isGreaterThanOrEqualTo(500);
  }

  @Test
  void aCopyThatDoesNotFitIsNotMade() throws Exception {
    Jdk.build(shell, LOOK_UP.formatted(""));
    Speculated speculated =
        Speculated.likeThePlainRun(
            shell, Jdk.JDK_25, "rehearse=true", "-Xmx70m", "-XX:+ExitOnOutOfMemoryError");

    assertThat(speculated.run().status()).isZero();
    assertThat(speculated.misses("count", "no-room")).isPositive();
  }

  @Test
  void nothingIsRolledBackBesideAnotherThread() throws Exception {
    Jdk.build(shell, LOOK_UP.formatted("new java.util.Timer(true);"));

    assertThat(
            Speculated.likeThePlainRun(shell, Jdk.JDK_25, "rehearse=true")
                .misses("count", "other-threads"))
        .isPositive();
  }
}
