/* The implicit side. The trapezoidal rule's operator is factored into one for each direction,
   and each of those is a block-tridiagonal system along every grid line. */
#include <math.h>

#include "block.h"
#include "flow.h"

static double jacobian[DIM][DIM][DIM][NVAR][NVAR];
static double diffusion[DIM][DIM][DIM];
static double matrix[DIM][DIM][DIM][3][NVAR][NVAR];

/* The derivative of the inviscid flux along an axis by the conserved variables. */
static void flux_jacobian(int axis, const double u[3], double enthalpy, double a[NVAR][NVAR])
{
  double normal = u[axis];
  double phi = 0.5 * (GAMMA - 1.0) * (u[0] * u[0] + u[1] * u[1] + u[2] * u[2]);

  a[0][0] = 0.0;
  a[0][4] = 0.0;
  a[4][0] = normal * (phi - enthalpy);
  a[4][4] = GAMMA * normal;
  for (int r = 0; r < 3; r++) {
    a[0][1 + r] = 0.0;
    a[1 + r][0] = -u[r] * normal;
    a[1 + r][4] = 0.0;
    a[4][1 + r] = -(GAMMA - 1.0) * u[r] * normal;
    for (int c = 0; c < 3; c++)
      a[1 + r][1 + c] = r == c ? normal : 0.0;
  }
  for (int r = 0; r < 3; r++) {
    a[1 + r][1 + axis] += u[r];
    a[1 + axis][1 + r] -= (GAMMA - 1.0) * u[r];
  }
  a[0][1 + axis] = 1.0;
  a[1 + axis][0] += phi;
  a[1 + axis][4] = GAMMA - 1.0;
  a[4][1 + axis] += enthalpy;
}

/* Viscosity enters the operator only by its spectral radius. */
static void linearize(int axis)
{
#pragma omp parallel for
  for (int k = first - 1; k <= last + 1; k++)
    for (int j = first - 1; j <= last + 1; j++)
      for (int i = first - 1; i <= last + 1; i++) {
        double enthalpy = (q[k][j][i][4] + pressure[k][j][i]) / q[k][j][i][0];
        flux_jacobian(axis, velocity[k][j][i], enthalpy, jacobian[k][j][i]);
        diffusion[k][j][i] = IMPLICIT_DAMPING * (fabs(velocity[k][j][i][axis]) + sound[k][j][i]) +
                             GAMMA / (PRANDTL * REYNOLDS * q[k][j][i][0] * spacing);
      }
}

/* One cell's three blocks, from its neighbours' Jacobians and the diffusion at its two faces. */
static void fill_row(double before[NVAR][NVAR], double after[NVAR][NVAR], double low, double high,
                     double row[3][NVAR][NVAR])
{
  double weight = 0.5 * dt / spacing;

  for (int r = 0; r < NVAR; r++) {
    for (int c = 0; c < NVAR; c++) {
      row[LOWER][r][c] = -0.5 * weight * before[r][c];
      row[DIAGONAL][r][c] = 0.0;
      row[UPPER][r][c] = 0.5 * weight * after[r][c];
    }
    row[LOWER][r][r] -= weight * low;
    row[DIAGONAL][r][r] = 1.0 + weight * (low + high);
    row[UPPER][r][r] -= weight * high;
  }
}

/* A ghost cell changes as the mirror image of its neighbour, so its block joins the diagonal. */
static void fold_wall(int axis, int side, double row[3][NVAR][NVAR])
{
  for (int r = 0; r < NVAR; r++)
    for (int c = 0; c < NVAR; c++) {
      row[DIAGONAL][r][c] += c == 1 + axis ? -row[side][r][c] : row[side][r][c];
      row[side][r][c] = 0.0;
    }
}

/* Divides a row by its diagonal block. */
static void normalize(double row[3][NVAR][NVAR], double rhs[NVAR])
{
  block_factor(row[DIAGONAL]);
  block_solve_matrix(row[DIAGONAL], row[UPPER]);
  block_solve_vector(row[DIAGONAL], rhs);
}

