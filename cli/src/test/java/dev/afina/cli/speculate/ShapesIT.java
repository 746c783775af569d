package dev.afina.cli.speculate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.cli.Shell;
import dev.afina.cli.jit.Jdk;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Nests that are easily lifted or modelled wrongly. */
final class ShapesIT {
  private static final String PROGRAM =
      """
      import java.util.*;

      public class Main {
        static final int N = 60;
        static final int[] TICKS = new int[1];

        static double chain(double[][] a, double level) {
          for (int j = 0; j < N; j++) {
            double x = level * a[N][j], next;
            if (x > 2) next = 1; else if (x > 1) next = 2; else next = 3;
            level = next;
            for (int i = 0; i < N; i++) a[i][j] += level;
          }
          return level;
        }
        static double afterALoop(double[][] a, double level) {
          for (int j = 0; j < N; j++) {
            double old = level;
            for (int i = 0; i < N; i++) a[i][j] += old;
            level = a[N][j];
          }
          return level;
        }
        static int reusedCounter(double[][] a, int k) {
          for (int j = 0; j < N; j++) {
            double old = k;
            for (k = 0; k < N; k++) a[k][j] += old;
            k = j;
          }
          return k;
        }
        static int emptySum(double[][] a, double[][] b) {
          for (int i = 0; i < N; i++)
            for (int j = 0; j < N; j++) {
              double sum = a[i][j];
              for (int k = 0; k < N - 1 - j; k++) sum += b[i][k] * b[k][j];
              a[i][j] = sum;
            }
          return 0;
        }
        static int times(int x, int y) { return x * y; }
        static int wrappedConstant(double[][] a) {
          for (int i = 0; i < N; i++)
            for (int j = 0; j < N; j++) {
              a[i][j] += 1;
              if (j > times(1000, 3_000_000)) a[i][j] *= 2;
            }
          return 0;
        }
        static int idleRemainder(double[][] a, int by) {
          for (int i = 0; i < N; i++)
            for (int j = 0; j < N; j++) {
              if (j < 100 % by && j < 0) a[i][j] = 0;
              a[i][j] += 1;
            }
          return 0;
        }
        static int idleLoad(double[][] a, int[] index) {
          for (int i = 0; i < N; i++)
            for (int j = 0; j < N; j++) {
              int row = index[index[j]];
              if (j != 9 && a[N][j] > 2) a[row][j] += 1;
            }
          return 0;
        }
        static int tick() { TICKS[0]++; return 1; }
        static int busyStep(double[][] a) {
          for (int t = 0; t < N; t++) {
            for (int i = 0; i < N; i++) for (int j = 0; j < N; j++) a[j][i] *= 0.5;
            for (int j = 0; j < N; j += tick()) a[t][j] += TICKS[0];
          }
          return 0;
        }
        static double[][] grid() {
          double[][] grid = new double[N + 1][N + 1];
          Random random = new Random(1);
          for (double[] row : grid) Arrays.setAll(row, j -> random.nextDouble());
          return grid;
        }
        static void show(java.util.function.Function<double[][], Object> nest) {
          for (int round = 0; round < 12; round++) {
            double[][] a = grid();
            try { System.out.println(nest.apply(a)); } catch (RuntimeException e) { System.out.println(e); }
            System.out.println(Arrays.deepHashCode(a));
          }
        }
        public static void main(String[] arguments) {
          show(a -> chain(a, 1));
          show(a -> afterALoop(a, 1));
          show(a -> reusedCounter(a, 1));
          show(a -> emptySum(a, grid()));
          show(a -> { a[30] = new double[N - 1]; return emptySum(a, grid()); });
          show(a -> wrappedConstant(a));
          show(a -> idleRemainder(a, 7));
          show(a -> idleRemainder(a, 0));
          show(a -> busyStep(a));
          int[] index = new Random(2).ints(N, 0, N).toArray();
          show(a -> idleLoad(a, index));
          index[9] = -1;
          show(a -> idleLoad(a, index));
        }
      }
      """;

  @Test
  void eachKeepsItsResultsAndExceptions(@TempDir Path temporary) throws Exception {
    Shell shell = Shell.under(temporary);
    Jdk.build(shell, PROGRAM);

    Speculated speculated = Speculated.likeThePlainRun(shell, Jdk.JDK_25, "rehearse=true");

    assertThat(Stream.of("chain", "afterALoop", "reusedCounter", "emptySum", "idleRemainder"))
        .allMatch(method -> speculated.chunks(method) > 0);
  }
}
