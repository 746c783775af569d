/* The fields, their initial and boundary values, and the time step. */
#include <math.h>

#include "flow.h"

int first, last;
double spacing, dt;

double q[DIM][DIM][DIM][NVAR];
double delta[DIM][DIM][DIM][NVAR];
double velocity[DIM][DIM][DIM][3];
double pressure[DIM][DIM][DIM];
double temperature[DIM][DIM][DIM];
double sound[DIM][DIM][DIM];

/* Taylor and Green's vortex, at uniform temperature, in a box whose side is pi. */
void initialize(int cells)
{
  const double p0 = 1.0 / (GAMMA * MACH * MACH);

  first = GHOSTS;
  last = GHOSTS + cells - 1;
  spacing = acos(-1.0) / cells;
  for (int k = first; k <= last; k++) {
    double z = (k - first + 0.5) * spacing;
    for (int j = first; j <= last; j++) {
      double y = (j - first + 0.5) * spacing;
      for (int i = first; i <= last; i++) {
        double x = (i - first + 0.5) * spacing;
        double u = sin(x) * cos(y) * cos(z);
        double v = -cos(x) * sin(y) * cos(z);
        double p = p0 + (cos(2.0 * x) + cos(2.0 * y)) * (cos(2.0 * z) + 2.0) / 16.0;
        double rho = p / p0;
        q[k][j][i][0] = rho;
        q[k][j][i][1] = rho * u;
        q[k][j][i][2] = rho * v;
        q[k][j][i][3] = 0.0;
        q[k][j][i][4] = p / (GAMMA - 1.0) + 0.5 * rho * (u * u + v * v);
      }
    }
  }
}

static void mirror(int axis, const double inside[NVAR], double ghost[NVAR])
{
  for (int m = 0; m < NVAR; m++)
    ghost[m] = inside[m];
  ghost[1 + axis] = -inside[1 + axis];
}

/* The walls are adiabatic and free of friction. Later directions also fill the edges. */
void mirror_walls(void)
{
  for (int k = first; k <= last; k++)
    for (int j = first; j <= last; j++)
      for (int g = 0; g < GHOSTS; g++) {
        mirror(X, q[k][j][first + g], q[k][j][first - 1 - g]);
        mirror(X, q[k][j][last - g], q[k][j][last + 1 + g]);
      }
  for (int k = first; k <= last; k++)
    for (int g = 0; g < GHOSTS; g++)
      for (int i = 0; i <= last + GHOSTS; i++) {
        mirror(Y, q[k][first + g][i], q[k][first - 1 - g][i]);
        mirror(Y, q[k][last - g][i], q[k][last + 1 + g][i]);
      }
  for (int g = 0; g < GHOSTS; g++)
    for (int j = 0; j <= last + GHOSTS; j++)
      for (int i = 0; i <= last + GHOSTS; i++) {
        mirror(Z, q[first + g][j][i], q[first - 1 - g][j][i]);
        mirror(Z, q[last - g][j][i], q[last + 1 + g][j][i]);
      }
}

void compute_primitives(void)
{
#pragma omp parallel for
  for (int k = 0; k <= last + GHOSTS; k++)
    for (int j = 0; j <= last + GHOSTS; j++)
      for (int i = 0; i <= last + GHOSTS; i++) {
        double volume = 1.0 / q[k][j][i][0];
        double kinetic = 0.0;
        for (int d = 0; d < 3; d++) {
          velocity[k][j][i][d] = q[k][j][i][1 + d] * volume;
          kinetic += 0.5 * q[k][j][i][1 + d] * velocity[k][j][i][d];
        }
        pressure[k][j][i] = (GAMMA - 1.0) * (q[k][j][i][4] - kinetic);
        temperature[k][j][i] = pressure[k][j][i] * volume;
        sound[k][j][i] = sqrt(GAMMA * temperature[k][j][i]);
      }
}

void choose_time_step(void)
{
  double fastest = 0.0;

#pragma omp parallel for reduction(max : fastest)
  for (int k = first; k <= last; k++)
    for (int j = first; j <= last; j++)
      for (int i = first; i <= last; i++)
        for (int d = 0; d < 3; d++) {
          double speed = fabs(velocity[k][j][i][d]) + sound[k][j][i];
          if (speed > fastest)
            fastest = speed;
        }
  dt = COURANT * spacing / fastest;
}

void update_state(void)
{
#pragma omp parallel for
  for (int k = first; k <= last; k++)
    for (int j = first; j <= last; j++)
      for (int i = first; i <= last; i++)
        for (int m = 0; m < NVAR; m++)
          q[k][j][i][m] += delta[k][j][i][m];
}
