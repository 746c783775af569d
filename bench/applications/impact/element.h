// The trilinear hexahedron, integrated at its centre.
#ifndef ELEMENT_H
#define ELEMENT_H

#include "mesh.h"
#include "tensor.h"

// Arrays of 8 hold one value for each corner.

// Gives the gradients of the shape functions, and returns the volume.
double shapeGradients(const double x[], const double y[], const double z[], double bx[],
                      double by[], double bz[]);

// Splits the gradient of the velocity into the rate of deformation and the spin.
void deformationRate(const double bx[], const double by[], const double bz[], const double vx[],
                     const double vy[], const double vz[], Symmetric& rate, Spin& spin);

void stressForces(const Symmetric& stress, double volume, const double bx[], const double by[],
                  const double bz[], double fx[], double fy[], double fz[]);

// The four patterns of motion that the centre does not feel, made orthogonal to linear fields.
void hourglassShapes(const double x[], const double y[], const double z[], const double bx[],
                     const double by[], const double bz[], double shapes[4][kCorners]);

// Adds viscous forces against those patterns to one component, and returns the power they absorb.
double dampHourglass(const double shapes[4][kCorners], double viscosity, const double v[],
                     double f[]);

#endif
