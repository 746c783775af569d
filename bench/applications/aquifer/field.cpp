#include "field.h"

#include <algorithm>

void Field::clear() { std::fill(values_.begin(), values_.end(), 0.0); }

void Field::addScaled(double factor, const Field& other) {
  for (std::size_t n = 0; n < values_.size(); ++n) values_[n] += factor * other.values_[n];
}

void Field::scaleAndAdd(double factor, const Field& other) {
  for (std::size_t n = 0; n < values_.size(); ++n)
    values_[n] = factor * values_[n] + other.values_[n];
}

double Field::dot(const Field& other) const {
  double total = 0.0;
  for (int k = 1; k <= extent_.nz; ++k)
    for (int j = 1; j <= extent_.ny; ++j)
      for (int i = 1; i <= extent_.nx; ++i) total += (*this)(i, j, k) * other(i, j, k);
  return total;
}

double Field::sum() const {
  double total = 0.0;
  for (int k = 1; k <= extent_.nz; ++k)
    for (int j = 1; j <= extent_.ny; ++j)
      for (int i = 1; i <= extent_.nx; ++i) total += (*this)(i, j, k);
  return total;
}

double Field::min() const {
  double least = (*this)(1, 1, 1);
  for (int k = 1; k <= extent_.nz; ++k)
    for (int j = 1; j <= extent_.ny; ++j)
      for (int i = 1; i <= extent_.nx; ++i) least = std::min(least, (*this)(i, j, k));
  return least;
}

double Field::max() const {
  double most = (*this)(1, 1, 1);
  for (int k = 1; k <= extent_.nz; ++k)
    for (int j = 1; j <= extent_.ny; ++j)
      for (int i = 1; i <= extent_.nx; ++i) most = std::max(most, (*this)(i, j, k));
  return most;
}
