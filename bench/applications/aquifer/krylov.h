// Preconditioned conjugate gradients.
#ifndef KRYLOV_H
#define KRYLOV_H

#include "field.h"
#include "multigrid.h"

constexpr double kTolerance = 1e-9;

struct Convergence {
  int iterations = 0;

  // Over the norm of the right-hand side. It is computed afresh from the solution.
  double residual = 0.0;
};

// Improves x, which comes in as a first guess.
Convergence solve(Multigrid& multigrid, const Field& b, Field& x);

#endif
