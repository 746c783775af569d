/* The decay of a Taylor-Green vortex in a compressible gas, by Beam and Warming's implicit
   scheme with alternating directions.
   Usage: vortex [CELLS [STEPS]] */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "flow.h"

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

static void advance(void)
{
  choose_time_step();
  compute_residual();
  sweep_x();
  sweep_y();
  sweep_z();
  update_state();
  mirror_walls();
  compute_primitives();
}

int main(int argc, char **argv)
{
  int cells = argc > 1 ? atoi(argv[1]) : 28;
  int steps = argc > 2 ? atoi(argv[2]) : 50;
  if (argc > 3 || cells < 8 || cells > MAX_CELLS || steps < 1) {
    fprintf(stderr, "usage: vortex [CELLS [STEPS]], with 8 to %d cells a side\n", MAX_CELLS);
    return 2;
  }
  printf("vortex: %d cells a side, %d steps\n", cells, steps);

  double start = now();
  initialize(cells);
  mirror_walls();
  compute_primitives();
  struct totals before = integrate();

  double t = 0.0;
  for (int step = 1; step <= steps; step++) {
    advance();
    t += dt;
    if (step % REPORT_EVERY == 0 || step == steps) {
      struct totals sum = integrate();
      printf("step %4d  t %.10e  kinetic %.10e  enstrophy %.10e\n", step, t, sum.kinetic,
             sum.enstrophy);
    }
  }

  struct totals after = integrate();
  double norms[NVAR];
  change_norms(norms);
  for (int m = 0; m < NVAR; m++)
    printf("residual %d %.10e\n", m + 1, norms[m]);
  printf("mass %.10e\nenergy %.10e\nentropy %.10e\n", after.mass, after.energy, after.entropy);

  int good = check("mass is conserved", fabs(after.mass / before.mass - 1.0) < 1e-10);
  good &= check("energy is conserved", fabs(after.energy / before.energy - 1.0) < 1e-10);
  good &= check("the vortex decays", after.kinetic < before.kinetic);
  good &= check("entropy grows", after.entropy > before.entropy);
  printf("elapsed seconds %.3f\n", now() - start);
  return good ? 0 : 1;
}
