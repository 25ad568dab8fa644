// Shapes for the geometry tests, and an inside test written from their
// definitions.

#ifndef KINEMA_TESTS_CORE_GEOMETRY_SOLIDS_H_
#define KINEMA_TESTS_CORE_GEOMETRY_SOLIDS_H_

#include <array>
#include <cmath>
#include <memory>

#include "core/base/random.h"
#include "core/geometry/shape.h"
#include "core/geometry/surface.h"

namespace kinema::test {

inline constexpr std::array<Shape, 4> kSolids = {
    {{.kind = ShapeKind::kSphere, .radius = 0.8F},
     {.kind = ShapeKind::kBox, .size = {0.5F, 1.6F, 1}},
     {.kind = ShapeKind::kCapsule, .radius = 0.4F, .length = 1},
     {.kind = ShapeKind::kCylinder, .radius = 0.7F, .length = 0.9F}}};

// The one mesh is the octahedron below.
inline bool IsInside(const Shape& shape, Vec3 point) {
  const Vec3 p = Abs(point);
  const float across = std::hypot(p.x, p.z);
  const float beyond = p.y - shape.length / 2;
  switch (shape.kind) {
    case ShapeKind::kBox:
      return 2 * p.x < shape.size.x && 2 * p.y < shape.size.y &&
             2 * p.z < shape.size.z;
    case ShapeKind::kCylinder:
      return across < shape.radius && beyond < 0;
    case ShapeKind::kMesh:
      return p.x + p.y + p.z < 1;
    default:
      return std::hypot(across, std::max(beyond, 0.0F)) < shape.radius;
  }
}

inline std::shared_ptr<Mesh> Octahedron() {
  return std::make_shared<Mesh>(Mesh{
      .positions =
          {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}},
      .triangles = {{0, 2, 4},
                    {2, 1, 4},
                    {1, 3, 4},
                    {3, 0, 4},
                    {2, 0, 5},
                    {1, 2, 5},
                    {3, 1, 5},
                    {0, 3, 5}}});
}

inline Vec3 InCube(Random& random, float half_side) {
  return Vec3{random.Signed(), random.Signed(), random.Signed()} * half_side;
}

}  // namespace kinema::test

#endif  // KINEMA_TESTS_CORE_GEOMETRY_SOLIDS_H_
