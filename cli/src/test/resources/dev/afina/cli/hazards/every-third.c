/* A remainder picks the cells, and is negative for negative counters. */
#include "bits.h"

static double lattice[16][16];

int main(void) {
  scatter(*lattice, 256, 12);
  for (int x = -7; x < 7; x++) /* expect: changed */
    for (int y = -7; y < 7; y++)
      if ((x - y) % 3 != 1) {
        double pull = lattice[y + 7][x + 8] - lattice[y + 9][x + 8];
        lattice[y + 8][x + 8] += pull / 4;
      }
  dump(*lattice, 256);
}
