/* Three counters outlive the nest, and the inner ones may never be set. */
#include "bits.h"

static double cube[6][7][9];

static void damp(int planes, int rows, int columns) {
  int p = 70, r = 80, c = 90;
  for (c = 0; c < columns; c++) /* expect: changed */
    for (r = 1; r <= rows; r++)
      for (p = 0; p < planes; p++) cube[p][r][c] -= 0.125;
  printf("%d %d %d\n", p, r, c);
}

int main(void) {
  scatter(**cube, 378, 1);
  damp(6, 6, 9);
  damp(6, 0, 9);
  damp(-1, 3, 2);
  damp(4, 4, 0);
  dump(**cube, 378);
}
