package dev.afina.bench.kernels;

import java.util.SplittableRandom;

/** Floyd and Warshall's shortest paths between all pairs. */
public final class ShortestPaths {
  private ShortestPaths() {}

  public static void main(String[] arguments) {
    int n = 1900;
    SplittableRandom random = new SplittableRandom(1);
    int[][] distance = new int[n][n];
    for (int i = 0; i < n; i++) {
      for (int j = 0; j < n; j++) {
        distance[i][j] = i == j ? 0 : 1 + random.nextInt(10_000);
      }
    }
    for (int k = 0; k < n; k++) {
      for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
          distance[i][j] = Math.min(distance[i][j], distance[i][k] + distance[k][j]);
        }
      }
    }
    Data.print((Object) distance);
  }
}
