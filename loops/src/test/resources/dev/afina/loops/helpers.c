/* Small functions that a nest is analysed through. A comment says what each nest must become. */
#include <math.h>
#include <stdbool.h>
#include <stdio.h>

#define N 13
#define MAX(a, b) ((a) > (b) ? (a) : (b))

typedef struct { int rows, columns; double *cells; } Grid;

static int width = N, shift;
static double table[N][N];

static inline int idx(int i, int j, int n) { return i * n + j; }
static inline size_t wide(size_t i, size_t j, size_t rows, size_t n) { return i * n + j + 0 * rows; }
static int fixed(int i, int j) { int row = i; row *= N; return row + j; }
static int global(int i, int j) { return idx(i, j, width); }
static int shifted(int i) { return i + shift; }
static int least(int a, int b) { if (a < b) return a; return b; }
static int before(int i) { return MAX(i - 1, 0); }
static bool inside(int i, int n) { if (i <= 0) return 0; return i < n - 1; }
static unsigned char narrow(int i) { return (unsigned char) (i * 128); }
static double sq(double x) { return x * x; }
static double entry(int i, int j) { return table[i][j]; }
static int place(const Grid *g, int i, int j) { return i * g->columns + j; }
static double at(const Grid *g, int i, int j) { return g->cells[place(g, i, j)]; }
static double of(Grid g, int i, int j) { const double *row = g.cells + i * g.columns; return row[j]; }
static void put(Grid *g, int i, int j, double x) { int k = place(g, i, j); g->cells[k] = x; }
static double around(const double *u, int i, int j, int n) {
  float up = (float) u[idx(i - 1, j, n)];
  return sqrt(sq(up) + sq(u[idx(i, j - 1, n)]));
}
static double padded(const double *u, int i, int j, int n) {
  if (i < 0 || j < 0) {
    return 0;
  }
  return u[i * n + j];
}
static double plus_own(const double *u, int i, double x) { return u[i] + x; }
static int counted(int i) { static int calls; return i + calls++ % 2; }

static void kernels(int n, double *restrict a, double *restrict b, Grid *g, Grid h) {
  for (int i = 0; i < n; i++) /* threads, idx(j, i, n) */
    for (int j = 0; j < n; j++) a[idx(j, i, n)] += sq(b[idx(i, j, n)]);
  for (int i = 0; i < n; i++) /* threads, wide( */
    for (int j = 0; j < n; j++) b[wide(i, j, n, n)] += a[wide(j, i, n, n)] / 3;
  for (int i = 0; i < N; i++) /* threads, fixed(i, j) */
    for (int j = 0; j < N; j++) a[fixed(i, j)] -= entry(j, i);
  for (int i = 0; i < n; i++) /* threads, global(i, j) */
    for (int j = 0; j < least(i + 3, n); j++) b[global(i, j)] *= 0.7;
  for (int i = 0; i < n; i++) /* threads, idx(i, j + 1, n) */
    for (int j = 0; j < n; j++)
      if (inside(j, n)) a[idx(i, j, n)] = (a[idx(i, before(j), n)] + a[idx(i, j + 1, n)]) / 3;
  for (int i = 0; i < n; i++) /* threads, put(g, i, j, at(g, i, j) */
    for (int j = 0; j < n; j++) put(g, i, j, at(g, i, j) + of(h, j, i));
  for (int i = 1; i < n; i++) /* tiled, around(a, i, j, n) */
    for (int j = 1; j < n; j++) a[idx(i, j, n)] = around(a, i, j, n) / 2;
  for (int i = 0; i < n; i++) /* threads, padded(a, i - 1, j - 1, n) */
    for (int j = 0; j < n; j++) b[i * n + j] += padded(a, i - 1, j - 1, n);
  for (int i = 0; i < n; i++) /* threads */
    for (int k = 0; k < n; k++) a[i] = plus_own(a, i, a[i]) / 3 + b[k * n + i];
  for (int i = 0; i < n; i++) /* helper-written-out */
    for (int j = 0; j < n - 1; j++) { shift = j % 2; b[idx(i, j, n)] += a[shifted(j)]; }
  for (int i = 0; i < n; i++) /* modelled */
    for (int j = 0; j < n; j++) a[narrow(i) + j] = a[narrow(i) + j] / 2 + b[j];
  for (int i = 0; i < n; i++) /* impure-call */
    a[counted(i)] += 1;
  {
    int width = 2;
    for (int i = 0; i < n; i++) /* impure-call */
      a[global(i, width)] += 1;
  }
#undef N
#define N 5
  for (int i = 0; i < N; i++) /* modelled */
    for (int j = 0; j < 13; j++) a[fixed(i, j)] += a[fixed(i + 1, j)];
}

int main(void) {
  static double a[169], b[169], c[169], d[169];
  for (int i = 0; i < 169; i++) {
    a[i] = 1.0 / (i + 2), b[i] = 1.0 / (i + 5), c[i] = i % 7, d[i] = i % 11 / 3.0;
    table[i / 13][i % 13] = i % 5 / 7.0;
  }
  Grid g = {13, 13, c}, h = {13, 13, d};
  kernels(13, a, b, &g, h);
  for (int i = 0; i < 169; i++) printf("%a %a %a\n", a[i], b[i], c[i]);
}
