/* Threads that were started earlier do not round upwards. */
#include <fenv.h>
#include "bits.h"

static double a[13][13];

int main(void) {
  scatter(&a[0][0], 169, 4);
#pragma omp parallel
  fesetround(FE_TONEAREST);
  fesetround(FE_UPWARD);
  for (int j = 0; j < 13; j++) /* expect: changed */
    for (int i = 0; i < 13; i++) a[i][j] /= 3;
  dump(&a[0][0], 169);
}
