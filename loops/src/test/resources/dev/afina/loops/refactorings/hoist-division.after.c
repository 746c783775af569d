void example(int n, int total, double scale, double *restrict a) {
  if (n > 0) {
    int share = total / n;
    const double scale_fixed = scale * share;
    for (int i = 0; i < n; i++) {
      a[i] += scale_fixed + i;
    }
  }
}
