package dev.afina.bench.kernels;

/** Jacobi's steps for the heat equation. The two grids swap places, so each step is a call. */
public final class Heat {
  private Heat() {}

  static void step(double[][] now, double[][] next) {
    for (int i = 1; i < now.length - 1; i++) {
      for (int j = 1; j < now[i].length - 1; j++) {
        next[i][j] =
            0.2 * (now[i][j] + now[i - 1][j] + now[i + 1][j] + now[i][j - 1] + now[i][j + 1]);
      }
    }
  }

  public static void main(String[] arguments) {
    double[][] now = Data.matrix(1000, 1000, 1);
    double[][] next = Data.matrix(1000, 1000, 1);
    for (int time = 0; time < 5000; time++) {
      step(now, next);
      double[][] old = now;
      now = next;
      next = old;
    }
    Data.print((Object) now);
  }
}
