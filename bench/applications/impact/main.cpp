// Taylor's test: a copper bar hits a rigid wall and spreads, by explicit finite elements.
// Usage: impact [DIVISIONS [STEPS]]
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <exception>

#include "material.h"
#include "mesh.h"
#include "solver.h"

namespace {

constexpr double kRadius = 3.2e-3;
constexpr double kLength = 16.0e-3;
constexpr double kSpeed = 227.0;
constexpr int kReportEvery = 50;

bool check(const char* what, bool holds) {
  std::printf("check %s: %s\n", what, holds ? "passed" : "FAILED");
  return holds;
}

double footRadius(const Mesh& mesh) {
  double radius = 0.0;
  for (int node : mesh.wallNodes)
    radius = std::max(radius, std::hypot(mesh.position.x[node], mesh.position.y[node]));
  return radius;
}

bool simulate(int divisions, int steps) {
  const Material copper(8930.0, 117.0e9, 0.35, 400.0e6, 100.0e6);
  Solver solver(meshBar(kRadius, kLength, divisions, 6 * divisions), copper, kSpeed);
  const Mesh& mesh = solver.mesh();
  std::printf("impact: %d elements, %d nodes, %d steps\n", mesh.elementCount(), mesh.nodeCount(),
              steps);
  const double energy = solver.kineticEnergy();
  const double momentum = solver.axialMomentum();

  for (int step = 1; step <= steps; ++step) {
    solver.step();
    if (step % kReportEvery == 0 || step == steps)
      std::printf("step %4d  t %.10e  kinetic %.10e  internal %.10e\n", step, solver.time(),
                  solver.kineticEnergy(), solver.internalEnergy());
  }

  std::printf("length %.10e\n", *std::max_element(mesh.position.z.begin(), mesh.position.z.end()));
  std::printf("foot radius %.10e\n", footRadius(mesh));
  std::printf("peak plastic strain %.10e\n", solver.peakPlasticStrain());
  std::printf("hourglass energy %.10e\n", solver.hourglassEnergy());

  const double total = solver.kineticEnergy() + solver.internalEnergy() + solver.hourglassEnergy();
  bool good = check("energy is conserved within 1%", std::abs(total / energy - 1.0) < 0.01);
  good &= check("the wall takes the lost momentum",
                std::abs((solver.axialMomentum() - solver.wallImpulse()) / momentum - 1.0) < 1e-10);
  good &= check("hourglass modes stay small",
                solver.hourglassEnergy() <= 0.1 * solver.internalEnergy());
  return good;
}

}  // namespace

int main(int argc, char** argv) {
  const int divisions = argc > 1 ? std::atoi(argv[1]) : 8;
  const int steps = argc > 2 ? std::atoi(argv[2]) : 200;
  if (argc > 3 || divisions < 4 || divisions > 100 || steps < 1) {
    std::fprintf(stderr, "usage: impact [DIVISIONS [STEPS]], with 4 to 100 divisions\n");
    return 2;
  }

  try {
    const auto start = std::chrono::steady_clock::now();
    const bool good = simulate(divisions, steps);
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    std::printf("elapsed seconds %.3f\n", elapsed.count());
    return good ? 0 : 1;
  } catch (const std::exception& failure) {
    std::fprintf(stderr, "impact: %s\n", failure.what());
    return 1;
  }
}
