/* Builds and runs only where OpenMP's header and library are both there. */
#include <omp.h>
#include <stdio.h>

int main(void) {
  printf("version %d, threads: %d\n", _OPENMP, omp_get_max_threads());
  return 0;
}
