/* Flat arrays with a stride, which one caller makes shorter than a row. */
#include "bits.h"

static void rank_update(int rows, int columns, int depth, int stride, double *out, const double *in) {
  for (int r = 0; r < rows; r++) /* expect: changed */
    for (int c = 0; c < columns; c++)
      for (int d = 0; d < depth; d++)
        out[r * stride + c] = 0.9 * out[r * stride + c] + in[r * depth + d] * in[c * depth + d];
}

int main(void) {
  static double out[200], in[200];
  scatter(out, 200, 3);
  scatter(in, 200, 4);
  rank_update(10, 11, 9, 15, out, in);
  rank_update(10, 11, 9, 6, out, in);
  rank_update(10, 0, 9, 0, out, in);
  dump(out, 200);
}
