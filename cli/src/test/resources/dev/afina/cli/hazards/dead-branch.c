/* The only statements that use the temporary never run. */
#include "bits.h"

static double weight[13], a[13][13], b[13][13];

int main(void) {
  scatter(weight, 13, 3);
  for (int i = 0; i < 13; i++) { /* expect: changed */
    if (i < 0) {
      double t = weight[i];
      for (int j = 0; j < 13; j++) a[i][j] = t;
    }
    for (int j = 0; j < 13; j++) b[i][j] = weight[j] * i;
  }
  dump(&a[0][0], 169), dump(&b[0][0], 169);
}
