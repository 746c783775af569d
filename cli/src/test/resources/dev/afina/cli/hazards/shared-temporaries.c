/* Two temporaries are declared outside the nest, and printed after it. */
#include "bits.h"

static double points[14][9], distance[14][14];

static void measure(int count, int axes) {
  double gap = 7, squares = 8;
  for (int p = 0; p < count; p++) /* expect: changed */
    for (int q = 0; q < count; q++) {
      squares = 1e-9;
      for (int axis = 0; axis < axes; axis++) {
        gap = points[p][axis] - points[q + 1][axis];
        squares += gap * gap;
      }
      distance[q][p] = squares;
    }
  printf("%a %a\n", gap, squares);
}

int main(void) {
  scatter(*points, 126, 14);
  measure(13, 9);
  measure(3, 0);
  measure(0, 9);
  dump(*distance, 196);
}
