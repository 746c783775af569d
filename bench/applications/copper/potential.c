#include "potential.h"

#include <math.h>
#include <stdlib.h>

/* Sutton and Chen's form for copper, brought smoothly to zero at the cut-off. */
#define EPSILON 1.2382e-2
#define COHESION 39.432
#define TAPER_FROM 4.6
#define CUTOFF 5.4
#define PIECES 1000

static double taper(double r)
{
  if (r <= TAPER_FROM)
    return 1.0;
  if (r >= CUTOFF)
    return 0.0;
  double t = (r - TAPER_FROM) / (CUTOFF - TAPER_FROM);
  return 1.0 - t * t * t * (10.0 - 15.0 * t + 6.0 * t * t);
}

static double pair_energy(double r)
{
  return EPSILON * pow(LATTICE_CONSTANT / r, 9.0) * taper(r);
}

static double electron_density(double r)
{
  return pow(LATTICE_CONSTANT / r, 6.0) * taper(r);
}

static double embedding_energy(double density)
{
  return -EPSILON * COHESION * sqrt(density);
}

Potential *create_potential(int atom_count)
{
  Potential *potential = allocate(1, sizeof(Potential));

  potential->cutoff = CUTOFF;
  potential->pair = tabulate(pair_energy, 1.2, CUTOFF, PIECES);
  potential->density = tabulate(electron_density, 1.2, CUTOFF, PIECES);
  potential->embedding = tabulate(embedding_energy, 10.0, 400.0, PIECES);
  potential->host_density = allocate(atom_count, sizeof(double));
  potential->embedding_slope = allocate(atom_count, sizeof(double));
  return potential;
}

void destroy_potential(Potential *potential)
{
  free_table(&potential->pair);
  free_table(&potential->density);
  free_table(&potential->embedding);
  free(potential->host_density);
  free(potential->embedding_slope);
  free(potential);
}

static void sum_densities(Potential *potential, const Cells *cells, const Atoms *atoms)
{
  double cutoff2 = potential->cutoff * potential->cutoff;

  for (int i = 0; i < atoms->count; i++)
    potential->host_density[i] = 0.0;

  for (int c = 0; c < cells->count; c++)
    for (int n = 0; n < NEIGHBOURS; n++) {
      const Neighbour *other = &cells->neighbours[c * NEIGHBOURS + n];
      for (int i = cells->start[c]; i < cells->start[c + 1]; i++) {
        int from = n == 0 ? i + 1 : cells->start[other->cell];
        for (int j = from; j < cells->start[other->cell + 1]; j++) {
          double r2 = 0.0;
          for (int d = 0; d < 3; d++) {
            double apart = atoms->position[i][d] - atoms->position[j][d] - other->shift[d];
            r2 += apart * apart;
          }
          if (r2 >= cutoff2)
            continue;

          double density, slope;
          look_up(&potential->density, sqrt(r2), &density, &slope);
          potential->host_density[i] += density;
          potential->host_density[j] += density;
        }
      }
    }
}

static void embed(Potential *potential, Atoms *atoms)
{
  for (int i = 0; i < atoms->count; i++) {
    double energy;
    look_up(&potential->embedding, potential->host_density[i], &energy,
            &potential->embedding_slope[i]);
    atoms->potential_energy += energy;
  }
}

static void sum_forces(const Potential *potential, const Cells *cells, Atoms *atoms)
{
  double cutoff2 = potential->cutoff * potential->cutoff;

  for (int c = 0; c < cells->count; c++)
    for (int n = 0; n < NEIGHBOURS; n++) {
      const Neighbour *other = &cells->neighbours[c * NEIGHBOURS + n];
      for (int i = cells->start[c]; i < cells->start[c + 1]; i++) {
        int from = n == 0 ? i + 1 : cells->start[other->cell];
        for (int j = from; j < cells->start[other->cell + 1]; j++) {
          vec3 apart;
          double r2 = 0.0;
          for (int d = 0; d < 3; d++) {
            apart[d] = atoms->position[i][d] - atoms->position[j][d] - other->shift[d];
            r2 += apart[d] * apart[d];
          }
          if (r2 >= cutoff2)
            continue;

          double r = sqrt(r2);
          double pair, pair_slope, density, density_slope;
          look_up(&potential->pair, r, &pair, &pair_slope);
          look_up(&potential->density, r, &density, &density_slope);
          double binding = potential->embedding_slope[i] + potential->embedding_slope[j];
          double push = -(pair_slope + binding * density_slope) / r;
          for (int d = 0; d < 3; d++) {
            atoms->force[i][d] += push * apart[d];
            atoms->force[j][d] -= push * apart[d];
          }
          atoms->potential_energy += pair;
          atoms->virial += push * r2;
        }
      }
    }
}

/* The atoms must be sorted into their cells. */
void compute_forces(Potential *potential, const Cells *cells, Atoms *atoms)
{
  atoms->potential_energy = 0.0;
  atoms->virial = 0.0;
  for (int i = 0; i < atoms->count; i++)
    for (int d = 0; d < 3; d++)
      atoms->force[i][d] = 0.0;

  sum_densities(potential, cells, atoms);
  embed(potential, atoms);
  sum_forces(potential, cells, atoms);
}
