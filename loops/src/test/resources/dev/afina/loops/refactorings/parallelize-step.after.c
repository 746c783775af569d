void example(unsigned n, unsigned gap, double *a) {
  if (n > 0) {
    const unsigned int i_step = gap % 3 + 1;
    #pragma omp parallel for
    for (unsigned i = 0; i < n; i += i_step)
      a[i] = 0;
  }
}
