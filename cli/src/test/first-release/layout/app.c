#include <stdio.h>
__attribute__((noinline)) static long step(long n) { return n % 2 ? 3 * n + 1 : n / 2; }
int main(void) {
  long steps = 0;
  for (long start = 1; start < 3000; start++)
    for (long n = start; n != 1; n = step(n)) steps++;
  printf("%ld\n", steps);
}
