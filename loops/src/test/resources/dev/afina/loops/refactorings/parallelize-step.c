void example(unsigned n, unsigned gap, double *a) {
  for (unsigned i = 0; i < n; i += gap % 3 + 1)
    a[i] = 0;
}
