#include "measure.h"

#include <math.h>

#define GPA_PER_EV_PER_CUBIC_ANGSTROM 160.21766

static double square(const vec3 v)
{
  return v[0] * v[0] + v[1] * v[1] + v[2] * v[2];
}

double kinetic_energy(const Atoms *atoms)
{
  double sum = 0.0;
  for (int i = 0; i < atoms->count; i++)
    sum += square(atoms->velocity[i]);
  return 0.5 * MASS * sum;
}

double temperature(const Atoms *atoms)
{
  return 2.0 * kinetic_energy(atoms) / (3.0 * (atoms->count - 1) * BOLTZMANN);
}

double pressure_in_gpa(const Atoms *atoms)
{
  double volume = atoms->box * atoms->box * atoms->box;
  return GPA_PER_EV_PER_CUBIC_ANGSTROM * (2.0 * kinetic_energy(atoms) + atoms->virial) /
         (3.0 * volume);
}

double centre_of_mass_speed(const Atoms *atoms)
{
  vec3 sum = {0.0, 0.0, 0.0};
  for (int i = 0; i < atoms->count; i++)
    for (int d = 0; d < 3; d++)
      sum[d] += atoms->velocity[i][d];
  return sqrt(square(sum)) / atoms->count;
}

double mean_square_displacement(const Atoms *atoms)
{
  double sum = 0.0;
  for (int i = 0; i < atoms->count; i++)
    sum += square(atoms->travelled[i]);
  return sum / atoms->count;
}

/* The amplitude of the (200) reflections: 1 for the perfect lattice, and near 0 for a liquid. */
double crystalline_order(const Atoms *atoms)
{
  double wave_number = 4.0 * acos(-1.0) / LATTICE_CONSTANT;
  double sum = 0.0;
  for (int i = 0; i < atoms->count; i++)
    for (int d = 0; d < 3; d++)
      sum -= cos(wave_number * atoms->position[i][d]);
  return sum / (3.0 * atoms->count);
}
