/* The counters run up to the ends of the widest type, where a tile's end overflows. */
#include "bits.h"

#include <limits.h>

static double window[11][11];

static void halve(long from, long to) {
  for (long x = from; x < to; x++) /* expect: either */
    for (long y = from; y < to; y++) window[y - from][x - from] /= 2;
}

static void raise_rows(int to) {
  for (int x = to - 10; x < to; x++)
    for (int y = 0; y < 11; y++) window[y][to - x] += 1;
}

int main(void) {
  scatter(*window, 121, 10);
  halve(LONG_MAX - 11, LONG_MAX);
  halve(LONG_MIN, LONG_MIN + 11);
  raise_rows(INT_MAX);
  dump(*window, 121);
}
