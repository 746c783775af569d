#include "solver.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <string>
#include <utility>

#include "element.h"

namespace {

constexpr double kCourant = 0.8;
constexpr double kHourglassDamping = 0.02;

}  // namespace

Solver::Solver(Mesh mesh, const Material& material, double speed)
    : mesh_(std::move(mesh)),
      material_(material),
      velocity_(mesh_.nodeCount()),
      force_(mesh_.nodeCount()),
      mass_(mesh_.nodeCount()),
      volume_(mesh_.elementCount()),
      size_(mesh_.elementCount()),
      plasticStrain_(mesh_.elementCount()),
      shear_(mesh_.elementCount()),
      stress_(mesh_.elementCount()) {
  CornerField gradients(mesh_.elementCount());
  computeGeometry(gradients);
  restVolume_ = volume_;
  lumpMasses();
  std::fill(velocity_.z.begin(), velocity_.z.end(), -speed);
  for (int node : mesh_.wallNodes) velocity_.z[node] = 0.0;
}

void Solver::step() {
  CornerField gradients(mesh_.elementCount());
  computeGeometry(gradients);
  updateStresses(gradients);
  computeForces(gradients);

  // Velocities lie half a step between positions.
  const double previous = dt_;
  dt_ = stableStep();
  accelerate(0.5 * (previous + dt_));
  move();
  time_ += dt_;
}

void Solver::gather(int element, const NodalField& field, double x[], double y[],
                    double z[]) const {
  for (int c = 0; c < kCorners; ++c) {
    const int node = mesh_.elements[element][c];
    x[c] = field.x[node];
    y[c] = field.y[node];
    z[c] = field.z[node];
  }
}

void Solver::lumpMasses() {
  for (int e = 0; e < mesh_.elementCount(); ++e)
    for (int node : mesh_.elements[e]) mass_[node] += material_.density() * volume_[e] / kCorners;
}

void Solver::computeGeometry(CornerField& gradients) {
  for (int e = 0; e < mesh_.elementCount(); ++e) {
    double x[kCorners], y[kCorners], z[kCorners];
    gather(e, mesh_.position, x, y, z);
    double* bx = &gradients.x[kCorners * e];
    double* by = &gradients.y[kCorners * e];
    double* bz = &gradients.z[kCorners * e];
    volume_[e] = shapeGradients(x, y, z, bx, by, bz);
    if (volume_[e] <= 0.0)
      throw std::runtime_error("element " + std::to_string(e) + " has turned inside out");

    // The length that bounds the element's highest frequency.
    double sum = 0.0;
    for (int c = 0; c < kCorners; ++c) sum += bx[c] * bx[c] + by[c] * by[c] + bz[c] * bz[c];
    size_[e] = 1.0 / std::sqrt(2.0 * sum);
  }
}

void Solver::updateStresses(const CornerField& gradients) {
  const int elements = mesh_.elementCount();
  std::vector<Symmetric> rate(elements);
  std::vector<Spin> spin(elements);
  for (int e = 0; e < elements; ++e) {
    double vx[kCorners], vy[kCorners], vz[kCorners];
    gather(e, velocity_, vx, vy, vz);
    const int at = kCorners * e;
    deformationRate(&gradients.x[at], &gradients.y[at], &gradients.z[at], vx, vy, vz, rate[e],
                    spin[e]);
  }

  for (int e = 0; e < elements; ++e)
    material_.updateShear(rate[e], spin[e], dt_, shear_[e], plasticStrain_[e]);

  for (int e = 0; e < elements; ++e) {
    const double compression = restVolume_[e] / volume_[e];
    const double pressure = material_.pressure(compression) +
                            material_.bulkViscosity(compression, size_[e], rate[e].trace());
    const Symmetric stress = shear_[e] + isotropic(-pressure);
    internalEnergy_ += 0.5 * dt_ * volume_[e] * contract(stress_[e] + stress, rate[e]);
    stress_[e] = stress;
  }
}

