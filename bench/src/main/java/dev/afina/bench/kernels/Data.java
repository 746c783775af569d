package dev.afina.bench.kernels;

import java.util.Arrays;
import java.util.SplittableRandom;

/** Makes the kernels' inputs, and sums up their results. */
final class Data {
  private Data() {}

  static double[][] matrix(int rows, int columns, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    double[][] matrix = new double[rows][columns];
    for (double[] row : matrix) {
      for (int j = 0; j < columns; j++) {
        row[j] = random.nextDouble();
      }
    }
    return matrix;
  }

  static void print(Object... arrays) {
    System.out.println(Arrays.deepHashCode(arrays));
  }
}
