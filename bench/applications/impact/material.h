// An elastic and plastic metal, with von Mises's yield surface and linear hardening.
#ifndef MATERIAL_H
#define MATERIAL_H

#include "tensor.h"

class Material {
 public:
  Material(double density, double youngsModulus, double poissonsRatio, double yieldStress,
           double hardening);

  double density() const { return density_; }
  double soundSpeed(double compression) const;

  // The compression is the density over that at rest.
  double pressure(double compression) const;

  // The pressure that spreads a shock over a few elements of the given size.
  double bulkViscosity(double compression, double size, double divergence) const;

  // Advances the deviatoric stress by Jaumann's rate, and returns it radially to the surface.
  void updateShear(const Symmetric& rate, const Spin& spin, double dt, Symmetric& shear,
                   double& plasticStrain) const;

 private:
  double density_;
  double bulkModulus_;
  double shearModulus_;
  double yieldStress_;
  double hardening_;
};

#endif
