/* A macro, a type, a constant and a variable have the names that tiles would get. */
#include "bits.h"

#define x_tile 0.5
typedef double y_tile;
enum { x_end = 3, max = 4 };

static y_tile map[15][15], y_end = 1.75;

int main(void) {
  scatter(*map, 225, 9);
  for (int x = 0; x < 15; x++) /* expect: changed */
    for (int y = 0; y < 15; y++) map[y][x] = (y_tile)max * map[y][x] + x_tile * x_end - y_end;
  dump(*map, 225);
}
