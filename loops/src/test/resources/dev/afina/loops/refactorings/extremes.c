/* Loops at the ends of the range of int, and empty ones. No refactoring may make them overflow. */
#include <limits.h>
#include <stdio.h>

static int a[16][16], b[16][16];

static void upwards(int low, int high, int step, int divisor) {
  int i, j = -1;
  for (i = low; i < high; i += step) {
    for (j = 0; j <= i - low; j++) {
      a[i - low][0] += j + 6 / divisor;
      if (divisor > 1) b[i - low][j]++;
    }
  }
  printf("%d %d\n", i, j);
}

static void downwards(int low, int high, int divisor) {
  for (int i = high; i > low; i--)
    for (int j = 0; j < 12 / divisor; j++)
      b[high - i][j] += j;
  for (int k = high; k > low; k--)
    a[high - k][1] += 6 / divisor;
}

static void wide(int low, int high) {
  unsigned hash = 0;
  for (int i = low; i <= high; i += 400000000)
    hash = 31 * hash + (unsigned)i;
  printf("%u\n", hash);
}

int main(void) {
  upwards(INT_MAX - 11, INT_MAX, 1, 2);
  upwards(INT_MIN + 9, INT_MIN + 19, 3, 1);
  upwards(INT_MAX, INT_MIN, 0, 0);
  downwards(INT_MAX - 2, INT_MAX, 1);
  downwards(INT_MIN + 1, INT_MIN + 12, 2);
  downwards(INT_MAX, INT_MIN, 0);
  wide(-2100000000, 1600000000);
  wide(INT_MAX, INT_MIN);
  for (int row = 0; row < 256; row++)
    printf("%d %d\n", a[row / 16][row % 16], b[row / 16][row % 16]);
}