void Solver::computeForces(const CornerField& gradients) {
  CornerField forces(mesh_.elementCount());
  for (int e = 0; e < mesh_.elementCount(); ++e) {
    const int at = kCorners * e;
    stressForces(stress_[e], volume_[e], &gradients.x[at], &gradients.y[at], &gradients.z[at],
                 &forces.x[at], &forces.y[at], &forces.z[at]);
  }
  addHourglassForces(gradients, forces);
  scatter(forces);
}

void Solver::addHourglassForces(const CornerField& gradients, CornerField& forces) {
  const double impedance = material_.density() * material_.soundSpeed(1.0);
  for (int e = 0; e < mesh_.elementCount(); ++e) {
    double x[kCorners], y[kCorners], z[kCorners], shapes[4][kCorners];
    const int at = kCorners * e;
    gather(e, mesh_.position, x, y, z);
    hourglassShapes(x, y, z, &gradients.x[at], &gradients.y[at], &gradients.z[at], shapes);

    double vx[kCorners], vy[kCorners], vz[kCorners];
    gather(e, velocity_, vx, vy, vz);
    const double width = std::cbrt(volume_[e]);
    const double viscosity = 0.25 * kHourglassDamping * impedance * width * width;
    hourglassEnergy_ += dt_ * dampHourglass(shapes, viscosity, vx, &forces.x[at]);
    hourglassEnergy_ += dt_ * dampHourglass(shapes, viscosity, vy, &forces.y[at]);
    hourglassEnergy_ += dt_ * dampHourglass(shapes, viscosity, vz, &forces.z[at]);
  }
}

void Solver::scatter(const CornerField& forces) {
  for (int node = 0; node < mesh_.nodeCount(); ++node)
    force_.x[node] = force_.y[node] = force_.z[node] = 0.0;
  for (int e = 0; e < mesh_.elementCount(); ++e)
    for (int c = 0; c < kCorners; ++c) {
      const int node = mesh_.elements[e][c];
      force_.x[node] += forces.x[kCorners * e + c];
      force_.y[node] += forces.y[kCorners * e + c];
      force_.z[node] += forces.z[kCorners * e + c];
    }
}

double Solver::stableStep() const {
  double shortest = std::numeric_limits<double>::max();
  for (int e = 0; e < mesh_.elementCount(); ++e)
    shortest = std::min(shortest, size_[e] / material_.soundSpeed(restVolume_[e] / volume_[e]));
  return kCourant * shortest;
}

void Solver::accelerate(double dt) {
  for (int node : mesh_.wallNodes) {
    wallImpulse_ -= dt * force_.z[node];
    force_.z[node] = 0.0;
  }
  for (int node = 0; node < mesh_.nodeCount(); ++node) {
    velocity_.x[node] += dt * force_.x[node] / mass_[node];
    velocity_.y[node] += dt * force_.y[node] / mass_[node];
    velocity_.z[node] += dt * force_.z[node] / mass_[node];
  }
}

void Solver::move() {
  for (int node = 0; node < mesh_.nodeCount(); ++node) {
    mesh_.position.x[node] += dt_ * velocity_.x[node];
    mesh_.position.y[node] += dt_ * velocity_.y[node];
    mesh_.position.z[node] += dt_ * velocity_.z[node];
  }
}

double Solver::kineticEnergy() const {
  double sum = 0.0;
  for (int node = 0; node < mesh_.nodeCount(); ++node) {
    const double x = velocity_.x[node], y = velocity_.y[node], z = velocity_.z[node];
    sum += 0.5 * mass_[node] * (x * x + y * y + z * z);
  }
  return sum;
}

double Solver::axialMomentum() const {
  double sum = 0.0;
  for (int node = 0; node < mesh_.nodeCount(); ++node) sum += mass_[node] * velocity_.z[node];
  return sum;
}

double Solver::peakPlasticStrain() const {
  return *std::max_element(plasticStrain_.begin(), plasticStrain_.end());
}
