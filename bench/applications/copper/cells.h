/* Link cells: cubes at least as wide as the cut-off, so that partners are in adjacent ones. */
#ifndef CELLS_H
#define CELLS_H

#include "atoms.h"

/* A cell itself and half of the 26 around it, so that each pair of cells is met once. */
#define NEIGHBOURS 14

typedef struct {
  int cell;
  vec3 shift; /* brings its atoms next to ours, across the periodic boundary */
} Neighbour;

typedef struct {
  int side;
  int count;
  double width;
  int *start; /* cell c holds the atoms from start[c] to before start[c + 1] */
  Neighbour *neighbours;
  int *cursor;
  int *destination;
  vec3 *spare;
} Cells;

Cells *create_cells(const Atoms *atoms, double cutoff);
void destroy_cells(Cells *cells);
void sort_into_cells(Cells *cells, Atoms *atoms);

#endif
