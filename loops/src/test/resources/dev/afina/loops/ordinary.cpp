// A comment on a loop says "changes", "is read", or the reason that it is refused for.
#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <complex>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <memory>
#include <numeric>
#include <span>
#include <stdexcept>
#include <vector>

#ifndef N
#define N 24
#endif
#ifdef SINGLE
typedef float real;
#else
typedef double real;
#endif

using Line = std::vector<real>;
using Grid = std::vector<Line>;

namespace physics {
constexpr double GRAVITY = 9.81;
enum class Wall { OPEN, CLOSED };
inline real fall(real time) { return 0.5 * GRAVITY * time * time; }
}  // namespace physics

template <class T> class Matrix {
 public:
  Matrix(int rows, int columns) : rows_(rows), columns_(columns), data_(rows * columns, T(1)) {}
  T &operator()(int i, int j) { return data_[i * columns_ + j]; }
  T operator()(int i, int j) const { return data_[i * columns_ + j]; }
  int rows() const { return rows_; }
  void set(int i, int j, T value) { data_[i * columns_ + j] = value; }
  void ramp() {
    for (int j = 0; j < columns_; j++)  // changes
      for (int i = 0; i < rows_; i++) (*this)(i, j) = (*this)(i, j) * T(0.5) + T(i - j);
  }

 private:
  int rows_, columns_;
  std::vector<T> data_;
};

template <class T> void multiply(Matrix<T> &c, const Matrix<T> &a, const Matrix<T> &b) {
  for (int i = 0; i < c.rows(); i++)  // changes
    for (int j = 0; j < c.rows(); j++)
      for (int k = 0; k < c.rows(); k++) c(i, j) += a(i, k) * b(k, j);
}

template <int STEP, class Array> void smooth(Array &a, const Array &b) {
  for (std::size_t j = STEP; j < N; j++)  // changes
    for (std::size_t i = 0; i < a.size(); i++)
      if constexpr (STEP > 0) a[i][j] += b[i][j - STEP];
}

template <class T> void unused(T &a) {
  for (int i = 0; i < N; i++) a[i] = 0;  // not-instantiated
}

struct Vec3 {
  real x = 0, y = 0, z = 1;
  Vec3 operator+(const Vec3 &o) const { return {x + o.x, y + o.y, z + o.z}; }
  Vec3 operator*(real s) const { return {x * s, y * s, z * s}; }
};

struct Base {
  Line u = Line(N, 1);
  void halve(int i) { u[i] /= 2; }
  virtual real weight(int i) const { return i; }
  virtual ~Base() = default;
};

struct Derived final : Base {
  Line u = Line(N, 3);
  physics::Wall wall = physics::Wall::CLOSED;
  real weight(int i) const override { return 2 * i; }
  void step(Grid &g) {
    for (int j = 0; j < N; j++) {  // changes
      halve(j);
      for (int i = 0; i < N; i++)
        if (wall == physics::Wall::CLOSED) g[i][j] += u[j] + weight(i);
    }
  }
};

struct Timer {
  int &count;
  ~Timer() { count++; }
};

static int next(int &state) { return state = (state * 5 + 1) % 64; }

constexpr int triangle(int n) {
  int sum = 0;
  for (int i = 0; i < n; i++) sum += i;  // constant-function
  return sum;
}

static void containers(Grid &g, const Grid &h, std::span<real> s, std::unique_ptr<real[]> &p) {
  for (std::size_t j = 0; j < g[0].size(); ++j)  // is read
    for (std::size_t i = 1; i < g.size(); ++i) g[i][j] += 0.5 * h[i - 1][j];
  for (int j = 0; j < N; j++)  // changes
    for (int i = 0; i < N; i++) g[i][j] += p[i] * physics::fall(j);
  for (auto &row : g)  // is read
    for (real &cell : row) cell = std::min(cell, real(1e6));
  for (auto it = s.begin(); it != s.end(); ++it) *it += 1;  // is read
  for (int i = 0; i < N; i++) {  // is read
    std::fill(g[i].begin(), g[i].begin() + 2, s[i]);
    std::copy(h[i].begin(), h[i].begin() + 2, g[i].end() - 2);
    std::transform(g[i].begin(), g[i].end(), s.begin(), g[i].begin(), std::plus<>());
    p[i] = std::accumulate(g[i].begin(), g[i].end(), 0.0) + std::inner_product(s.begin(), s.end(), g[i].begin(), 0.0);
  }
}

static double values(std::vector<Vec3> &position, const std::vector<Vec3> &velocity) {
  std::vector<std::vector<std::complex<double>>> z(N, std::vector<std::complex<double>>(N, {1, 2}));
  for (int j = 0; j < N; j++)  // changes
    for (int i = 1; i < N; i++) z[i][j] = z[i - 1][j] * std::complex<double>(0.5, j) / 16.0 + std::conj(z[i][j]);
  for (int step = 0; step < 3; step++)  // changes
    for (std::size_t i = 0; i < position.size(); i++) position[i] = position[i] + velocity[i] * 0.1 + Vec3();
  return std::abs(z[N - 1][3]) + position[2].z;
}

