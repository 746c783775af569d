#include "mesh.h"

#include <cmath>

namespace {

// A mesh of quadrilaterals, whose nodes run anticlockwise.
struct Section {
  int add(double x, double y) {
    points.push_back({x, y});
    return static_cast<int>(points.size()) - 1;
  }

  std::vector<std::array<double, 2>> points;
  std::vector<std::array<int, 4>> quads;
};

// Returns the nodes around the square's edge.
std::vector<int> addCore(Section& section, double halfWidth, int n) {
  for (int j = 0; j <= n; ++j)
    for (int i = 0; i <= n; ++i)
      section.add(halfWidth * (2.0 * i / n - 1.0), halfWidth * (2.0 * j / n - 1.0));

  auto node = [n](int i, int j) { return j * (n + 1) + i; };
  for (int j = 0; j < n; ++j)
    for (int i = 0; i < n; ++i)
      section.quads.push_back({node(i, j), node(i + 1, j), node(i + 1, j + 1), node(i, j + 1)});

  std::vector<int> edge;
  for (int i = 0; i < n; ++i) edge.push_back(node(i, 0));
  for (int j = 0; j < n; ++j) edge.push_back(node(n, j));
  for (int i = n; i > 0; --i) edge.push_back(node(i, n));
  for (int j = n; j > 0; --j) edge.push_back(node(0, j));
  return edge;
}

void addRing(Section& section, const std::vector<int>& edge, double radius, int rows) {
  const double pi = std::acos(-1.0);
  const int around = static_cast<int>(edge.size());
  std::vector<int> inner = edge;
  for (int row = 1; row <= rows; ++row) {
    const double blend = static_cast<double>(row) / rows;
    std::vector<int> outer;
    for (int a = 0; a < around; ++a) {
      const double angle = 2.0 * pi * a / around - 0.75 * pi;
      const std::array<double, 2> from = section.points[edge[a]];
      outer.push_back(section.add((1.0 - blend) * from[0] + blend * radius * std::cos(angle),
                                  (1.0 - blend) * from[1] + blend * radius * std::sin(angle)));
    }
    for (int a = 0; a < around; ++a) {
      const int next = (a + 1) % around;
      section.quads.push_back({inner[a], outer[a], outer[next], inner[next]});
    }
    inner = outer;
  }
}

}  // namespace

Mesh meshBar(double radius, double length, int divisions, int layers) {
  Section section;
  addRing(section, addCore(section, 0.42 * radius, divisions), radius, divisions / 2);
  const int perLayer = static_cast<int>(section.points.size());

  Mesh mesh;
  for (int layer = 0; layer <= layers; ++layer)
    for (const auto& point : section.points) {
      mesh.position.x.push_back(point[0]);
      mesh.position.y.push_back(point[1]);
      mesh.position.z.push_back(length * layer / layers);
    }
  for (int layer = 0; layer < layers; ++layer)
    for (const auto& quad : section.quads) {
      std::array<int, kCorners> nodes;
      for (int c = 0; c < 4; ++c) {
        nodes[c] = layer * perLayer + quad[c];
        nodes[c + 4] = nodes[c] + perLayer;
      }
      mesh.elements.push_back(nodes);
    }
  for (int node = 0; node < perLayer; ++node) mesh.wallNodes.push_back(node);
  return mesh;
}
