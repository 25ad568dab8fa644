#include "core/geometry/tessellation.h"

#include <cmath>
#include <numbers>
#include <vector>

namespace kinema {
namespace {

void AddQuad(uint32_t a, uint32_t b, uint32_t c, uint32_t d, Mesh& mesh) {
  mesh.triangles.push_back({a, b, c});
  mesh.triangles.push_back({a, c, d});
}

Mesh TessellateBox(Vec3 size) {
  Mesh mesh;
  // Bit i of a corner's index says which side of axis i it is on.
  for (int corner = 0; corner < 8; ++corner) {
    Vec3& position = mesh.positions.emplace_back();
    for (int axis = 0; axis < 3; ++axis) {
      position[axis] = size[axis] * ((corner >> axis & 1) != 0 ? 0.5F : -0.5F);
    }
  }
  for (int axis = 0; axis < 3; ++axis) {
    const uint32_t w = 1U << axis;
    const uint32_t u = 1U << (axis + 1) % 3, v = 1U << (axis + 2) % 3;
    AddQuad(w, w + u, w + u + v, w + v, mesh);
    // A box without thickness has only the one side.
    if (size[axis] > 0) AddQuad(0, v, u + v, u, mesh);
  }
  return mesh;
}

// Turns a profile of (radius, height), from the top down, about Y.
Mesh Revolve(const std::vector<Vec2>& profile, uint32_t sides) {
  Mesh mesh;
  for (uint32_t ring = 0; ring < profile.size(); ++ring) {
    const auto [radius, height] = profile[ring];
    for (uint32_t i = 0; i < sides; ++i) {
      const double angle = 2 * std::numbers::pi * i / sides;
      mesh.positions.push_back({static_cast<float>(radius * std::sin(angle)),
                                height,
                                static_cast<float>(radius * std::cos(angle))});
      if (ring == 0) continue;
      const uint32_t here = ring * sides + i;
      const uint32_t next = ring * sides + (i + 1) % sides;
      AddQuad(here - sides, here, next, next - sides, mesh);
    }
  }
  return mesh;
}

}  // namespace

Mesh Tessellate(const Shape& shape, int sides) {
  if (shape.kind == ShapeKind::kBox) return TessellateBox(shape.size);
  const float half = shape.length / 2;
  std::vector<Vec2> profile = {{0, half}, {shape.radius, half}};
  if (shape.kind != ShapeKind::kCylinder) {
    profile.clear();
    for (int ring = 0; ring <= sides / 4; ++ring) {
      const double angle = 2 * std::numbers::pi * ring / sides;
      const double rise = ring < sides / 4 ? std::cos(angle) : 0;
      profile.push_back({static_cast<float>(shape.radius * std::sin(angle)),
                         static_cast<float>(half + shape.radius * rise)});
    }
  }
  // A disc has only the one side.
  if (profile[0].y > 0) {
    for (size_t i = profile.size(); i-- > 0;) {
      profile.push_back({profile[i].x, -profile[i].y});
    }
  }
  return Revolve(profile, sides);
}

}  // namespace kinema