static void checks(Grid &g, const std::vector<int> &index) {
  for (int j = 0; j < N; j++)  // changes
    for (int i = 0; i < N; i++) {
      assert(index[i] >= 0);
      g[i][j] += index.at(index[i] + j / N);
    }
  for (int i = 1; i < N; i++) {  // may-throw
    g[i][0] += g[i - 1][0];
    if (g[i][0] > 1e300) throw std::overflow_error("too large");
  }
}

static int hazards(Line &line, const Base &base, std::vector<bool> &bits, Matrix<real> &m) {
  int count = 0;
  for (int i = 0; i < N; i++) line[i] += base.weight(i);  // virtual-call
  for (int i = 0; i < N; i++) line.push_back(i);  // resized
  for (int i = 0; i < N; i++) bits[i] = i % 2;  // bit-vector
  for (int i = 0; i < N; i++) m.set(i, 0, i);  // private-member
  for (int i = 0; i < N; i++) line[i] += next(count) - 2 * next(count);  // evaluation-order
  for (int i = 0; i < N; i++) {  // object-lifetime
    Timer timer{count};
    line[i] += i;
  }
  for (int i = 0; i < N; i++) {  // is read
    Line scratch(3, i);
    line[i] += scratch[1];
  }
  return count;
}

struct Scale {
  virtual real operator()(real x) const { return x; }
};
struct Twice : Scale {
  real operator()(real x) const override { return 2 * x; }
};
__attribute__((weak)) real replaceable(real x) { return x; }
static void bump(real &x) { x += 1; }

static void references(Line &a, Line &b, const Scale &scale) {
  real factor = 1;
  auto scaled = [&](real x) { return factor * x; };
  auto run = [=, &a] {
    for (int i = 0; i < N; i++) a[i] = scaled(a[i]) + factor;  // procedure-call
  };
  factor = 2;
  run();
  for (int i = 0; i < N; i++) a[i] = scale(a[i]);  // virtual-call
  for (int i = 0; i < N; i++) a[i] = replaceable(a[i]);  // impure-call
  for (int i = 0; i < N; i++) bump(i % 2 ? a[i] : b[i]);  // unsupported
  for (std::size_t i = N - 1; i != std::size_t(-1); --i) a[i] += b[i];  // loop-may-wrap
}

#ifndef FLUX
#define FLUX(x) ((x) / 2)
#endif
enum { DENSITY,
#ifdef MAGNETIC
       FIELD,
#endif
       ENERGY };

template <class T> struct Storage {
  std::vector<T> cells = std::vector<T>(N * N, 1);
};
template <class T> struct Field : Storage<T> {
  void add(const Grid &g, const real *weights) {
    for (int j = 0; j < N; j++)  // changes
      for (int i = 0; i < N; i++) this->cells[i * N + j] += FLUX(g[i][j]) + ENERGY + (weights ? std::clamp<real>(i, 2, 9) : 1);
  }
};

template <class Rows> static double total(const Rows &rows) {
  double sum = 0;
  for (auto &row : rows) sum = sum * 0.9 + std::accumulate(row.begin(), row.end(), 0.0);
  return sum;
}

int main() {
  Grid g(N, Line(N, 1)), h(N, Line(N, 2));
  Line line(N, 0.25);
  auto p = std::make_unique<real[]>(N);
  std::iota(p.get(), p.get() + N, 1);
  containers(g, h, line, p);
  containers(g, g, g[3], p);

  Matrix<real> a(N, N), b(N, N);
  Matrix<int> whole(N, N);
  a.ramp();
  whole.ramp();
  multiply(b, a, a);
  multiply(a, a, b);
  multiply(whole, Matrix<int>(N, N), Matrix<int>(N, N));
  smooth<1>(g, h);
  smooth<2>(g, g);
  std::array<std::array<float, N>, N> fixed{};
  smooth<1>(fixed, fixed);

  Derived derived;
  derived.step(h);
  std::vector<Vec3> position(N), velocity(N, Vec3{1, 2, 3});
  std::printf("%a %a\n", values(position, velocity), values(position, position));

  std::vector<int> index(N, 2);
  checks(g, index);
  index[5] = N;
  try {
    checks(g, index);
  } catch (const std::out_of_range &) {
    std::puts("out of range");
  }
  references(line, g[0], Twice());
  Field<real> field;
  field.add(h, nullptr);
  field.add(h, line.data());
  std::printf("%a %a\n", (double)field.cells[N + 3], (double)line[3]);
  std::vector<bool> bits(N);
  std::printf("%d %d\n", hazards(line, derived, bits, a), triangle(4));
  std::printf("%a %a %a %a %d %a\n", total(g), total(h), (double)a(2, 3), (double)b(5, 1), whole(3, 4), (double)derived.Base::u[1]);
}
