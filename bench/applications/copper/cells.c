#include "cells.h"

#include <stdlib.h>

static Neighbour find_neighbour(const Cells *cells, int cell, int offset, double box)
{
  Neighbour found = {0, {0.0, 0.0, 0.0}};
  int stride = 1;

  for (int d = 0; d < 3; d++) {
    int index = cell % cells->side + offset % 3 - 1;
    if (index < 0) {
      index += cells->side;
      found.shift[d] = -box;
    } else if (index == cells->side) {
      index = 0;
      found.shift[d] = box;
    }
    found.cell += stride * index;
    stride *= cells->side;
    cell /= cells->side;
    offset /= 3;
  }
  return found;
}

/* The box must be at least three cut-offs wide. */
Cells *create_cells(const Atoms *atoms, double cutoff)
{
  Cells *cells = allocate(1, sizeof(Cells));

  cells->side = (int)(atoms->box / cutoff);
  cells->count = cells->side * cells->side * cells->side;
  cells->width = atoms->box / cells->side;
  cells->start = allocate(cells->count + 1, sizeof(int));
  cells->neighbours = allocate(cells->count, NEIGHBOURS * sizeof(Neighbour));
  cells->cursor = allocate(cells->count, sizeof(int));
  cells->destination = allocate(atoms->count, sizeof(int));
  cells->spare = allocate(atoms->count, sizeof(vec3));

  /* Of the 27 offsets, counted in base 3, number 13 is the cell itself. */
  for (int c = 0; c < cells->count; c++)
    for (int n = 0; n < NEIGHBOURS; n++)
      cells->neighbours[c * NEIGHBOURS + n] = find_neighbour(cells, c, 13 + n, atoms->box);
  return cells;
}

void destroy_cells(Cells *cells)
{
  free(cells->start);
  free(cells->neighbours);
  free(cells->cursor);
  free(cells->destination);
  free(cells->spare);
  free(cells);
}

static int cell_of(const Cells *cells, const vec3 position)
{
  int cell = 0;

  for (int d = 2; d >= 0; d--) {
    int index = (int)(position[d] / cells->width);
    if (index >= cells->side)
      index = cells->side - 1;
    cell = cell * cells->side + index;
  }
  return cell;
}

static void permute(Cells *cells, int count, vec3 **field)
{
  vec3 *old = *field;

  for (int i = 0; i < count; i++)
    for (int d = 0; d < 3; d++)
      cells->spare[cells->destination[i]][d] = old[i][d];
  *field = cells->spare;
  cells->spare = old;
}

/* A counting sort. The forces are left behind, since they are about to be computed anew. */
void sort_into_cells(Cells *cells, Atoms *atoms)
{
  for (int c = 0; c <= cells->count; c++)
    cells->start[c] = 0;
  for (int i = 0; i < atoms->count; i++) {
    cells->destination[i] = cell_of(cells, atoms->position[i]);
    cells->start[cells->destination[i] + 1]++;
  }
  for (int c = 0; c < cells->count; c++) {
    cells->start[c + 1] += cells->start[c];
    cells->cursor[c] = cells->start[c];
  }
  for (int i = 0; i < atoms->count; i++)
    cells->destination[i] = cells->cursor[cells->destination[i]]++;

  permute(cells, atoms->count, &atoms->position);
  permute(cells, atoms->count, &atoms->velocity);
  permute(cells, atoms->count, &atoms->travelled);
}
