#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <memory>
#include <numeric>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

constexpr int SIDE = 12;
static int fallbacks;

template <class T> class Matrix {
 public:
  Matrix(std::size_t rows, std::size_t columns) : columns_(columns), data_(rows * columns) {}
  T &operator()(std::size_t i, std::size_t j) { return data_[i * columns_ + j]; }
  const T &operator()(std::size_t i, std::size_t j) const { return data_[i * columns_ + j]; }

 private:
  std::size_t columns_;
  std::vector<T> data_;
};

// With a short stride its columns overlap.
class View {
 public:
  View(double *first, int stride) : first_(first), stride_(stride) {}
  double &at(int i, int j) { return first_[i + stride_ * j]; }
  double at(int i, int j) const { return first_[i + stride_ * j]; }

 private:
  double *first_;
  int stride_;
};

class Rows {
 public:
  Rows() : data_(new double[SIDE * SIDE]) {}
  double *operator[](int i) { return &data_[SIDE * i]; }

 private:
  std::unique_ptr<double[]> data_;
};

struct Flat {
  std::vector<double> cells = std::vector<double>(SIDE * SIDE);
  int width = SIDE;
  double &get(int i, int j) { return cells[i * width + j]; }
};

struct Pair {
  double x, y;
  Pair() : x(0), y(0) {}
  Pair(double a, double b) : x(a), y(b) {}
  Pair &operator+=(const Pair &other) {
    x += other.x;
    y += other.y;
    return *this;
  }
  double norm() const { return x * x + y * y; }
};
inline Pair operator-(const Pair &a, const Pair &b) { return Pair(a.x - b.x, a.y - b.y); }
inline Pair operator*(double factor, Pair a) {
  a.x *= factor;
  a.y *= factor;
  return a;
}

class Mesh {
 public:
  Mesh() : nodes_(SIDE * SIDE) {
    for (std::size_t k = 0; k < nodes_.size(); k++) nodes_[k] = (k * 7 + k / 5) % SIDE;
  }
  const int *nodes(int i) const { return &nodes_[SIDE * i]; }
  int next(int i) const { return nodes_[nodes_[i]]; }

 private:
  std::vector<int> nodes_;
};

inline double limited(double value, double most) {
  if (value > most) return most;
  if (value < -most) return -most;
  return value;
}
inline void blend(double &to, const double &from, double weight = 0.25) {
  to *= weight;
  to += from;
}

using Nested = std::vector<std::vector<double>>;
using Fixed = std::array<std::array<double, SIDE>, SIDE>;

// Two of each kind of array.
struct Data {
  Matrix<double> matrix[2] = {{SIDE, SIDE}, {SIDE, SIDE}};
  Nested nested[2] = {Nested(SIDE, std::vector<double>(SIDE)), Nested(SIDE, std::vector<double>(SIDE))};
  Fixed fixed[2];
  Rows rows[2];
  Flat flat[2];
  std::vector<double> line[2] = {std::vector<double>(SIDE), std::vector<double>(SIDE)};
  std::vector<Pair> pairs[2] = {std::vector<Pair>(SIDE), std::vector<Pair>(SIDE)};
  Mesh mesh;

  template <class Visit> void each(Visit visit) {
    for (int k = 0; k < 2; k++)
      for (int i = 0; i < SIDE; i++) {
        for (int j = 0; j < SIDE; j++)
          for (double *cell : {&matrix[k](i, j), &nested[k][i][j], &fixed[k][i][j], &rows[k][i][j], &flat[k].get(i, j)})
            visit(*cell);
        for (double *cell : {&line[k][i], &pairs[k][i].x, &pairs[k][i].y}) visit(*cell);
      }
  }
};

static void run(int number, double (*kernel)(Data &, int, int)) {
  unsigned long hash = 0;
  int tuned = 0;
  auto add = [&](double &value) {
    unsigned long bits = 1;
    if (value == value) std::memcpy(&bits, &value, sizeof bits);
    hash = hash * 1000003 + bits;
  };
  const int sizes[][2] = {{10, 9}, {7, 10}, {1, 3}, {0, 2}};
  for (auto &size : sizes) {
    Data data;
    int seed = number;
    data.each([&](double &value) { value = ((seed = (seed * 73 + 19) % 1009) - 500) / 317.0; });
    fallbacks = 0;
    try {
      double result = kernel(data, size[0], size[1]);
      add(result);
    } catch (const std::out_of_range &) {
      hash++;
    }
    tuned += fallbacks == 0 && size[0] > 1;
    data.each(add);
  }
  std::printf("%d %lx\n", number, hash);
  if (tuned) std::fprintf(stderr, "%d\n", number);
}
