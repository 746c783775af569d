// Darcy flow to a well with a changing load, and a solute that the water carries along.
#ifndef MODEL_H
#define MODEL_H

#include "field.h"
#include "krylov.h"
#include "multigrid.h"

// Volumes of water and masses of solute, since the start.
struct Budget {
  double riverWater = 0.0, pumpedWater = 0.0;
  double riverSolute = 0.0, pumpedSolute = 0.0;
};

class Model {
 public:
  explicit Model(Extent extent);

  // One implicit step of the flow, and then as many explicit ones of the solute as it needs.
  Convergence step();

  int levels() const { return multigrid_.levels(); }
  const Field& head() const { return head_; }
  const Field& concentration() const { return concentration_; }
  const Budget& budget() const { return budget_; }
  double storedWater() const;
  double storedSolute() const;

 private:
  void setPumping();
  Convergence solveHeads();
  void computeFlows();
  int transportSteps() const;
  void transport(double dt);

  Extent n_;
  double cellVolume_;
  Multigrid multigrid_;
  Field head_, pumping_;
  FaceField flow_;
  Field water_, solute_, concentration_;
  Budget budget_;
  double time_ = 0.0;
};

#endif
