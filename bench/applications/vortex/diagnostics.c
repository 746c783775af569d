/* Means over the box. */
#include <math.h>

#include "flow.h"

static double cell_count(void)
{
  double side = last - first + 1;
  return side * side * side;
}

static double vorticity_squared(int k, int j, int i)
{
  double x = velocity[k][j + 1][i][Z] - velocity[k][j - 1][i][Z] - velocity[k + 1][j][i][Y] +
             velocity[k - 1][j][i][Y];
  double y = velocity[k + 1][j][i][X] - velocity[k - 1][j][i][X] - velocity[k][j][i + 1][Z] +
             velocity[k][j][i - 1][Z];
  double z = velocity[k][j][i + 1][Y] - velocity[k][j][i - 1][Y] - velocity[k][j + 1][i][X] +
             velocity[k][j - 1][i][X];
  return (x * x + y * y + z * z) / (4.0 * spacing * spacing);
}

struct totals integrate(void)
{
  struct totals sum = {0.0, 0.0, 0.0, 0.0, 0.0};
  double share = 1.0 / cell_count();

  for (int k = first; k <= last; k++)
    for (int j = first; j <= last; j++)
      for (int i = first; i <= last; i++) {
        double rho = q[k][j][i][0];
        sum.mass += share * rho;
        sum.energy += share * q[k][j][i][4];
        for (int d = 0; d < 3; d++)
          sum.kinetic += share * 0.5 * q[k][j][i][1 + d] * velocity[k][j][i][d];
        sum.entropy += share * rho * (log(pressure[k][j][i]) - GAMMA * log(rho));
        sum.enstrophy += share * 0.5 * rho * vorticity_squared(k, j, i);
      }
  return sum;
}

/* The root mean square of each variable's rate of change in the last step. */
void change_norms(double norms[NVAR])
{
  for (int m = 0; m < NVAR; m++)
    norms[m] = 0.0;
  for (int k = first; k <= last; k++)
    for (int j = first; j <= last; j++)
      for (int i = first; i <= last; i++)
        for (int m = 0; m < NVAR; m++)
          norms[m] += delta[k][j][i][m] * delta[k][j][i][m];
  for (int m = 0; m < NVAR; m++)
    norms[m] = sqrt(norms[m] / cell_count()) / dt;
}
