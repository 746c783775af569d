/* A table of row pointers that comes round to the same three rows. */
#include "bits.h"

static void accumulate(int count, double **rows) {
  for (int x = 0; x < 9; x++) /* expect: either */
    for (int y = 1; y < count; y++) rows[y][x] = rows[y][x] / 3 + rows[y - 1][x + 1];
}

int main(void) {
  static double store[12][10];
  double *rows[12];
  scatter(*store, 120, 13);
  for (int ring = 12; ring >= 3; ring -= 9) {
    for (int y = 0; y < 12; y++) rows[y] = store[y % ring];
    accumulate(12, rows);
  }
  dump(*store, 120);
}
