/* The launcher runs `afina loops` on this folder, to learn which classes to archive. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define AT(i, j) ((i) * n + (j))

void smooth(int n, const double *from, double *to) {
  for (int i = 1; i < n - 1; i++)
    for (int j = 1; j < n - 1; j++) {
      double sum = from[AT(i - 1, j)] + from[AT(i + 1, j)];
      if (sum > 0.0)
        to[AT(i, j)] += sqrt(sum);
    }
  for (int i = 0; i < n; i++)
    printf("%g\n", to[i]);
}
