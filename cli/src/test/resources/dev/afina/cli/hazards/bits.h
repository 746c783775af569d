/* Data whose sums depend on their order, and a printer that hides no bit. */
#include <stdio.h>

static inline void scatter(double *values, int count, unsigned state) {
  while (count-- > 0) {
    state = state * 1664525u + 1013904223u;
    *values++ = (state >> 8) / 16777213.0;
  }
}

static inline void dump(const double *values, int count) {
  while (count-- > 0) printf("%a\n", *values++);
}
