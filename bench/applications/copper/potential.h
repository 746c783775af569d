/* An embedded-atom potential: pairs repel, and each atom is bound by the electron density that
   its neighbours give it. */
#ifndef POTENTIAL_H
#define POTENTIAL_H

#include "atoms.h"
#include "cells.h"
#include "table.h"

typedef struct {
  double cutoff;
  Table pair;
  Table density;
  Table embedding;
  double *host_density;    /* at each atom */
  double *embedding_slope; /* at each atom */
} Potential;

Potential *create_potential(int atom_count);
void destroy_potential(Potential *potential);
void compute_forces(Potential *potential, const Cells *cells, Atoms *atoms);

#endif
