void example(int n, double *restrict a, double *restrict b) {
  for (int i = 0; i < (n < 1 ? n : 1); i++)
    a[i] *= 2;
  for (int i = 1; i < n; i++) {
    a[i] *= 2;
    b[i] = a[i] - a[i - 1];
  }
}
