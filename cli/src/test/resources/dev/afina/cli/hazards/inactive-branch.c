/* Another build reads a neighbour that this one does not. also with: -DUPWIND */
#include "bits.h"

static double flow[13][13];

int main(void) {
  scatter(*flow, 169, 7);
  for (int x = 0; x < 12; x++) /* expect: either */
    for (int y = 1; y < 13; y++) {
#if defined(UPWIND)
      flow[y][x] -= flow[y - 1][x + 1];
#else
      flow[y][x] -= 0.5;
#endif
    }
  dump(*flow, 169);
}
