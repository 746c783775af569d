// Values in the cells of a box, with one layer of ghost cells that start as zero.
#ifndef FIELD_H
#define FIELD_H

#include <cstddef>
#include <vector>

struct Extent {
  bool canHalve() const { return nx % 2 == 0 && ny % 2 == 0 && nz % 2 == 0; }
  Extent halved() const { return {nx / 2, ny / 2, nz / 2}; }

  int nx, ny, nz;
};

// The cells inside have indices from 1 to n.
class Field {
 public:
  explicit Field(Extent extent)
      : extent_(extent),
        values_(static_cast<std::size_t>(extent.nx + 2) * (extent.ny + 2) * (extent.nz + 2)) {}

  double& operator()(int i, int j, int k) { return values_[index(i, j, k)]; }
  double operator()(int i, int j, int k) const { return values_[index(i, j, k)]; }

  Extent extent() const { return extent_; }

  void clear();

  // this = this + factor * other
  void addScaled(double factor, const Field& other);

  // this = factor * this + other
  void scaleAndAdd(double factor, const Field& other);

  double dot(const Field& other) const;
  double sum() const;
  double min() const;
  double max() const;

 private:
  std::size_t index(int i, int j, int k) const {
    return (static_cast<std::size_t>(k) * (extent_.ny + 2) + j) * (extent_.nx + 2) + i;
  }

  Extent extent_;
  std::vector<double> values_;
};

// A value on the low face of each cell along each axis. Faces on the far sides have index n + 1.
struct FaceField {
  explicit FaceField(Extent extent) : x(extent), y(extent), z(extent) {}

  Field x, y, z;
};

#endif
