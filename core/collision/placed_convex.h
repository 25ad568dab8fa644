// Convex solids and triangles in the space where a pair is worked out.

#ifndef KINEMA_CORE_COLLISION_PLACED_CONVEX_H_
#define KINEMA_CORE_COLLISION_PLACED_CONVEX_H_

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/transform.h"
#include "core/collision/solid.h"
#include "core/geometry/vec3d.h"

namespace kinema {

constexpr float Least(Vec3 v) { return std::min(v.x, std::min(v.y, v.z)); }
constexpr float Greatest(Vec3 v) { return std::max(v.x, std::max(v.y, v.z)); }
inline Vec3 Signs(Vec3 v) {
  return {std::copysign(1.0F, v.x), std::copysign(1.0F, v.y),
          std::copysign(1.0F, v.z)};
}
// What is left of `v` without its part along `unit`.
constexpr Vec3 Across(Vec3 v, Vec3 unit) { return v - unit * Dot(v, unit); }
constexpr Vec3 Clamped(Vec3 point, Vec3 half_size) {
  return Max(-half_size, Min(point, half_size));
}
// Of the upright box around a turned one.
inline Vec3 HalfSizeAround(const Affine& frame, Vec3 half_size) {
  return Abs(frame.x) * half_size.x + Abs(frame.y) * half_size.y +
         Abs(frame.z) * half_size.z;
}

inline Vec3 HalfSizeOf(const Convex& convex) {
  const float r = convex.radius;
  switch (convex.kind) {
    case ConvexKind::kSphere:
      return Vec3::All(r);
    case ConvexKind::kCapsule:
      return {r, r + convex.half_length, r};
    case ConvexKind::kCylinder:
      return {r, convex.half_length, r};
    default:
      return convex.half_size;
  }
}

// The length that a pair's tolerances are shares of, from their half sizes: the
// smaller one's, and less for a rod or a plate.
inline float PairSize(Vec3 a, Vec3 b) {
  const Vec3 half = Greatest(a) < Greatest(b) ? a : b;
  return std::clamp(4 * Least(half), 0.02F * Greatest(half), Greatest(half));
}

// The farthest point along the unit vector, in the solid's own space.
Vec3 LocalSupport(const Convex& convex, Vec3 direction);

struct PlacedConvex {
  static PlacedConvex OfTriangle(const std::array<Vec3, 3>& corners) {
    return {nullptr, {corners[0], corners[1], corners[2], {}}};
  }

  bool Is(ConvexKind kind) const {
    return convex != nullptr && convex->kind == kind;
  }
  // Spheres and capsules are a core, a point or a segment, grown by this.
  float rounding() const {
    return Is(ConvexKind::kSphere) || Is(ConvexKind::kCapsule) ? convex->radius
                                                               : 0;
  }
  std::array<Vec3, 3> corners() const {
    return {frame.Point({1, 0, 0}), frame.Point({0, 1, 0}),
            frame.Point({0, 0, 1})};
  }
  // Of a triangle.
  Vec3 normal() const {
    return Normalized(Cross(frame.y - frame.x, frame.z - frame.x));
  }
  Vec3 center() const {
    return frame.Point(convex != nullptr ? convex->center
                                         : Vec3::All(1.0F / 3));
  }
  Vec3 half_size() const;
  PlacedConvex Moved(Vec3 offset) const {
    return {convex, {frame.x, frame.y, frame.z, frame.origin + offset}};
  }

  // The farthest point along the unit vector.
  Vec3 Support(Vec3 direction) const;
  // The same of its core, along any vector.
  Vec3d CoreSupport(Vec3d direction) const;

  // Calls `visit(normal, offset)` with the outward plane of each flat face.
  template <typename Visit>
  void ForEachFace(const Visit& visit) const {
    const auto both_ways = [&](Vec3 axis, Vec3 middle, float half) {
      visit(axis, half + Dot(axis, middle));
      visit(-axis, half - Dot(axis, middle));
    };
    if (convex == nullptr) {
      both_ways(normal(), frame.x + frame.origin, 0);
    } else if (convex->kind == ConvexKind::kBox) {
      both_ways(frame.x, frame.origin, convex->half_size.x);
      both_ways(frame.y, frame.origin, convex->half_size.y);
      both_ways(frame.z, frame.origin, convex->half_size.z);
    } else if (convex->kind == ConvexKind::kCylinder) {
      both_ways(frame.y, frame.origin, convex->half_length);
    } else if (convex->kind == ConvexKind::kHull) {
      for (const ConvexHull::Face& face : convex->hull->faces) {
        const Vec3 outward = frame.Vector(face.normal);
        visit(outward, face.offset + Dot(outward, frame.origin));
      }
    }
  }

  // Null for a triangle.
  const Convex* convex = nullptr;
  // A triangle's corners are the ends of the three axes.
  Affine frame;
};

}  // namespace kinema

#endif  // KINEMA_CORE_COLLISION_PLACED_CONVEX_H_
