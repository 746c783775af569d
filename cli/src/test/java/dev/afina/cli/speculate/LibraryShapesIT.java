package dev.afina.cli.speculate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.cli.Shell;
import dev.afina.cli.jit.Jdk;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Loops as libraries write them get versions, and give way to the original where a speculation
 * fails.
 */
final class LibraryShapesIT {
  private static final String PROGRAM =
      """
      import java.util.*;
      public class Main {
          static final int N = 110;
          static boolean verbose;
          double norm;
          int calls;
          interface Matrix { double get(int i, int j); void set(int i, int j, double x); int size(); }
          static class Dense implements Matrix {
              final double[][] rows;
              Dense(double[][] rows) { this.rows = rows; }
              void check(int i) { if (i < 0 || i >= size()) throw new IllegalArgumentException("row " + i); }
              public int size() { return rows == null || rows[0] == null ? 0 : rows[0].length; }
              public double get(int i, int j) { check(i); return rows[i][j]; }
              public void set(int i, int j, double x) { check(i); rows[i][j] = x; }
          }
          static class Doubled extends Dense {
              Doubled(double[][] rows) { super(rows); }
              public double get(int i, int j) { return 2 * rows[i][j]; }
          }
          static class Holder<T> { T held; }
          static int accessors(Holder<Matrix> a, Matrix c, int n) {
              for (int i = 0; i < n; i++)
                  for (int j = 0; j < c.size(); j++) c.set(i, j, c.get(i, j) + a.held.get(j, i));
              return 0;
          }
          static int runningIndices(double[] a, double[] b, double[] c, int n, int end) {
              for (int i = 0; i < n; i++) {
                  int inA = i * n, inB = 0;
                  while (inB != end) {
                      int inC = i * n, stop = inB + n;
                      double factor = a[inA++];
                      while (inB < stop) c[inC++] += factor * b[inB++];
                  }
              }
              return 0;
          }
          static int blocksOfOneArray(double[] from, double[] to, int row, int other, int at) {
              int end = at + 400;
              while (at != end) {
                  double sum = 0;
                  for (int k = 20, p = row, q = other; --k >= 0; ) sum += from[p++] * from[q++];
                  to[at++] -= sum;
                  row += 7;
              }
              return at + row;
          }
          static double abs(double x) { return Double.longBitsToDouble(Double.doubleToRawLongBits(x) & Long.MAX_VALUE); }
          double fieldsAndColdCall(double[][] a) {
              for (int i = 0; i < N; i++) {
                  if (verbose) System.out.println(i);
                  for (int j = 0; j < N; j++) a[j][i] = abs(a[j][i] - 0.5);
                  norm += a[0][i];
                  calls++;
              }
              return norm + calls;
          }
          static int solve(double[][] a, double[] x, int columns) {
              for (int i = 0; i < N; i++) {
                  double sum = 0;
                  for (int k = 0; k < Math.min(i, columns); k++) sum += a[i][k] * x[k];
                  if (a[i][i] < 0) return i;
                  x[i] = (x[i] - sum) / N;
              }
              return -1;
          }
          static double[] flat(int seed) { return new Random(seed).doubles(N * N).toArray(); }
          static double[][] grid() {
              Random random = new Random(1);
              double[][] grid = new double[N][];
              Arrays.setAll(grid, i -> random.doubles(N).toArray());
              return grid;
          }
          static void show(java.util.function.BiFunction<double[][], double[], Object> nest) {
              for (int round = 0; round < 6; round++) {
                  double[][] a = grid();
                  double[] x = flat(round);
                  try { System.out.println(nest.apply(a, x)); } catch (RuntimeException e) { System.out.println(e); }
                  System.out.println(Arrays.deepHashCode(new Object[] {a, x}));
              }
          }
          public static void main(String[] arguments) {
              Holder<Matrix> holder = new Holder<>();
              holder.held = new Dense(grid());
              show((a, x) -> accessors(holder, new Dense(a), N));
              show((a, x) -> accessors(holder, new Dense(a), N + 1));
              holder.held = new Doubled(grid());
              show((a, x) -> accessors(holder, new Dense(a), N));
              show((a, x) -> runningIndices(flat(7), flat(8), x, N, N * N));
              show((a, x) -> runningIndices(flat(7), flat(8), x, N, N * N - 1));
              show((a, x) -> blocksOfOneArray(x, x, 0, 50, 5000));
              show((a, x) -> blocksOfOneArray(x, x, 0, 50, 40));
              Main main = new Main();
              show((a, x) -> main.fieldsAndColdCall(a));
              verbose = true;
              show((a, x) -> main.fieldsAndColdCall(a));
              show((a, x) -> solve(a, x, 70));
              show((a, x) -> { a[60][60] = -1; return solve(a, x, 70); });
          }
      }
      """;

  @Test
  void eachGetsVersionsAndKeepsItsResults(@TempDir Path temporary) throws Exception {
    Shell shell = Shell.under(temporary);
    Jdk.build(shell, PROGRAM);

    Speculated speculated = Speculated.likeThePlainRun(shell, Jdk.JDK_25, "rehearse=true;plans=3");

    assertThat(
            Stream.of(
                "accessors", "runningIndices", "blocksOfOneArray", "fieldsAndColdCall", "solve"))
        .allMatch(method -> speculated.chunks(method) > 10);
    assertThat(Stream.of("accessors", "runningIndices", "fieldsAndColdCall"))
        .allMatch(method -> speculated.misses(method, "side-exit") > 0);
    assertThat(speculated.misses("blocksOfOneArray", "shared-rows")).isPositive();
    assertThat(speculated.misses("solve", "rolled-back")).isPositive();
    assertThat(speculated.versions("solve"))
        .anyMatch(version -> version.get("changes").asText().contains("jammed"));
  }
}
