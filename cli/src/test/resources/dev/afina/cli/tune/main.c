/* Reads a size, multiplies, and writes the last element to product.txt. */
#include <stdio.h>
#include <stdlib.h>

void multiply(int n, const double *a, const double *b, double *c);

int main(void) {
  int n;
  if (scanf("%d", &n) != 1) return 1;
  double *a = malloc(sizeof *a * n * n), *c = calloc(n * n, sizeof *c);
  for (int i = 0; i < n * n; i++) a[i] = i % 11 / 7.0;
  multiply(n, a, a, c);
  FILE *product = fopen("product.txt", "a");
  fprintf(product, "%.6e\n", c[n * n - 1]);
  return fclose(product);
}
