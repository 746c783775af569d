void example(int n, double a[restrict n][n]) {
  if (n >= 2) {
    for (int i = 1; i < n; i++)
      for (int j = 0; j < i; j++)
        a[i][j] = 0;
  }
}
