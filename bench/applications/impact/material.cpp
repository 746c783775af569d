#include "material.h"

#include <algorithm>
#include <cmath>

namespace {

constexpr double kStiffening = 2.0;
constexpr double kLinearViscosity = 0.06;
constexpr double kQuadraticViscosity = 1.5;

}  // namespace

Material::Material(double density, double youngsModulus, double poissonsRatio, double yieldStress,
                   double hardening)
    : density_(density),
      bulkModulus_(youngsModulus / (3.0 * (1.0 - 2.0 * poissonsRatio))),
      shearModulus_(youngsModulus / (2.0 * (1.0 + poissonsRatio))),
      yieldStress_(yieldStress),
      hardening_(hardening) {}

double Material::soundSpeed(double compression) const {
  const double bulk = bulkModulus_ * (1.0 + 2.0 * kStiffening * std::max(compression - 1.0, 0.0));
  return std::sqrt((bulk + 4.0 / 3.0 * shearModulus_ / compression) / density_);
}

double Material::pressure(double compression) const {
  const double excess = compression - 1.0;
  if (excess > 0.0) return bulkModulus_ * excess * (1.0 + kStiffening * excess);
  return bulkModulus_ * excess;
}

double Material::bulkViscosity(double compression, double size, double divergence) const {
  if (divergence >= 0.0) return 0.0;
  const double jump = -size * divergence;
  return density_ * compression * jump *
         (kLinearViscosity * soundSpeed(compression) + kQuadraticViscosity * jump);
}

void Material::updateShear(const Symmetric& rate, const Spin& spin, double dt, Symmetric& shear,
                           double& plasticStrain) const {
  shear = shear + dt * (2.0 * shearModulus_ * deviator(rate) + rotationRate(spin, shear));

  const double equivalent = std::sqrt(1.5 * contract(shear, shear));
  const double limit = yieldStress_ + hardening_ * plasticStrain;
  if (equivalent > limit) {
    const double flow = (equivalent - limit) / (3.0 * shearModulus_ + hardening_);
    plasticStrain += flow;
    shear = (limit + hardening_ * flow) / equivalent * shear;
  }
}
