package dev.afina.bench.kernels;

import java.util.SplittableRandom;

/** A sparse matrix with random columns, times a dense one. No guess holds for its columns. */
public final class SparseProduct {
  private SparseProduct() {}

  static void multiply(SparseMatrix a, double[][] b, double[][] c) {
    for (int i = 0; i < c.length; i++) {
      for (int j = 0; j < c[i].length; j++) {
        for (int p = a.start[i]; p < a.start[i + 1]; p++) {
          c[i][j] += a.value[p] * b[a.column[p]][j];
        }
      }
    }
  }

  public static void main(String[] arguments) {
    int n = 3000;
    SplittableRandom random = new SplittableRandom(1);
    SparseMatrix a = new SparseMatrix(n, 300, (_, _) -> random.nextInt(n));
    double[][] b = Data.matrix(n, 800, 2);
    double[][] c = new double[n][800];
    for (int round = 0; round < 2; round++) {
      multiply(a, b, c);
    }
    Data.print((Object) c);
  }
}
