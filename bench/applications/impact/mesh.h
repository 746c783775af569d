// An unstructured mesh of hexahedra, in SI units.
#ifndef MESH_H
#define MESH_H

#include <array>
#include <vector>

constexpr int kCorners = 8;

// The corners of the reference cube, in the order in which an element lists its nodes.
constexpr double kCorner[kCorners][3] = {{-1, -1, -1}, {1, -1, -1}, {1, 1, -1}, {-1, 1, -1},
                                         {-1, -1, 1},  {1, -1, 1},  {1, 1, 1},  {-1, 1, 1}};

// A vector at each node.
struct NodalField {
  explicit NodalField(int nodes = 0) : x(nodes), y(nodes), z(nodes) {}

  std::vector<double> x, y, z;
};

struct Mesh {
  int nodeCount() const { return static_cast<int>(position.x.size()); }
  int elementCount() const { return static_cast<int>(elements.size()); }

  NodalField position;
  std::vector<std::array<int, kCorners>> elements;
  std::vector<int> wallNodes;
};

// A round bar that stands on the plane z = 0. Its section is a square core inside a ring.
Mesh meshBar(double radius, double length, int divisions, int layers);

#endif
