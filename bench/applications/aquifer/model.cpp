#include "model.h"

#include <algorithm>
#include <cmath>

#include "geology.h"

namespace {

constexpr double kTimeStep = 2.0;
constexpr double kMeanPumping = 500.0;
constexpr double kPumpingPeriod = 17.0;
constexpr double kRiverConcentration = 1.0;
constexpr double kCourant = 0.9;

double upwind(double flow, double behind, double ahead) {
  return flow > 0.0 ? flow * behind : flow * ahead;
}

}  // namespace

Model::Model(Extent extent)
    : n_(extent),
      cellVolume_(std::pow(cellWidth(extent), 3)),
      multigrid_(Operator(makeConductances(extent), kSpecificStorage * cellVolume_ / kTimeStep)),
      head_(extent),
      pumping_(extent),
      flow_(extent),
      water_(extent),
      solute_(extent),
      concentration_(extent) {
  for (int k = 1; k <= n_.nz; ++k)
    for (int j = 1; j <= n_.ny; ++j) {
      // The upper river is polluted, and a little of that is in the ground already.
      concentration_(0, j, k) = kRiverConcentration;
      for (int i = 1; i <= n_.nx; ++i) {
        const double across = (i - 0.5) / n_.nx;
        head_(i, j, k) = kRiverHead * (1.0 - across);
        water_(i, j, k) = kPorosity * cellVolume_;
        concentration_(i, j, k) = kRiverConcentration * std::exp(-8.0 * across);
        solute_(i, j, k) = water_(i, j, k) * concentration_(i, j, k);
      }
    }
}

Convergence Model::step() {
  time_ += kTimeStep;
  setPumping();
  const Convergence convergence = solveHeads();
  computeFlows();
  const int steps = transportSteps();
  for (int s = 0; s < steps; ++s) transport(kTimeStep / steps);
  return convergence;
}

// The well is screened over the whole depth.
void Model::setPumping() {
  const double rate =
      kMeanPumping * (1.0 + 0.6 * std::sin(2.0 * std::acos(-1.0) * time_ / kPumpingPeriod));
  for (int k = 1; k <= n_.nz; ++k) pumping_(n_.nx / 2, n_.ny / 2, k) = rate / n_.nz;
}

Convergence Model::solveHeads() {
  const Operator& a = multigrid_.finest();
  Field source(n_);
  source.addScaled(a.storage(), head_);
  source.addScaled(-1.0, pumping_);
  for (int k = 1; k <= n_.nz; ++k)
    for (int j = 1; j <= n_.ny; ++j) source(1, j, k) += a.conductance().x(1, j, k) * kRiverHead;
  return solve(multigrid_, source, head_);
}

void Model::computeFlows() {
  const FaceField& c = multigrid_.finest().conductance();
  for (int k = 1; k <= n_.nz; ++k)
    for (int j = 1; j <= n_.ny; ++j) {
      for (int i = 1; i <= n_.nx + 1; ++i) {
        flow_.x(i, j, k) = c.x(i, j, k) * (head_(i - 1, j, k) - head_(i, j, k));
        flow_.y(i, j, k) = c.y(i, j, k) * (head_(i, j - 1, k) - head_(i, j, k));
        flow_.z(i, j, k) = c.z(i, j, k) * (head_(i, j, k - 1) - head_(i, j, k));
      }
      flow_.x(1, j, k) += c.x(1, j, k) * kRiverHead;
      budget_.riverWater += kTimeStep * (flow_.x(1, j, k) - flow_.x(n_.nx + 1, j, k));
    }
  budget_.pumpedWater += kTimeStep * pumping_.sum();
}

// No cell may lose more water in one step than it holds.
int Model::transportSteps() const {
  double fastest = 0.0;
  for (int k = 1; k <= n_.nz; ++k)
    for (int j = 1; j <= n_.ny; ++j)
      for (int i = 1; i <= n_.nx; ++i) {
        const double out = pumping_(i, j, k) + std::max(-flow_.x(i, j, k), 0.0) +
                           std::max(flow_.x(i + 1, j, k), 0.0) + std::max(-flow_.y(i, j, k), 0.0) +
                           std::max(flow_.y(i, j + 1, k), 0.0) + std::max(-flow_.z(i, j, k), 0.0) +
                           std::max(flow_.z(i, j, k + 1), 0.0);
        fastest = std::max(fastest, out / water_(i, j, k));
      }
  return 1 + static_cast<int>(kTimeStep * fastest / kCourant);
}

void Model::transport(double dt) {
  Field& c = concentration_;
  FaceField flux(n_);
  for (int k = 1; k <= n_.nz; ++k)
    for (int j = 1; j <= n_.ny; ++j) {
      for (int i = 1; i <= n_.nx + 1; ++i) {
        flux.x(i, j, k) = upwind(flow_.x(i, j, k), c(i - 1, j, k), c(i, j, k));
        flux.y(i, j, k) = upwind(flow_.y(i, j, k), c(i, j - 1, k), c(i, j, k));
        flux.z(i, j, k) = upwind(flow_.z(i, j, k), c(i, j, k - 1), c(i, j, k));
      }
      budget_.riverSolute += dt * (flux.x(1, j, k) - flux.x(n_.nx + 1, j, k));
    }
  budget_.pumpedSolute += dt * pumping_.dot(c);

  auto inflow = [](const FaceField& f, int i, int j, int k) {
    return f.x(i, j, k) - f.x(i + 1, j, k) + f.y(i, j, k) - f.y(i, j + 1, k) + f.z(i, j, k) -
           f.z(i, j, k + 1);
  };
  for (int k = 1; k <= n_.nz; ++k)
    for (int j = 1; j <= n_.ny; ++j)
      for (int i = 1; i <= n_.nx; ++i) {
        water_(i, j, k) += dt * (inflow(flow_, i, j, k) - pumping_(i, j, k));
        solute_(i, j, k) += dt * (inflow(flux, i, j, k) - pumping_(i, j, k) * c(i, j, k));
        c(i, j, k) = solute_(i, j, k) / water_(i, j, k);
      }
}

double Model::storedWater() const { return kSpecificStorage * cellVolume_ * head_.sum(); }

double Model::storedSolute() const { return solute_.sum(); }
