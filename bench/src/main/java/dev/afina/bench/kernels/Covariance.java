package dev.afina.bench.kernels;

/** The covariance of the columns of a table. */
public final class Covariance {
  private Covariance() {}

  static double[][] of(double[][] data, int rows, int columns) {
    double[] mean = new double[columns];
    for (int j = 0; j < columns; j++) {
      for (int i = 0; i < rows; i++) {
        mean[j] += data[i][j];
      }
      mean[j] /= rows;
    }
    double[][] covariance = new double[columns][columns];
    for (int i = 0; i < columns; i++) {
      for (int j = i; j < columns; j++) {
        for (int k = 0; k < rows; k++) {
          covariance[i][j] += (data[k][i] - mean[i]) * (data[k][j] - mean[j]);
        }
        covariance[i][j] /= rows - 1;
        covariance[j][i] = covariance[i][j];
      }
    }
    return covariance;
  }

  public static void main(String[] arguments) {
    Data.print((Object) of(Data.matrix(1600, 1050, 1), 1600, 1050));
  }
}
