/* Functions that only return or set an element, or give its address. */
#include <stdio.h>

typedef struct { size_t stride; double *data; } Matrix;

static inline double get(const Matrix *m, size_t i, size_t j) { return m->data[i * m->stride + j]; }
static inline void set(Matrix *m, size_t i, size_t j, double x) { m->data[i * m->stride + j] = x; }
static inline float rounded(const Matrix *m, size_t i) { return m->data[i]; }
static inline void set_rounded(Matrix *m, size_t i, float x) { m->data[i] = x; }
static inline double wrapped(const double *v, unsigned char i) { return v[i]; }
static inline double *cell(Matrix *m, size_t i, size_t j) { return (double *) (m->data + (i * m->stride + j)); }
#define AT(i, j) get(&a, i, j)
#define IMAG(v, i) (((double *) v)[2 * (i) + 1])

int main(void) {
  double cells[16], others[16];
  Matrix a = {4, cells}, b = {4, others};
  for (int i = 0; i < 16; i++) set(&a, i / 4, i % 4, 1.0 / (i + 3)); /* read */
  for (int i = 0; i < 4; i++) { /* read */
    const double *row = cells + 4 * i;
    for (int j = 0, k = 3; j < 4; j++, k--)
      set(&b, i, j, get(&a, k, i) * AT(i, j) + wrapped(row, j + 256));
  }
  for (int i = 0; i < 4; i++) { /* read */
    double *diagonal = cell(&b, i, i);
    *diagonal += diagonal[-i];
  }
  void *pairs = others;
  for (int i = 0; i < 8; i++) IMAG(pairs, i) *= ((const double *) pairs)[i]; /* read */
  for (int i = 0; i < 4; i++) others[i] += rounded(&a, i); /* read */
  for (int i = 4; i < 8; i++) set_rounded(&b, i, others[i]);
  for (int i = 0; i < 16; i++) printf("%a\n", others[i]);
}
