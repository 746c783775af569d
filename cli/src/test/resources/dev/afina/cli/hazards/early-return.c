/* The nest stops at the first large pivot, so its order shows. */
#include "bits.h"

static double table[11][12];

static int normalize(void) {
  for (int column = 0; column < 12; column++) /* expect: refused */
    for (int row = 0; row < 11; row++) {
      if (column > 4 && table[row][column] > 0.9) return row;
      table[row][column] /= 3;
    }
  return -1;
}

int main(void) {
  scatter(*table, 132, 2);
  printf("%d\n", normalize());
  dump(*table, 132);
}
