#include "element.h"

namespace {

constexpr double kHourglass[4][kCorners] = {{1, 1, -1, -1, -1, -1, 1, 1},
                                            {1, -1, -1, 1, -1, 1, 1, -1},
                                            {1, -1, 1, -1, 1, -1, 1, -1},
                                            {-1, 1, -1, 1, 1, -1, 1, -1}};

double dot(const double a[], const double b[]) {
  double sum = 0.0;
  for (int c = 0; c < kCorners; ++c) sum += a[c] * b[c];
  return sum;
}

void cross(const double a[3], const double b[3], double product[3]) {
  product[0] = a[1] * b[2] - a[2] * b[1];
  product[1] = a[2] * b[0] - a[0] * b[2];
  product[2] = a[0] * b[1] - a[1] * b[0];
}

}  // namespace

double shapeGradients(const double x[], const double y[], const double z[], double bx[],
                      double by[], double bz[]) {
  double tangent[3][3] = {};
  for (int d = 0; d < 3; ++d)
    for (int c = 0; c < kCorners; ++c) {
      tangent[d][0] += 0.125 * kCorner[c][d] * x[c];
      tangent[d][1] += 0.125 * kCorner[c][d] * y[c];
      tangent[d][2] += 0.125 * kCorner[c][d] * z[c];
    }

  double normal[3][3];
  cross(tangent[1], tangent[2], normal[0]);
  cross(tangent[2], tangent[0], normal[1]);
  cross(tangent[0], tangent[1], normal[2]);
  const double volume = 8.0 * (tangent[0][0] * normal[0][0] + tangent[0][1] * normal[0][1] +
                               tangent[0][2] * normal[0][2]);

  const double scale = 1.0 / volume;
  for (int c = 0; c < kCorners; ++c) {
    const double* s = kCorner[c];
    bx[c] = scale * (s[0] * normal[0][0] + s[1] * normal[1][0] + s[2] * normal[2][0]);
    by[c] = scale * (s[0] * normal[0][1] + s[1] * normal[1][1] + s[2] * normal[2][1]);
    bz[c] = scale * (s[0] * normal[0][2] + s[1] * normal[1][2] + s[2] * normal[2][2]);
  }
  return volume;
}

void deformationRate(const double bx[], const double by[], const double bz[], const double vx[],
                     const double vy[], const double vz[], Symmetric& rate, Spin& spin) {
  const double xy = dot(vx, by), yx = dot(vy, bx);
  const double yz = dot(vy, bz), zy = dot(vz, by);
  const double zx = dot(vz, bx), xz = dot(vx, bz);
  rate = {dot(vx, bx), dot(vy, by), dot(vz, bz), 0.5 * (xy + yx), 0.5 * (yz + zy), 0.5 * (zx + xz)};
  spin = {0.5 * (xy - yx), 0.5 * (yz - zy), 0.5 * (zx - xz)};
}

void stressForces(const Symmetric& stress, double volume, const double bx[], const double by[],
                  const double bz[], double fx[], double fy[], double fz[]) {
  for (int c = 0; c < kCorners; ++c) {
    fx[c] = -volume * (stress.xx * bx[c] + stress.xy * by[c] + stress.zx * bz[c]);
    fy[c] = -volume * (stress.xy * bx[c] + stress.yy * by[c] + stress.yz * bz[c]);
    fz[c] = -volume * (stress.zx * bx[c] + stress.yz * by[c] + stress.zz * bz[c]);
  }
}

void hourglassShapes(const double x[], const double y[], const double z[], const double bx[],
                     const double by[], const double bz[], double shapes[4][kCorners]) {
  for (int mode = 0; mode < 4; ++mode) {
    const double hx = dot(kHourglass[mode], x);
    const double hy = dot(kHourglass[mode], y);
    const double hz = dot(kHourglass[mode], z);
    for (int c = 0; c < kCorners; ++c)
      shapes[mode][c] = kHourglass[mode][c] - hx * bx[c] - hy * by[c] - hz * bz[c];
  }
}

double dampHourglass(const double shapes[4][kCorners], double viscosity, const double v[],
                     double f[]) {
  double power = 0.0;
  for (int mode = 0; mode < 4; ++mode) {
    const double rate = dot(shapes[mode], v);
    for (int c = 0; c < kCorners; ++c) f[c] -= viscosity * rate * shapes[mode][c];
    power += viscosity * rate * rate;
  }
  return power;
}
