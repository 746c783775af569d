package dev.afina.bench.kernels;

/**
 * A sparse product whose columns look linear wherever a sample begins, so that every guess fails.
 * Its rows are shared, too.
 */
public final class Misleading {
  private Misleading() {}

  public static void main(String[] arguments) {
    int n = 2000;
    int width = 200;
    SparseMatrix a =
        new SparseMatrix(
            n, width, (row, place) -> place < width / 2 ? row + place : row * place % n);
    double[][] b = Data.matrix(n, 500, 2);
    double[][] c = new double[n + width][500];
    c[1] = c[0];
    for (int round = 0; round < 12; round++) {
      BandScatter.scatter(a, b, c, 500);
    }
    Data.print((Object) c);
  }
}
