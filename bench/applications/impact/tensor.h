// Tensors of rank two in three dimensions.
#ifndef TENSOR_H
#define TENSOR_H

struct Symmetric {
  double trace() const { return xx + yy + zz; }

  double xx = 0.0, yy = 0.0, zz = 0.0, xy = 0.0, yz = 0.0, zx = 0.0;
};

// The independent components of a skew tensor.
struct Spin {
  double xy = 0.0, yz = 0.0, zx = 0.0;
};

inline Symmetric operator+(const Symmetric& a, const Symmetric& b) {
  return {a.xx + b.xx, a.yy + b.yy, a.zz + b.zz, a.xy + b.xy, a.yz + b.yz, a.zx + b.zx};
}

inline Symmetric operator*(double s, const Symmetric& a) {
  return {s * a.xx, s * a.yy, s * a.zz, s * a.xy, s * a.yz, s * a.zx};
}

inline Symmetric isotropic(double s) { return {s, s, s, 0.0, 0.0, 0.0}; }

inline Symmetric deviator(const Symmetric& a) { return a + isotropic(-a.trace() / 3.0); }

inline double contract(const Symmetric& a, const Symmetric& b) {
  return a.xx * b.xx + a.yy * b.yy + a.zz * b.zz + 2.0 * (a.xy * b.xy + a.yz * b.yz + a.zx * b.zx);
}

// W A - A W: how fast A changes when it only turns with the material.
inline Symmetric rotationRate(const Spin& w, const Symmetric& a) {
  return {2.0 * (w.xy * a.xy - w.zx * a.zx),
          2.0 * (w.yz * a.yz - w.xy * a.xy),
          2.0 * (w.zx * a.zx - w.yz * a.yz),
          w.xy * (a.yy - a.xx) + w.yz * a.zx - w.zx * a.yz,
          w.yz * (a.zz - a.yy) + w.zx * a.xy - w.xy * a.zx,
          w.zx * (a.xx - a.zz) + w.xy * a.yz - w.yz * a.xy};
}

#endif
