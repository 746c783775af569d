/* Molecular dynamics of a hot copper crystal at constant energy, by velocity Verlet.
   Usage: copper [UNIT_CELLS [STEPS]] */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "atoms.h"
#include "cells.h"
#include "measure.h"
#include "potential.h"

#define TIME_STEP 2.0
#define START_TEMPERATURE 1000.0
#define REPORT_EVERY 10

static double now(void)
{
  struct timespec t;
  timespec_get(&t, TIME_UTC);
  return t.tv_sec + 1e-9 * t.tv_nsec;
}

static int check(const char *what, int holds)
{
  printf("check %s: %s\n", what, holds ? "passed" : "FAILED");
  return holds;
}

static void advance(Potential *potential, Cells *cells, Atoms *atoms)
{
  kick(atoms, 0.5 * TIME_STEP);
  drift(atoms, TIME_STEP);
  sort_into_cells(cells, atoms);
  compute_forces(potential, cells, atoms);
  kick(atoms, 0.5 * TIME_STEP);
}

static double energy_per_atom(const Atoms *atoms)
{
  return (atoms->potential_energy + kinetic_energy(atoms)) / atoms->count;
}

static void report(int step, const Atoms *atoms)
{
  printf("step %4d  energy %.10e  temperature %.10e  pressure %.10e\n", step,
         energy_per_atom(atoms), temperature(atoms), pressure_in_gpa(atoms));
}

int main(int argc, char **argv)
{
  int unit_cells = argc > 1 ? atoi(argv[1]) : 12;
  int steps = argc > 2 ? atoi(argv[2]) : 80;
  if (argc > 3 || unit_cells < 5 || unit_cells > 200 || steps < 1) {
    fprintf(stderr, "usage: copper [UNIT_CELLS [STEPS]], with 5 to 200 unit cells a side\n");
    return 2;
  }

  double start = now();
  Atoms *atoms = create_crystal(unit_cells);
  Potential *potential = create_potential(atoms->count);
  Cells *cells = create_cells(atoms, potential->cutoff);
  printf("copper: %d atoms in %d link cells, %d steps\n", atoms->count, cells->count, steps);

  set_temperature(atoms, START_TEMPERATURE);
  sort_into_cells(cells, atoms);
  compute_forces(potential, cells, atoms);
  double energy = energy_per_atom(atoms);
  report(0, atoms);

  for (int step = 1; step <= steps; step++) {
    advance(potential, cells, atoms);
    if (step % REPORT_EVERY == 0 || step == steps)
      report(step, atoms);
  }

  double order = crystalline_order(atoms);
  printf("mean square displacement %.10e\n", mean_square_displacement(atoms));
  printf("crystalline order %.10e\n", order);

  int good = check("energy is conserved", fabs(energy_per_atom(atoms) - energy) < 2e-4);
  good &= check("momentum is conserved", centre_of_mass_speed(atoms) < 1e-14);
  good &= check("the crystal stays solid", order > 0.5);

  destroy_cells(cells);
  destroy_potential(potential);
  destroy_atoms(atoms);
  printf("elapsed seconds %.3f\n", now() - start);
  return good ? 0 : 1;
}
