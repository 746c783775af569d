/* The state of the flow solver, and the routines that work on it. */
#ifndef FLOW_H
#define FLOW_H

#ifndef MAX_CELLS
#define MAX_CELLS 48
#endif

/* Two layers of ghost cells mirror the flow at each wall. */
#define GHOSTS 2
#define DIM (MAX_CELLS + 2 * GHOSTS)

/* Density, three momenta and total energy. */
#define NVAR 5

#define GAMMA 1.4
#define PRANDTL 0.71
#define MACH 0.25
#define REYNOLDS 200.0
#define COURANT 2.0

/* Weights of the fourth differences in the residual, and of the second ones in the operator. */
#define EXPLICIT_DAMPING 0.004
#define IMPLICIT_DAMPING 0.03

enum { X, Y, Z };
enum { LOWER, DIAGONAL, UPPER };

/* Cells inside the box have indices from first to last in each direction. */
extern int first, last;
extern double spacing, dt;

/* All fields are indexed [k][j][i]. */
extern double q[DIM][DIM][DIM][NVAR];
extern double delta[DIM][DIM][DIM][NVAR];
extern double velocity[DIM][DIM][DIM][3];
extern double pressure[DIM][DIM][DIM];
extern double temperature[DIM][DIM][DIM];
extern double sound[DIM][DIM][DIM];

struct totals {
  double mass, energy, kinetic, entropy, enstrophy;
};

void initialize(int cells);
void mirror_walls(void);
void compute_primitives(void);
void choose_time_step(void);
void update_state(void);

void compute_residual(void);

void sweep_x(void);
void sweep_y(void);
void sweep_z(void);

struct totals integrate(void);
void change_norms(double norms[NVAR]);

#endif
