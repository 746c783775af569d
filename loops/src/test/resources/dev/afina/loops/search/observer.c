/* Observes a million reals and a count in four calls, with the error that its argument names. */
#include <math.h>
#include <string.h>

void afina_enter(int), afina_leave(int), afina_seal(int);
void afina_observe_real(double), afina_observe_integer(long long);

#define N 250000
#define HAS(name) (!strcmp(arguments[1], name))
static float values[4][N];

int main(int count, char **arguments) {
#pragma omp parallel for
  for (int call = 0; call < 4; call++) {
    float *x = values[call];
    for (int i = 0; i < N; i++) x[i] = (1 + i * 37 % 101 / 101.0) * (HAS("rounded") ? 1 + 1e-5 : 1);
    x[5] = 1e30;
    x[6] = HAS("cancelled") ? 1e-6 : -1e-7;
    x[7] = HAS("nan") ? NAN : INFINITY;
    if (HAS("one") && call == 2) x[123456] += 0.25;
    if (HAS("opposite")) x[10] += 0.5, x[10 + 4093] -= 0.5;
    if (HAS("swapped")) {
      float kept = x[20];
      x[20] = x[21], x[21] = kept;
    }
    afina_enter(1);
    afina_leave(1);
    for (int i = 0; i < N; i++) afina_observe_real(x[i]);
    afina_observe_integer(1000000000000 + HAS("count"));
    afina_seal(1);
  }
  return 0;
}
