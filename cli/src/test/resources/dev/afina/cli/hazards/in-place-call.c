/* Some callers pass one buffer twice, at an offset either way. */
#include "bits.h"

static void average(int n, double to[][12], double from[][12]) {
  for (int x = 1; x < n; x++) /* expect: changed */
    for (int y = 1; y < n; y++) to[y][x] = (from[y - 1][x] + from[y][x - 1]) / 2;
}

int main(void) {
  static double first[15][12], second[15][12];
  scatter(*first, 180, 11);
  average(12, second, first);
  average(12, first, first + 3);
  average(12, second + 2, second);
  dump(*first, 180);
  dump(*second, 180);
}
