void example(int n, int total, double scale, double *restrict a) {
  for (int i = 0; i < n; i++) {
    int share = total / n;
    a[i] += scale * share + i;
  }
}
