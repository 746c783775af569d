// Geometric multigrid. Its V-cycle is symmetric, so it can precondition conjugate gradients.
#ifndef MULTIGRID_H
#define MULTIGRID_H

#include <cstddef>
#include <vector>

#include "field.h"
#include "operator.h"

class Multigrid {
 public:
  explicit Multigrid(Operator finest);

  const Operator& finest() const { return operators_.front(); }
  int levels() const { return static_cast<int>(operators_.size()); }

  // Sets x to an approximate solution of A x = b.
  void precondition(const Field& b, Field& x) { cycle(0, b, x); }

 private:
  // What one level needs to correct its solution on the next.
  struct Workspace {
    explicit Workspace(Extent fine)
        : residual(fine), coarseSource(fine.halved()), correction(fine.halved()) {}

    Field residual, coarseSource, correction;
  };

  void cycle(std::size_t level, const Field& b, Field& x);

  std::vector<Operator> operators_;
  std::vector<Workspace> workspaces_;
};

#endif
