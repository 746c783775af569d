/* The ways that C code reaches its arrays. */
#include <stdio.h>

typedef struct { double x, y; } Point;
typedef struct { int n; double *data; Point corner[4]; } Grid;

static void mix(int n, double (*v)[n][n], double **rows, Grid *g, double *total) {
  for (int i = 0; i < g->n; i++) { /* read */
    const double *from = g->data + i * n, *back = &g->data[n * n - 1] - i;
    double *to = rows[i];
    Point *p = &g->corner[i];
    for (int j = 0, k = i; j < n && j < 3; ++j) {
      to[j] += from[j] / *(back - j) + (*v)[j][k];
      p->y = *to * (*p).x + j;
    }
    *total += p->y;
  }
}

int main(void) {
  double cells[16], v[4][4], r[4][4], total = 0;
  double *rows[] = {r[2], r[0], r[3], r[1]};
  Grid g = {4, cells, {{1, 2}, {3, 4}, {5, 6}, {7, 8}}};
  for (int i = 0; i != 16; i++) cells[i] = v[i / 4][i % 4] = r[i % 4][i / 4] = 1.0 / (i + 2); /* read */
  mix(4, &v, rows, &g, &total);
  for (int i = 0; i < 16; i++) printf("%a %a\n", r[i / 4][i % 4], total);
}
