package dev.afina.bench.kernels;

/** Bodies under gravity, each pulled by all others. */
public final class Bodies {
  private static final double STEP = 1e-6;

  private final double[][] place;
  private final double[][] speed;

  private Bodies(int count) {
    place = Data.matrix(2, count, 1);
    speed = new double[2][count];
  }

  private void advance() {
    double[] x = place[0];
    double[] y = place[1];
    for (int i = 0; i < x.length; i++) {
      double pullX = 0;
      double pullY = 0;
      for (int j = 0; j < x.length; j++) {
        double dx = x[j] - x[i];
        double dy = y[j] - y[i];
        double square = dx * dx + dy * dy + 1e-4;
        double pull = 1 / (square * Math.sqrt(square));
        pullX += dx * pull;
        pullY += dy * pull;
      }
      speed[0][i] += STEP * pullX;
      speed[1][i] += STEP * pullY;
    }
    for (int i = 0; i < x.length; i++) {
      x[i] += STEP * speed[0][i];
      y[i] += STEP * speed[1][i];
    }
  }

  public static void main(String[] arguments) {
    Bodies bodies = new Bodies(4000);
    for (int time = 0; time < 150; time++) {
      bodies.advance();
    }
    Data.print(bodies.place, bodies.speed);
  }
}
