/* The stride is behind a pointer that is null whenever it is not needed. */
#include "bits.h"

struct layout {
  int stride;
};
static double in[169], out[13][13];

static void gather(int n, const struct layout *rows) {
  int given = rows != NULL;
  for (int j = 0; j < n; j++) /* expect: changed */
    for (int i = 0; i < n; i++) out[i][j] += in[j] + (given ? in[i * rows->stride + j] : 0);
}

int main(void) {
  scatter(in, 169, 2);
  gather(13, NULL);
  gather(13, &(struct layout){13});
  dump(&out[0][0], 169);
}
