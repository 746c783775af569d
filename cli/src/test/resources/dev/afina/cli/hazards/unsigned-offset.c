/* The offset wraps around in 32 bits, and the sum wraps back. */
#include "bits.h"

static double from[169], to[169];

static void copy_row_above(unsigned n, int rows) {
  for (unsigned j = 0; j < n; j++) /* expect: changed */
    for (unsigned i = 1; i < n; i++) to[i * n + j] = from[i * n + j + rows * n];
}

int main(void) {
  scatter(from, 169, 1);
  copy_row_above(13, -1);
  dump(to, 169);
}
