#include "multigrid.h"

#include <utility>

namespace {

constexpr int kSweeps = 2;
constexpr int kCoarsestSweeps = 12;

void smooth(const Operator& a, int firstColour, int sweeps, const Field& b, Field& x) {
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    a.relax(firstColour, b, x);
    a.relax(1 - firstColour, b, x);
  }
}

// A residual is a flow of water, so a coarse cell takes the sum of its eight.
void restrictTo(const Field& fine, Field& coarse) {
  const Extent n = coarse.extent();
  for (int k = 1; k <= n.nz; ++k)
    for (int j = 1; j <= n.ny; ++j)
      for (int i = 1; i <= n.nx; ++i) {
        double sum = 0.0;
        for (int c = 0; c < 2; ++c)
          for (int b = 0; b < 2; ++b)
            sum += fine(2 * i - 1, 2 * j - b, 2 * k - c) + fine(2 * i, 2 * j - b, 2 * k - c);
        coarse(i, j, k) = sum;
      }
}

void addProlonged(const Field& coarse, Field& fine) {
  const Extent n = fine.extent();
  for (int k = 1; k <= n.nz; ++k)
    for (int j = 1; j <= n.ny; ++j)
      for (int i = 1; i <= n.nx; ++i)
        fine(i, j, k) += coarse((i + 1) / 2, (j + 1) / 2, (k + 1) / 2);
}

}  // namespace

Multigrid::Multigrid(Operator finest) {
  operators_.push_back(std::move(finest));
  while (operators_.back().extent().canHalve()) {
    workspaces_.emplace_back(operators_.back().extent());
    operators_.push_back(operators_.back().coarsened());
  }
}

void Multigrid::cycle(std::size_t level, const Field& b, Field& x) {
  const Operator& a = operators_[level];
  const bool coarsest = level == workspaces_.size();
  const int sweeps = coarsest ? kCoarsestSweeps : kSweeps;

  x.clear();
  smooth(a, 0, sweeps, b, x);
  if (!coarsest) {
    Workspace& work = workspaces_[level];
    a.residual(x, b, work.residual);
    restrictTo(work.residual, work.coarseSource);
    cycle(level + 1, work.coarseSource, work.correction);
    addProlonged(work.correction, x);
  }
  smooth(a, 1, sweeps, b, x);
}
