// A well draws water from a polluted river through an aquifer. The heads are found by conjugate
// gradients with multigrid.
// Usage: aquifer [CELLS [STEPS]]
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "model.h"

namespace {

bool check(const char* what, bool holds) {
  std::printf("check %s: %s\n", what, holds ? "passed" : "FAILED");
  return holds;
}

bool simulate(Extent extent, int steps) {
  Model model(extent);
  std::printf("aquifer: %d by %d by %d cells, %d levels, %d steps\n", extent.nx, extent.ny,
              extent.nz, model.levels(), steps);
  const double water = model.storedWater();
  const double solute = model.storedSolute();

  bool converged = true;
  for (int step = 1; step <= steps; ++step) {
    const Convergence convergence = model.step();
    converged &= convergence.residual < 2.0 * kTolerance;
    std::printf("step %3d  iterations %2d  head at the well %.10e\n", step, convergence.iterations,
                model.head().min());
  }

  const Budget& budget = model.budget();
  std::printf("water from the rivers %.10e\n", budget.riverWater);
  std::printf("solute in the ground %.10e\n", model.storedSolute());
  std::printf("solute from the well %.10e\n", budget.pumpedSolute);

  const double lostWater = water + budget.riverWater - budget.pumpedWater - model.storedWater();
  const double lostSolute =
      solute + budget.riverSolute - budget.pumpedSolute - model.storedSolute();
  bool good = check("every solve converged", converged);
  good &= check("water is conserved", std::abs(lostWater) < 1e-6 * budget.pumpedWater);
  good &= check("solute is conserved", std::abs(lostSolute) < 1e-10 * solute);
  good &= check("concentrations stay in bounds",
                model.concentration().min() >= 0.0 && model.concentration().max() < 1.0 + 1e-10);
  return good;
}

}  // namespace

int main(int argc, char** argv) {
  const int cells = argc > 1 ? std::atoi(argv[1]) : 64;
  const int steps = argc > 2 ? std::atoi(argv[2]) : 24;
  if (argc > 3 || cells < 16 || cells > 512 || cells % 16 != 0 || steps < 1) {
    std::fprintf(stderr, "usage: aquifer [CELLS [STEPS]], with a multiple of 16 cells up to 512\n");
    return 2;
  }

  const auto start = std::chrono::steady_clock::now();
  const bool good = simulate({cells, cells, cells / 2}, steps);
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  std::printf("elapsed seconds %.3f\n", elapsed.count());
  return good ? 0 : 1;
}
