/* The outer loop prints, so only the nest inside it is in reach. */
#include "bits.h"

static double heat[10][13];

int main(void) {
  scatter(*heat, 130, 17);
  for (int step = 0; step < 3; step++) { /* expect: changed */
    for (int x = 0; x < 13; x++)
      for (int y = 0; y < 10; y++) heat[y][x] *= heat[y][x] + step;
    dump(*heat, 130);
  }
}
