void example(unsigned long n, double *a) {
  if (n > 0) {
    for (unsigned long i = n; i > 0; i--)
      a[i - 1] = i - 1;
  }
}
