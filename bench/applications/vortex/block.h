/* Dense algebra on the 5x5 blocks of the implicit operator. */
#ifndef BLOCK_H
#define BLOCK_H

#include "flow.h"

void block_factor(double a[NVAR][NVAR]);
void block_solve_vector(double lu[NVAR][NVAR], double b[NVAR]);
void block_solve_matrix(double lu[NVAR][NVAR], double b[NVAR][NVAR]);
void block_subtract_product(double a[NVAR][NVAR], double b[NVAR][NVAR], double c[NVAR][NVAR]);
void block_subtract_applied(double a[NVAR][NVAR], const double x[NVAR], double y[NVAR]);

#endif
