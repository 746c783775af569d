/* Expressions whose bits change if a type, a literal or the association does. */
#include <complex.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static double x[20];
static float f[20];
static long double wide[20];
static double complex z[20];
static uint64_t bits[20];

int main(void) {
  for (int i = 0; i < 20; i++) { /* read */
    const float third = 1.0f / (i + 3);
    x[i] = third - (0.1 - (i - 7) / 3 * -(-1e-3)) / (2 * (third * 7));
    f[i] = x[i] = (float)x[i] * 0.3f + (x[i] + (sqrtf(third) + 1e7f));
    wide[i] = 1.1L / (x[i] * (M_PI / 3)) + 0x1.8p-3 + abs(i - 9) % (2 + i);
    z[i] = cexp(I * f[i]) * (isnan(x[i]) ? HUGE_VAL : fmax(x[i], 2));
  }
  for (int64_t i = 19; i >= 0; i = i - 1) { /* read */
    bool odd = i & 3;
    uint8_t low = 200 + i * 9;
    if (!odd && (low > 9 || (i > 2) == (i < 9))) continue;
    bits[i] = (1ULL << (i + 32)) ^ (~0u >> odd) ^ (low & (0xF0 | 010)) ^ 18446744073709551615u;
    if (i % 3 == 0)
      bits[i] += -1 + 4000000000 * 'a' + (0u - 1) / 2;
    else if (i % 3 == 1)
      bits[i] >>= i > 9 ? (i > 15 ? 1 : 2) : 3;
    else
      bits[i]--;
  }
  for (int i = 0; i < 20; i++)
    printf("%a %a %La %a %llx\n", x[i], f[i], wide[i], cimag(z[i]), (unsigned long long)bits[i]);
}
