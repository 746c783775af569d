void example(int n, double a[restrict n][n], const double *restrict x, double *restrict y) {
  for (int i = 0; i < n; i++)
    if (n > 0) {
      double y_0 = y[i];
      for (int j = 0; j < n; j++)
        y_0 += a[i][j] * x[j];
      y[i] = y_0;
    }
}
