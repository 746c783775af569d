package dev.afina.bench.kernels;

/** The product of two matrices. */
public final class Product {
  private Product() {}

  public static void main(String[] arguments) {
    int n = 1100;
    double[][] a = Data.matrix(n, n, 1);
    double[][] b = Data.matrix(n, n, 2);
    double[][] c = new double[n][n];
    for (int i = 0; i < a.length; i++) {
      for (int j = 0; j < b[0].length; j++) {
        double sum = 0;
        for (int k = 0; k < b.length; k++) {
          sum += a[i][k] * b[k][j];
        }
        c[i][j] = sum;
      }
    }
    Data.print((Object) c);
  }
}
