// A confined aquifer of uneven sand, between two rivers. Units are metres and days.
#ifndef GEOLOGY_H
#define GEOLOGY_H

#include "field.h"

constexpr double kWidth = 200.0;
constexpr double kPorosity = 0.25;
constexpr double kSpecificStorage = 1e-4;

// The head of the river at x = 0, over that of the river on the far side.
constexpr double kRiverHead = 2.0;

inline double cellWidth(Extent extent) { return kWidth / extent.nx; }

// In square metres a day. Of the faces on the boundary, only those along the rivers conduct.
FaceField makeConductances(Extent extent);

#endif
