void example(int n, double *restrict a, double *restrict b) {
  for (int i = 0; i < n; i++)
    a[i] *= 2;
  for (int k = 1; k < n; k++)
    b[k] = a[k] - a[k - 1];
}
