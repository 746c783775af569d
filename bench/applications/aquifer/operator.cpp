#include "operator.h"

#include <utility>

Operator::Operator(FaceField conductance, double storage)
    : conductance_(std::move(conductance)), storage_(storage), diagonal_(conductance_.x.extent()) {
  const Extent n = extent();
  const FaceField& c = conductance_;
  for (int k = 1; k <= n.nz; ++k)
    for (int j = 1; j <= n.ny; ++j)
      for (int i = 1; i <= n.nx; ++i)
        diagonal_(i, j, k) = storage + c.x(i, j, k) + c.x(i + 1, j, k) + c.y(i, j, k) +
                             c.y(i, j + 1, k) + c.z(i, j, k) + c.z(i, j, k + 1);
}

inline double Operator::neighbours(const Field& x, int i, int j, int k) const {
  const FaceField& c = conductance_;
  return c.x(i, j, k) * x(i - 1, j, k) + c.x(i + 1, j, k) * x(i + 1, j, k) +
         c.y(i, j, k) * x(i, j - 1, k) + c.y(i, j + 1, k) * x(i, j + 1, k) +
         c.z(i, j, k) * x(i, j, k - 1) + c.z(i, j, k + 1) * x(i, j, k + 1);
}

void Operator::apply(const Field& x, Field& result) const {
  const Extent n = extent();
  for (int k = 1; k <= n.nz; ++k)
    for (int j = 1; j <= n.ny; ++j)
      for (int i = 1; i <= n.nx; ++i)
        result(i, j, k) = diagonal_(i, j, k) * x(i, j, k) - neighbours(x, i, j, k);
}

void Operator::residual(const Field& x, const Field& b, Field& result) const {
  const Extent n = extent();
  for (int k = 1; k <= n.nz; ++k)
    for (int j = 1; j <= n.ny; ++j)
      for (int i = 1; i <= n.nx; ++i)
        result(i, j, k) = b(i, j, k) - diagonal_(i, j, k) * x(i, j, k) + neighbours(x, i, j, k);
}

void Operator::relax(int colour, const Field& b, Field& x) const {
  const Extent n = extent();
  for (int k = 1; k <= n.nz; ++k)
    for (int j = 1; j <= n.ny; ++j)
      for (int i = 1 + (j + k + colour) % 2; i <= n.nx; i += 2)
        x(i, j, k) = (b(i, j, k) + neighbours(x, i, j, k)) / diagonal_(i, j, k);
}

// A coarse face covers four fine ones, and conducts over twice the distance.
Operator Operator::coarsened() const {
  const Extent n = extent().halved();
  const FaceField& fine = conductance_;
  FaceField coarse(n);
  for (int k = 1; k <= n.nz + 1; ++k)
    for (int j = 1; j <= n.ny + 1; ++j)
      for (int i = 1; i <= n.nx + 1; ++i)
        for (int b = 0; b < 2; ++b)
          for (int a = 0; a < 2; ++a) {
            if (j <= n.ny && k <= n.nz)
              coarse.x(i, j, k) += 0.5 * fine.x(2 * i - 1, 2 * j - a, 2 * k - b);
            if (i <= n.nx && k <= n.nz)
              coarse.y(i, j, k) += 0.5 * fine.y(2 * i - a, 2 * j - 1, 2 * k - b);
            if (i <= n.nx && j <= n.ny)
              coarse.z(i, j, k) += 0.5 * fine.z(2 * i - a, 2 * j - b, 2 * k - 1);
          }
  return Operator(std::move(coarse), 8.0 * storage_);
}
