/* With unsigned bounds of zero, anything subtracted wraps around. */
#include "bits.h"

static double sums[12][15];

static void prefix(unsigned rows, unsigned long columns) {
  for (unsigned long x = 2; x < columns; x++) /* expect: changed */
    for (unsigned y = 0; y < rows; y++) sums[y][x] += sums[y][x - 2];
}

int main(void) {
  scatter(*sums, 180, 16);
  prefix(12, 15);
  prefix(0, 15);
  prefix(12, 0);
  prefix(1, 3);
  dump(*sums, 180);
}
