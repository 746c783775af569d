// Explicit dynamics by central differences, with lumped masses.
#ifndef SOLVER_H
#define SOLVER_H

#include <vector>

#include "material.h"
#include "mesh.h"
#include "tensor.h"

class Solver {
 public:
  // The body moves down at the given speed, and has just touched a wall that has no friction.
  Solver(Mesh mesh, const Material& material, double speed);

  void step();

  const Mesh& mesh() const { return mesh_; }
  double time() const { return time_; }
  double internalEnergy() const { return internalEnergy_; }
  double hourglassEnergy() const { return hourglassEnergy_; }
  double wallImpulse() const { return wallImpulse_; }
  double kineticEnergy() const;
  double axialMomentum() const;
  double peakPlasticStrain() const;

 private:
  // A vector at each corner of each element.
  struct CornerField {
    explicit CornerField(int elements)
        : x(kCorners * elements), y(kCorners * elements), z(kCorners * elements) {}

    std::vector<double> x, y, z;
  };

  void gather(int element, const NodalField& field, double x[], double y[], double z[]) const;
  void lumpMasses();
  void computeGeometry(CornerField& gradients);
  void updateStresses(const CornerField& gradients);
  void computeForces(const CornerField& gradients);
  void addHourglassForces(const CornerField& gradients, CornerField& forces);
  void scatter(const CornerField& forces);
  double stableStep() const;
  void accelerate(double dt);
  void move();

  Mesh mesh_;
  Material material_;

  NodalField velocity_, force_;
  std::vector<double> mass_;

  std::vector<double> restVolume_, volume_, size_, plasticStrain_;
  std::vector<Symmetric> shear_, stress_;

  double time_ = 0.0, dt_ = 0.0;
  double internalEnergy_ = 0.0, hourglassEnergy_ = 0.0, wallImpulse_ = 0.0;
};

#endif
