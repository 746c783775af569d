/* The atoms in their periodic box. Units are angstroms, electronvolts and femtoseconds. */
#ifndef ATOMS_H
#define ATOMS_H

#include <stddef.h>

#define LATTICE_CONSTANT 3.61
#define BOLTZMANN 8.617333e-5

/* 63.546 atomic mass units, in eV fs^2 / A^2. */
#define MASS (63.546 * 103.6427)

typedef double vec3[3];

typedef struct {
  int count;
  double box;
  vec3 *position;
  vec3 *velocity;
  vec3 *force;
  vec3 *travelled; /* since the start, without wrapping */
  double potential_energy;
  double virial;
} Atoms;

void *allocate(size_t count, size_t size);

Atoms *create_crystal(int unit_cells);
void destroy_atoms(Atoms *atoms);
void set_temperature(Atoms *atoms, double kelvin);

void kick(Atoms *atoms, double dt);
void drift(Atoms *atoms, double dt);

#endif
