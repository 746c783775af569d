void example(int n, double a[restrict n][n]) {
  for (int j = 0; j < n; j++)
    for (int i = j + 1; i < n; i++)
      a[i][j] = 0;
}
