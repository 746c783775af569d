/* The explicit side: central fluxes with viscosity, conduction and a fourth-difference damping. */
#include <math.h>

#include "flow.h"

#define VISCOSITY (1.0 / REYNOLDS)
#define CONDUCTIVITY (VISCOSITY * GAMMA / ((GAMMA - 1.0) * PRANDTL))

static double dilatation[DIM][DIM][DIM];

/* Through the low face of each cell, in the direction at hand. */
static double flux[DIM][DIM][DIM][NVAR];

static void compute_dilatation(void)
{
#pragma omp parallel for
  for (int k = first - 1; k <= last + 1; k++)
    for (int j = first - 1; j <= last + 1; j++)
      for (int i = first - 1; i <= last + 1; i++)
        dilatation[k][j][i] = (velocity[k][j][i + 1][X] - velocity[k][j][i - 1][X] +
                               velocity[k][j + 1][i][Y] - velocity[k][j - 1][i][Y] +
                               velocity[k + 1][j][i][Z] - velocity[k - 1][j][i][Z]) /
                              (2.0 * spacing);
}

static void add_fluxes_x(void)
{
#pragma omp parallel for
  for (int k = first; k <= last; k++)
    for (int j = first; j <= last; j++)
      for (int i = first; i <= last + 1; i++) {
        double ul = velocity[k][j][i - 1][X], ur = velocity[k][j][i][X];
        double pl = pressure[k][j][i - 1], pr = pressure[k][j][i];
        double radius = 0.5 * (fabs(ul) + sound[k][j][i - 1] + fabs(ur) + sound[k][j][i]);
        for (int m = 0; m < NVAR; m++)
          flux[k][j][i][m] = 0.5 * (ul * q[k][j][i - 1][m] + ur * q[k][j][i][m]) +
                             EXPLICIT_DAMPING * radius *
                                 (q[k][j][i + 1][m] - 3.0 * q[k][j][i][m] +
                                  3.0 * q[k][j][i - 1][m] - q[k][j][i - 2][m]);
        flux[k][j][i][1 + X] += 0.5 * (pl + pr);
        flux[k][j][i][4] += 0.5 * (ul * pl + ur * pr);

        for (int d = 0; d < 3; d++) {
          double stress = VISCOSITY * (velocity[k][j][i][d] - velocity[k][j][i - 1][d]) / spacing;
          if (d == X)
            stress += VISCOSITY * (dilatation[k][j][i - 1] + dilatation[k][j][i]) / 6.0;
          flux[k][j][i][1 + d] -= stress;
          flux[k][j][i][4] -= 0.5 * stress * (velocity[k][j][i - 1][d] + velocity[k][j][i][d]);
        }
        flux[k][j][i][4] -=
            CONDUCTIVITY * (temperature[k][j][i] - temperature[k][j][i - 1]) / spacing;
      }

#pragma omp parallel for
  for (int k = first; k <= last; k++)
    for (int j = first; j <= last; j++)
      for (int i = first; i <= last; i++)
        for (int m = 0; m < NVAR; m++)
          delta[k][j][i][m] -= dt / spacing * (flux[k][j][i + 1][m] - flux[k][j][i][m]);
}

