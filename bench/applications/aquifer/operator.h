// The symmetric seven-point operator of storage and conduction between cells.
#ifndef OPERATOR_H
#define OPERATOR_H

#include "field.h"

class Operator {
 public:
  // A face on the boundary conducts to a head of zero. Each cell has the same storage.
  Operator(FaceField conductance, double storage);

  Extent extent() const { return diagonal_.extent(); }
  const FaceField& conductance() const { return conductance_; }
  double storage() const { return storage_; }

  void apply(const Field& x, Field& result) const;
  void residual(const Field& x, const Field& b, Field& result) const;

  // Half a sweep of Gauss and Seidel's method, over the cells of one colour of a chessboard.
  void relax(int colour, const Field& b, Field& x) const;

  // The same medium, in cells that are twice as wide.
  Operator coarsened() const;

 private:
  double neighbours(const Field& x, int i, int j, int k) const;

  FaceField conductance_;
  double storage_;
  Field diagonal_;
};

#endif
