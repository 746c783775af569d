/* A macro that looks like a constant advances a generator. */
#include "bits.h"

static unsigned seed = 9;
#define NOISE ((seed = seed * 69069u + 1u) % 1000u)

static double image[10][14];

int main(void) {
  for (int x = 0; x < 14; x++) /* expect: either */
    for (int y = 0; y < 10; y++) image[y][x] += NOISE;
  dump(*image, 140);
}
