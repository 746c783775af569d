#include "krylov.h"

#include <cmath>

namespace {

constexpr int kMostIterations = 100;

double norm(const Field& field) { return std::sqrt(field.dot(field)); }

}  // namespace

Convergence solve(Multigrid& multigrid, const Field& b, Field& x) {
  const Operator& a = multigrid.finest();
  Field residual(a.extent()), preconditioned(a.extent()), direction(a.extent()), image(a.extent());
  const double scale = norm(b);

  Convergence convergence;
  double previous = 1.0;
  a.residual(x, b, residual);
  while (norm(residual) > kTolerance * scale && convergence.iterations < kMostIterations) {
    multigrid.precondition(residual, preconditioned);
    const double product = residual.dot(preconditioned);
    direction.scaleAndAdd(product / previous, preconditioned);
    previous = product;

    a.apply(direction, image);
    const double length = product / direction.dot(image);
    x.addScaled(length, direction);
    residual.addScaled(-length, image);
    ++convergence.iterations;
  }

  a.residual(x, b, residual);
  convergence.residual = norm(residual) / scale;
  return convergence;
}
