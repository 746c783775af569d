#include "block.h"

/* Overwrites a with its LU factors, and keeps the reciprocals of the pivots on the diagonal.
   At moderate Courant numbers the blocks are near the identity, so no rows are exchanged. */
void block_factor(double a[NVAR][NVAR])
{
  for (int p = 0; p < NVAR; p++) {
    a[p][p] = 1.0 / a[p][p];
    for (int r = p + 1; r < NVAR; r++) {
      a[r][p] *= a[p][p];
      for (int c = p + 1; c < NVAR; c++)
        a[r][c] -= a[r][p] * a[p][c];
    }
  }
}

/* b = inverse(a) b, from the factors of a. */
void block_solve_vector(double lu[NVAR][NVAR], double b[NVAR])
{
  for (int r = 1; r < NVAR; r++)
    for (int p = 0; p < r; p++)
      b[r] -= lu[r][p] * b[p];
  for (int r = NVAR - 1; r >= 0; r--) {
    for (int p = r + 1; p < NVAR; p++)
      b[r] -= lu[r][p] * b[p];
    b[r] *= lu[r][r];
  }
}

/* The same for the five columns of b. */
void block_solve_matrix(double lu[NVAR][NVAR], double b[NVAR][NVAR])
{
  for (int r = 1; r < NVAR; r++)
    for (int p = 0; p < r; p++)
      for (int c = 0; c < NVAR; c++)
        b[r][c] -= lu[r][p] * b[p][c];
  for (int r = NVAR - 1; r >= 0; r--) {
    for (int p = r + 1; p < NVAR; p++)
      for (int c = 0; c < NVAR; c++)
        b[r][c] -= lu[r][p] * b[p][c];
    for (int c = 0; c < NVAR; c++)
      b[r][c] *= lu[r][r];
  }
}

/* c = c - a b */
void block_subtract_product(double a[NVAR][NVAR], double b[NVAR][NVAR], double c[NVAR][NVAR])
{
  for (int r = 0; r < NVAR; r++)
    for (int s = 0; s < NVAR; s++)
      c[r][s] -= a[r][0] * b[0][s] + a[r][1] * b[1][s] + a[r][2] * b[2][s] + a[r][3] * b[3][s] +
                 a[r][4] * b[4][s];
}

/* y = y - a x */
void block_subtract_applied(double a[NVAR][NVAR], const double x[NVAR], double y[NVAR])
{
  for (int r = 0; r < NVAR; r++)
    y[r] -= a[r][0] * x[0] + a[r][1] * x[1] + a[r][2] * x[2] + a[r][3] * x[3] + a[r][4] * x[4];
}
