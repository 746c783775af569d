#include "table.h"

#include <stdlib.h>

#include "atoms.h"

/* Hermite's pieces, with slopes from central differences. */
Table tabulate(double (*function)(double), double from, double to, int pieces)
{
  Table table = {pieces, from, pieces / (to - from), allocate(pieces, sizeof(double[4]))};
  double step = (to - from) / pieces;

  for (int p = 0; p < pieces; p++) {
    double left = function(from + p * step);
    double right = function(from + (p + 1) * step);
    double left_slope = 0.5 * (right - function(from + (p - 1) * step));
    double right_slope = 0.5 * (function(from + (p + 2) * step) - left);
    table.coefficients[p][0] = left;
    table.coefficients[p][1] = left_slope;
    table.coefficients[p][2] = 3.0 * (right - left) - 2.0 * left_slope - right_slope;
    table.coefficients[p][3] = 2.0 * (left - right) + left_slope + right_slope;
  }
  return table;
}

void free_table(Table *table)
{
  free(table->coefficients);
}

/* Beyond either end, the outermost piece goes on. */
void look_up(const Table *table, double x, double *value, double *slope)
{
  double t = (x - table->from) * table->per_unit;
  int piece = (int)t;

  if (piece < 0)
    piece = 0;
  if (piece >= table->pieces)
    piece = table->pieces - 1;
  t -= piece;

  const double *c = table->coefficients[piece];
  *value = c[0] + t * (c[1] + t * (c[2] + t * c[3]));
  *slope = (c[1] + t * (2.0 * c[2] + 3.0 * t * c[3])) * table->per_unit;
}
