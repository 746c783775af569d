package dev.afina.bench.kernels;

/** The LU decomposition of a matrix, in place. */
public final class Doolittle {
  private Doolittle() {}

  static void decompose(double[][] a) {
    int n = a.length;
    for (int i = 0; i < n; i++) {
      for (int j = 0; j < i; j++) {
        for (int k = 0; k < j; k++) {
          a[i][j] -= a[i][k] * a[k][j];
        }
        a[i][j] /= a[j][j];
      }
      for (int j = i; j < n; j++) {
        for (int k = 0; k < i; k++) {
          a[i][j] -= a[i][k] * a[k][j];
        }
      }
    }
  }

  public static void main(String[] arguments) {
    double[][] a = Data.matrix(1800, 1800, 1);
    for (int i = 0; i < a.length; i++) {
      a[i][i] += a.length;
    }
    decompose(a);
    Data.print((Object) a);
  }
}
