void example(int n, const double *a, const double *x, double *y) {
  if (n >= 1 && n <= 1000000000 &&
      ((__UINTPTR_TYPE__)(&y[n - 1] + 1) <= (__UINTPTR_TYPE__)&a[0] ||
        (__UINTPTR_TYPE__)(&a[(n - 1) * (long)n + (n - 1)] + 1) <= (__UINTPTR_TYPE__)&y[0]) &&
      ((__UINTPTR_TYPE__)(&y[n - 1] + 1) <= (__UINTPTR_TYPE__)&x[0] ||
        (__UINTPTR_TYPE__)(&x[n - 1] + 1) <= (__UINTPTR_TYPE__)&y[0])) {
    for (int i = 0; i < n - n % 2; i += 2) {
      double sum_0 = 0; // one for each row
      double sum = 0;
      for (int j = 0; j < n; j++) {
        sum_0 += a[i * n + j] * x[j];
        sum += a[(i + 1) * n + j] * x[j];
      }
      y[i] = sum_0;
      y[i + 1] = sum;
    }
    for (int i = n - n % 2; i < n; i++) {
      double sum = 0; // one for each row
      for (int j = 0; j < n; j++)
        sum += a[i * n + j] * x[j];
      y[i] = sum;
    }
  } else {
    for (int i = 0; i < n; i++) {
      double sum = 0; // one for each row
      for (int j = 0; j < n; j++)
        sum += a[i * n + j] * x[j];
      y[i] = sum;
    }
  }
}
