void example(unsigned long n, double *a) {
  for (unsigned long i = 0; i < n; i++)
    a[i] = i;
}
