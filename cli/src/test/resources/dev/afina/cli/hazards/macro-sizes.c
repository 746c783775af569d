/* The sizes are macros that another build sets otherwise. also with: -DWIDTH=3 */
#include "bits.h"

#if !defined(WIDTH)
#define WIDTH 17
#endif
#define HEIGHT (WIDTH + 2)
#define CELL(y, x) ((x) + WIDTH * (y))

static double height[WIDTH * HEIGHT], slope[WIDTH * HEIGHT];

int main(void) {
  scatter(height, WIDTH * HEIGHT, 8);
  for (int x = 1; x < WIDTH; x++) /* expect: changed */
    for (int y = 1; y < HEIGHT; y++) slope[CELL(y, x)] = height[CELL(y, x)] - height[CELL(y - 1, x - 1)];
  dump(slope, WIDTH * HEIGHT);
}
