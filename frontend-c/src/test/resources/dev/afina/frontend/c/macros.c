/* Sizes, types and subscripts that another build changes. */
#include <math.h>
#include <stdio.h>

#ifndef N
#define N 9
#endif
#ifdef SINGLE
#define DATA_TYPE float
#define SCALAR(x) x##f
#define ROOT(x) sqrtf(x)
#else
#define DATA_TYPE double
#define SCALAR(x) x
#define ROOT(x) sqrt(x)
#endif
#define PICK(first, ...) first
#define BOUND PICK(N, n, m)
#define ARRAY(name, rows, columns) name[PICK(rows, 0) * columns]
#define INDEX(i, j) ((i) * N + (j))
#define U(i, j) u[INDEX(i, j)]
#define HERE U(i, j)
#define LARGER(a, b) ((a) > (b) ? (a) : (b))
#define ALIAS LARGER
#define EXCHANGE(a, b) do { DATA_TYPE kept = a; a = b; b = kept; } while (0)
#define TINY 1e-3

static DATA_TYPE ARRAY(u, N, N);

int main(void) {
  for (int i = 0; i < BOUND; i++) /* read */
    for (int j = LARGER(i - N, 0); j < N; j++) {
      DATA_TYPE t = SCALAR(0.1) * (DATA_TYPE)(i + 2 * j) + TINY;
      U(i, j) = ALIAS(ROOT(t), /* a floor */
                      t * t) / sizeof(DATA_TYPE);
      HERE += t / 3;
      EXCHANGE(U(i, j), u[j]);
    }
  for (int i = 0; i < N * N; i++) printf("%a\n", (double)u[i]);
}
