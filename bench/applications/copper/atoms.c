#include "atoms.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "measure.h"

void *allocate(size_t count, size_t size)
{
  void *memory = calloc(count, size);
  if (memory == NULL) {
    fprintf(stderr, "copper: out of memory\n");
    exit(2);
  }
  return memory;
}

/* A face-centred cubic lattice, at rest. */
Atoms *create_crystal(int unit_cells)
{
  static const vec3 basis[4] = {{0.0, 0.0, 0.0}, {0.0, 0.5, 0.5}, {0.5, 0.0, 0.5}, {0.5, 0.5, 0.0}};
  Atoms *atoms = allocate(1, sizeof(Atoms));

  atoms->count = 4 * unit_cells * unit_cells * unit_cells;
  atoms->box = unit_cells * LATTICE_CONSTANT;
  atoms->position = allocate(atoms->count, sizeof(vec3));
  atoms->velocity = allocate(atoms->count, sizeof(vec3));
  atoms->force = allocate(atoms->count, sizeof(vec3));
  atoms->travelled = allocate(atoms->count, sizeof(vec3));

  int n = 0;
  for (int z = 0; z < unit_cells; z++)
    for (int y = 0; y < unit_cells; y++)
      for (int x = 0; x < unit_cells; x++)
        for (int b = 0; b < 4; b++, n++) {
          atoms->position[n][0] = (x + basis[b][0] + 0.25) * LATTICE_CONSTANT;
          atoms->position[n][1] = (y + basis[b][1] + 0.25) * LATTICE_CONSTANT;
          atoms->position[n][2] = (z + basis[b][2] + 0.25) * LATTICE_CONSTANT;
        }
  return atoms;
}

void destroy_atoms(Atoms *atoms)
{
  free(atoms->position);
  free(atoms->velocity);
  free(atoms->force);
  free(atoms->travelled);
  free(atoms);
}

/* The minimal standard generator, so that every C library gives the same run. */
static double uniform(uint64_t *seed)
{
  *seed = *seed * 48271 % 2147483647;
  return *seed / 2147483647.0;
}

static double gaussian(uint64_t *seed)
{
  double radius = sqrt(-2.0 * log(uniform(seed)));
  return radius * cos(2.0 * acos(-1.0) * uniform(seed));
}

/* Draws Maxwell's velocities, with the centre of mass at rest. */
void set_temperature(Atoms *atoms, double kelvin)
{
  uint64_t seed = 20011;
  vec3 mean = {0.0, 0.0, 0.0};

  for (int i = 0; i < atoms->count; i++)
    for (int d = 0; d < 3; d++) {
      atoms->velocity[i][d] = gaussian(&seed);
      mean[d] += atoms->velocity[i][d] / atoms->count;
    }
  for (int i = 0; i < atoms->count; i++)
    for (int d = 0; d < 3; d++)
      atoms->velocity[i][d] -= mean[d];

  double scale = sqrt(kelvin / temperature(atoms));
  for (int i = 0; i < atoms->count; i++)
    for (int d = 0; d < 3; d++)
      atoms->velocity[i][d] *= scale;
}

void kick(Atoms *atoms, double dt)
{
  for (int i = 0; i < atoms->count; i++)
    for (int d = 0; d < 3; d++)
      atoms->velocity[i][d] += dt / MASS * atoms->force[i][d];
}

void drift(Atoms *atoms, double dt)
{
  for (int i = 0; i < atoms->count; i++)
    for (int d = 0; d < 3; d++) {
      double step = dt * atoms->velocity[i][d];
      double x = atoms->position[i][d] + step;
      if (x < 0.0)
        x += atoms->box;
      else if (x >= atoms->box)
        x -= atoms->box;
      atoms->position[i][d] = x;
      atoms->travelled[i][d] += step;
    }
}
