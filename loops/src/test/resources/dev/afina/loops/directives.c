/* Each function has one nest, or one pair, among directives.  All are to be tuned. */
#include <stdio.h>
#define N 24
#define SHARE _Pragma("omp for")
#define OMP(words) _Pragma(#words)
static double a[N][N], b[N][N], total;

static void orphaned(int n) {
  int i, j;
#pragma omp for nowait
  for (i = 0; i < n; i++)
    for (j = 0; j < n; j++) a[j][i] += i + 2 * j;
#pragma omp barrier
#pragma omp for schedule(dynamic)
  for (i = 0; i < n; i++)
    for (j = 0; j < n; j++) b[j][i] += a[j][i];
}

static void inside(int n) {
  int i, j, k;
  double t;
#pragma omp parallel default(none) shared(a, b, n, total) private(k)
  {
    for (k = 1; k < n; k++) {
#pragma omp for private(t, j)
      for (i = 0; i < n; i++)
        for (j = 0; j < 3; j++) {
          t = a[k - 1][i] / 8;
          b[k][i] += t;
#pragma omp atomic
          total += 1;
        }
#pragma omp single
      b[k][0] += 1;
#pragma omp master
      {
#pragma omp critical
        b[k][1] += 2;
      }
#ifdef _OPENMP
#pragma omp barrier
#endif
    }
  }
}

static void sole_statement(int n) {
  int i, j;
  if (n > 3)
#pragma omp parallel for private(j) collapse(2)
    for (i = 0; i < n; i++)
      for (j = 0; j < n; j++) a[j][i] += 1;
  else
    a[0][0] = 0;
}

static void structured_block(int n) {
#pragma omp parallel
#pragma omp single
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) a[j][i] += 3;
}

static void sections(int n) {
#pragma omp parallel sections
  {
#pragma omp section
    for (int i = 0; i < n; i++)
#pragma omp critical
      for (int j = 0; j < n; j++) a[j][i] += 4;
#pragma omp section
    for (int i = 0; i < n; i++)
#pragma omp critical
      for (int j = 0; j < n; j++) b[j][i] += 5;
  }
}

static void operators(int n) {
  _Pragma("omp parallel") for (int i = 0; i < n; i++) {
    SHARE
    for (int j = 0; j < n; j++) a[j][i] += 6;
    _Pragma("omp for") for (int j = 0; j < n; j++) b[j][i] += a[j][i];
    OMP(omp barrier)
  }
}

static void macro_before(int n) {
  OMP(omp parallel for)
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) a[j][i] += 7;
}

static double lanes[N][N];

static long simd(int n) {
  long sum = 0;
  for (int i = 0; i < n; i++)
#pragma omp simd reduction(+ : sum)
    for (int j = 0; j < n; j++) {
      lanes[j][i] = i * j;
      sum += i;
    }
  return sum;
}

static double device[N][N];

static void accelerated(int n) {
#pragma acc parallel copy(device)
  {
#pragma acc loop
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++) device[j][i] += i - 2 * j;
  }
}

static double digest(double x[N][N]) {
  double sum = 0;
  int at = 0;
  while (at < N * N) sum += x[at / N][at % N] * (at % 7 + 1), at++;
  return sum;
}

int main(int count, char **words) {
  int n = N - count;
  long sum;
  (void)words;
#pragma omp parallel
  orphaned(n);
  inside(n);
  sole_statement(n);
  structured_block(n);
  sections(n);
  operators(n);
  macro_before(n);
  sum = simd(n);
  accelerated(n);
  printf("threads %a %a %a\n", digest(a), digest(b), total);
  printf("simd %a %ld\n", digest(lanes), sum);
  printf("acc %a\n", digest(device));
  return 0;
}