static void add_fluxes_y(void)
{
#pragma omp parallel for
  for (int k = first; k <= last; k++)
    for (int j = first; j <= last + 1; j++)
      for (int i = first; i <= last; i++) {
        double ul = velocity[k][j - 1][i][Y], ur = velocity[k][j][i][Y];
        double pl = pressure[k][j - 1][i], pr = pressure[k][j][i];
        double radius = 0.5 * (fabs(ul) + sound[k][j - 1][i] + fabs(ur) + sound[k][j][i]);
        for (int m = 0; m < NVAR; m++)
          flux[k][j][i][m] = 0.5 * (ul * q[k][j - 1][i][m] + ur * q[k][j][i][m]) +
                             EXPLICIT_DAMPING * radius *
                                 (q[k][j + 1][i][m] - 3.0 * q[k][j][i][m] +
                                  3.0 * q[k][j - 1][i][m] - q[k][j - 2][i][m]);
        flux[k][j][i][1 + Y] += 0.5 * (pl + pr);
        flux[k][j][i][4] += 0.5 * (ul * pl + ur * pr);

        for (int d = 0; d < 3; d++) {
          double stress = VISCOSITY * (velocity[k][j][i][d] - velocity[k][j - 1][i][d]) / spacing;
          if (d == Y)
            stress += VISCOSITY * (dilatation[k][j - 1][i] + dilatation[k][j][i]) / 6.0;
          flux[k][j][i][1 + d] -= stress;
          flux[k][j][i][4] -= 0.5 * stress * (velocity[k][j - 1][i][d] + velocity[k][j][i][d]);
        }
        flux[k][j][i][4] -=
            CONDUCTIVITY * (temperature[k][j][i] - temperature[k][j - 1][i]) / spacing;
      }

#pragma omp parallel for
  for (int k = first; k <= last; k++)
    for (int j = first; j <= last; j++)
      for (int i = first; i <= last; i++)
        for (int m = 0; m < NVAR; m++)
          delta[k][j][i][m] -= dt / spacing * (flux[k][j + 1][i][m] - flux[k][j][i][m]);
}

static void add_fluxes_z(void)
{
#pragma omp parallel for
  for (int k = first; k <= last + 1; k++)
    for (int j = first; j <= last; j++)
      for (int i = first; i <= last; i++) {
        double ul = velocity[k - 1][j][i][Z], ur = velocity[k][j][i][Z];
        double pl = pressure[k - 1][j][i], pr = pressure[k][j][i];
        double radius = 0.5 * (fabs(ul) + sound[k - 1][j][i] + fabs(ur) + sound[k][j][i]);
        for (int m = 0; m < NVAR; m++)
          flux[k][j][i][m] = 0.5 * (ul * q[k - 1][j][i][m] + ur * q[k][j][i][m]) +
                             EXPLICIT_DAMPING * radius *
                                 (q[k + 1][j][i][m] - 3.0 * q[k][j][i][m] +
                                  3.0 * q[k - 1][j][i][m] - q[k - 2][j][i][m]);
        flux[k][j][i][1 + Z] += 0.5 * (pl + pr);
        flux[k][j][i][4] += 0.5 * (ul * pl + ur * pr);

        for (int d = 0; d < 3; d++) {
          double stress = VISCOSITY * (velocity[k][j][i][d] - velocity[k - 1][j][i][d]) / spacing;
          if (d == Z)
            stress += VISCOSITY * (dilatation[k - 1][j][i] + dilatation[k][j][i]) / 6.0;
          flux[k][j][i][1 + d] -= stress;
          flux[k][j][i][4] -= 0.5 * stress * (velocity[k - 1][j][i][d] + velocity[k][j][i][d]);
        }
        flux[k][j][i][4] -=
            CONDUCTIVITY * (temperature[k][j][i] - temperature[k - 1][j][i]) / spacing;
      }

#pragma omp parallel for
  for (int k = first; k <= last; k++)
    for (int j = first; j <= last; j++)
      for (int i = first; i <= last; i++)
        for (int m = 0; m < NVAR; m++)
          delta[k][j][i][m] -= dt / spacing * (flux[k + 1][j][i][m] - flux[k][j][i][m]);
}

/* Leaves in delta the change that an explicit step would make. */
void compute_residual(void)
{
#pragma omp parallel for
  for (int k = first; k <= last; k++)
    for (int j = first; j <= last; j++)
      for (int i = first; i <= last; i++)
        for (int m = 0; m < NVAR; m++)
          delta[k][j][i][m] = 0.0;

  compute_dilatation();
  add_fluxes_x();
  add_fluxes_y();
  add_fluxes_z();
}
