void example(int n, double a[restrict n][n]) {
  for (int i = 0; i < n; i += 3)
    for (int j = i; j < n; j += 2)
      a[j][i] = 0;
}
