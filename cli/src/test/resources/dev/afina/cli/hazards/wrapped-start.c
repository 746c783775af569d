/* The first index wraps around, so the loop never starts, and never follows the null pointer. */
#include "bits.h"

struct shape {
  int width;
};
static double cells[13][13];

static void mark(unsigned centre, unsigned halo, unsigned n, const struct shape *shape) {
  for (unsigned i = centre - halo; i < n; i++) /* expect: changed */
    for (int j = 0; j < shape->width; j++) cells[i][j] += 1;
}

int main(void) {
  mark(0, 1, 5, NULL);
  mark(3, 1, 13, &(struct shape){11});
  dump(&cells[0][0], 169);
}
