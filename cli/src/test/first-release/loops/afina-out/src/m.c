#include <stdio.h>
double a[1024][1024];
void add(int n, double x) {
  /* afina: tuned: loop order i, j; vectorized */
  if (n >= 1 && n <= 1000000000 && (double)n * n >= 2000) {
    for (int i = 0; i < n; i++) {
      #ifndef __clang__
      #pragma GCC ivdep
      #endif
      for (int j = 0; j < n; j++) {
        a[i][j] += x;
      }
    }
  } else {
    /* afina: the original nest */
    for (int j = 0; j < n; j++)
      for (int i = 0; i < n; i++) a[i][j] += x;
    /* afina: end of the original */
  }
  /* afina: end of the tuned nest */
}
int main(int argc, char **argv) {
  int step = 0;
  while (step++ < 8) add(1023 + argc, step);
  printf("%g\n", a[7][7]);
}
