#include "geology.h"

#include <cmath>
#include <random>
#include <vector>

namespace {

constexpr double kMeanConductivity = 10.0;
constexpr double kLogDeviation = 1.0;
constexpr double kVerticalShare = 0.5;
constexpr int kWaves = 12;

struct Wave {
  double x, y, z, phase;
};

// The generator's numbers are the same in every library, but a distribution's are not.
std::vector<Wave> drawWaves() {
  std::minstd_rand generator(1856);
  auto uniform = [&generator] { return 2.0 * generator() / std::minstd_rand::modulus - 1.0; };
  std::vector<Wave> waves(kWaves);
  for (Wave& wave : waves) {
    wave.x = 0.12 * uniform();
    wave.y = 0.12 * uniform();
    wave.z = 0.3 * uniform();
    wave.phase = std::acos(-1.0) * uniform();
  }
  return waves;
}

// A log-normal field, as a sum of plane waves.
Field makeConductivity(Extent n) {
  const std::vector<Wave> waves = drawWaves();
  const double h = cellWidth(n);
  Field conductivity(n);
  for (int k = 1; k <= n.nz; ++k)
    for (int j = 1; j <= n.ny; ++j)
      for (int i = 1; i <= n.nx; ++i) {
        double sum = 0.0;
        for (const Wave& w : waves)
          sum += std::cos(h * (w.x * (i - 0.5) + w.y * (j - 0.5) + w.z * (k - 0.5)) + w.phase);
        conductivity(i, j, k) =
            kMeanConductivity * std::exp(kLogDeviation * std::sqrt(2.0 / kWaves) * sum);
      }
  return conductivity;
}

double harmonicMean(double a, double b) { return 2.0 * a * b / (a + b); }

}  // namespace

FaceField makeConductances(Extent n) {
  const Field conductivity = makeConductivity(n);
  const double h = cellWidth(n);
  FaceField c(n);
  for (int k = 1; k <= n.nz; ++k)
    for (int j = 1; j <= n.ny; ++j) {
      // The ghost cells conduct nothing, which closes the boundary.
      for (int i = 1; i <= n.nx; ++i) {
        const double own = conductivity(i, j, k);
        c.x(i, j, k) = h * harmonicMean(conductivity(i - 1, j, k), own);
        c.y(i, j, k) = h * harmonicMean(conductivity(i, j - 1, k), own);
        c.z(i, j, k) = h * kVerticalShare * harmonicMean(conductivity(i, j, k - 1), own);
      }
      c.x(1, j, k) = 2.0 * h * conductivity(1, j, k);
      c.x(n.nx + 1, j, k) = 2.0 * h * conductivity(n.nx, j, k);
    }
  return c;
}
