/* Both loops count down by more than one, through zero. */
#include "bits.h"

static double comb[41][41];

static void fold(int top, int bottom) {
  for (int x = top; x >= bottom; x -= 3) /* expect: changed */
    for (int y = top - 1; y > bottom; y = y - 2) comb[20 + y][20 + x] -= comb[22 + y][20 + x] / 7;
}

int main(void) {
  scatter(*comb, 1681, 15);
  fold(18, -19);
  fold(-3, -16);
  fold(2, 2);
  fold(0, 9);
  dump(*comb, 1681);
}