static void assemble_x(void)
{
#pragma omp parallel for
  for (int k = first; k <= last; k++)
    for (int j = first; j <= last; j++)
      for (int i = first; i <= last; i++) {
        fill_row(jacobian[k][j][i - 1], jacobian[k][j][i + 1],
                 0.5 * (diffusion[k][j][i - 1] + diffusion[k][j][i]),
                 0.5 * (diffusion[k][j][i] + diffusion[k][j][i + 1]), matrix[k][j][i]);
        if (i == first)
          fold_wall(X, LOWER, matrix[k][j][i]);
        if (i == last)
          fold_wall(X, UPPER, matrix[k][j][i]);
      }
}

void sweep_x(void)
{
  linearize(X);
  assemble_x();

#pragma omp parallel for
  for (int k = first; k <= last; k++)
    for (int j = first; j <= last; j++) {
      normalize(matrix[k][j][first], delta[k][j][first]);
      for (int i = first + 1; i <= last; i++) {
        block_subtract_product(matrix[k][j][i][LOWER], matrix[k][j][i - 1][UPPER],
                               matrix[k][j][i][DIAGONAL]);
        block_subtract_applied(matrix[k][j][i][LOWER], delta[k][j][i - 1], delta[k][j][i]);
        normalize(matrix[k][j][i], delta[k][j][i]);
      }
      for (int i = last - 1; i >= first; i--)
        block_subtract_applied(matrix[k][j][i][UPPER], delta[k][j][i + 1], delta[k][j][i]);
    }
}

static void assemble_y(void)
{
#pragma omp parallel for
  for (int k = first; k <= last; k++)
    for (int j = first; j <= last; j++)
      for (int i = first; i <= last; i++) {
        fill_row(jacobian[k][j - 1][i], jacobian[k][j + 1][i],
                 0.5 * (diffusion[k][j - 1][i] + diffusion[k][j][i]),
                 0.5 * (diffusion[k][j][i] + diffusion[k][j + 1][i]), matrix[k][j][i]);
        if (j == first)
          fold_wall(Y, LOWER, matrix[k][j][i]);
        if (j == last)
          fold_wall(Y, UPPER, matrix[k][j][i]);
      }
}

void sweep_y(void)
{
  linearize(Y);
  assemble_y();

#pragma omp parallel for
  for (int k = first; k <= last; k++)
    for (int i = first; i <= last; i++) {
      normalize(matrix[k][first][i], delta[k][first][i]);
      for (int j = first + 1; j <= last; j++) {
        block_subtract_product(matrix[k][j][i][LOWER], matrix[k][j - 1][i][UPPER],
                               matrix[k][j][i][DIAGONAL]);
        block_subtract_applied(matrix[k][j][i][LOWER], delta[k][j - 1][i], delta[k][j][i]);
        normalize(matrix[k][j][i], delta[k][j][i]);
      }
      for (int j = last - 1; j >= first; j--)
        block_subtract_applied(matrix[k][j][i][UPPER], delta[k][j + 1][i], delta[k][j][i]);
    }
}

static void assemble_z(void)
{
#pragma omp parallel for
  for (int k = first; k <= last; k++)
    for (int j = first; j <= last; j++)
      for (int i = first; i <= last; i++) {
        fill_row(jacobian[k - 1][j][i], jacobian[k + 1][j][i],
                 0.5 * (diffusion[k - 1][j][i] + diffusion[k][j][i]),
                 0.5 * (diffusion[k][j][i] + diffusion[k + 1][j][i]), matrix[k][j][i]);
        if (k == first)
          fold_wall(Z, LOWER, matrix[k][j][i]);
        if (k == last)
          fold_wall(Z, UPPER, matrix[k][j][i]);
      }
}

void sweep_z(void)
{
  linearize(Z);
  assemble_z();

#pragma omp parallel for
  for (int j = first; j <= last; j++)
    for (int i = first; i <= last; i++) {
      normalize(matrix[first][j][i], delta[first][j][i]);
      for (int k = first + 1; k <= last; k++) {
        block_subtract_product(matrix[k][j][i][LOWER], matrix[k - 1][j][i][UPPER],
                               matrix[k][j][i][DIAGONAL]);
        block_subtract_applied(matrix[k][j][i][LOWER], delta[k - 1][j][i], delta[k][j][i]);
        normalize(matrix[k][j][i], delta[k][j][i]);
      }
      for (int k = last - 1; k >= first; k--)
        block_subtract_applied(matrix[k][j][i][UPPER], delta[k + 1][j][i], delta[k][j][i]);
    }
}
