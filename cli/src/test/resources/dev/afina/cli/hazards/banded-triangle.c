/* An upper triangle, split by a condition on the counters. */
#include "bits.h"

static double upper[18][18], side[18][18];

static void sweep(int order, int band) {
  for (int row = 0; row < order; row++) /* expect: changed */
    for (int column = row + 1; column < order; column++) {
      if (column - row < band || row == 0)
        upper[row][column] += upper[row][column - 1];
      else
        side[column][row] = upper[column][row] * 3;
    }
}

int main(void) {
  scatter(*upper, 324, 6);
  sweep(18, 5);
  sweep(9, 20);
  sweep(1, 1);
  dump(*upper, 324);
  dump(*side, 324);
}
