package dev.afina.bench.kernels;

/**
 * The transpose of a band matrix in compressed rows, times a dense one. It writes through its
 * columns, which are linear.
 */
public final class BandScatter {
  private BandScatter() {}

  static void scatter(SparseMatrix a, double[][] b, double[][] c, int columns) {
    for (int j = 0; j < columns; j++) {
      for (int i = 0; i < b.length; i++) {
        for (int p = a.start[i]; p < a.start[i + 1]; p++) {
          c[a.column[p]][j] += a.value[p] * b[i][j];
        }
      }
    }
  }

  public static void main(String[] arguments) {
    int n = 3000;
    int width = 600;
    double[][] c = new double[n + width][1000];
    scatter(new SparseMatrix(n, width, Integer::sum), Data.matrix(n, 1000, 2), c, 1000);
    Data.print((Object) c);
  }
}
