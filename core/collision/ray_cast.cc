#include "core/collision/ray_cast.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/collision/point_query.h"
#include "core/collision/sphere_tracing.h"
#include "core/geometry/surface.h"

namespace kinema {
namespace {

constexpr Chord kMiss = {{kInfinity}, {-kInfinity}};

Ray InSpaceOf(const Isometry& pose, const Ray& ray) {
  const Vec3d axis = -Vec3d::From(pose.rotation.vector());
  const double w = pose.rotation.w;
  const auto turn_back = [&](Vec3d v) {
    const Vec3d t = Cross(axis, v) * (2 / (Dot(axis, axis) + w * w));
    return v + t * w + Cross(axis, t);
  };
  return {turn_back(ray.origin - Vec3d::From(pose.position)),
          turn_back(ray.direction)};
}

// Keeps the part with `Dot(normal, point) <= offset`.
void Clip(Chord& chord, const Ray& ray, Vec3d normal, double offset) {
  const double room = offset - Dot(normal, ray.origin);
  const double rate = Dot(normal, ray.direction);
  if (rate == 0) {
    if (room < 0) chord = kMiss;
    return;
  }
  const double distance = room / rate;
  if (rate < 0 && distance > chord.enter.distance)
    chord.enter = {distance, normal};
  if (rate > 0 && distance < chord.leave.distance)
    chord.leave = {distance, normal};
}

void ClipToSlab(Chord& chord, const Ray& ray, Vec3d axis, double half_width) {
  Clip(chord, ray, axis, half_width);
  Clip(chord, ray, -axis, half_width);
}

// From the line's nearest approach, which loses no digits when the ray starts
// far away. Haines et al., "Precision Improvements for Ray/Sphere
// Intersection", 2019.
Chord ThroughBall(const Ray& ray, double radius) {
  if (radius < 0) return kMiss;
  const double squared = Dot(ray.direction, ray.direction);
  if (squared == 0) return Length(ray.origin) <= radius ? Chord{} : kMiss;
  const double middle = -Dot(ray.origin, ray.direction) / squared;
  const Vec3d nearest = ray.At(middle);
  const double rest = radius * radius - Dot(nearest, nearest);
  if (rest < 0) return kMiss;
  const double half = std::sqrt(rest / squared);
  return {{middle - half, nearest - ray.direction * half},
          {middle + half, nearest + ray.direction * half}};
}

Chord ThroughCylinder(const Ray& ray, double radius, double half_length) {
  Chord chord = ThroughBall(
      {{ray.origin.x, 0, ray.origin.z}, {ray.direction.x, 0, ray.direction.z}},
      radius);
  ClipToSlab(chord, ray, {0, 1, 0}, half_length);
  return chord;
}

Chord ThroughCapsule(const Ray& ray, double radius, double half_length) {
  Chord whole = ThroughCylinder(ray, radius, half_length);
  if (whole.empty()) whole = kMiss;
  for (const double end : {-half_length, half_length}) {
    const Chord ball =
        ThroughBall({ray.origin - Vec3d{0, end, 0}, ray.direction}, radius);
    if (ball.enter.distance <= whole.enter.distance) whole.enter = ball.enter;
    if (ball.leave.distance >= whole.leave.distance) whole.leave = ball.leave;
  }
  return whole;
}

SurfaceHit HitAt(const Ray& ray, double distance, Vec3d normal) {
  return {static_cast<float>(distance), ray.At(distance).Rounded(),
          Normalized(normal, -ray.direction).Rounded()};
}

// One that starts on the surface and leaves it hits nothing.
std::optional<SurfaceHit> Entering(const Ray& ray, const Chord& chord) {
  if (chord.empty()) return std::nullopt;
  if (chord.enter.distance >= 0)
    return HitAt(ray, chord.enter.distance, chord.enter.normal);
  if (chord.leave.distance <= 0) return std::nullopt;
  return HitAt(ray, 0, -ray.direction);
}

std::optional<SurfaceHit> CastAtWall(const Convex& convex, const Ray& ray) {
  const Chord chord = ChordThrough(convex, ray);
  if (chord.empty() || chord.leave.distance <= 0) return std::nullopt;
  if (chord.enter.distance > 0) return Entering(ray, chord);
  return HitAt(ray, chord.leave.distance, -chord.leave.normal);
}

std::optional<SurfaceHit> CastAtParts(const Compound& compound, const Ray& ray,
                                      float reach, Effort& effort) {
  NearestHit nearest = {reach};
  const BoxSweep sweep(ray.origin, ray.direction);
  ForEachInReach(
      compound.tree,
      [&](const Bounds& box) { return sweep.DistanceTo(Loosened(box)); },
      nearest.reach, effort,
      [&](uint32_t index) {
        effort.Spend(Effort::kConvexTest);
        const auto& [convex, placement] = compound.parts[index];
        const Ray local = InSpaceOf(placement, ray);
        nearest.Offer(
            Placed(placement, Entering(local, ChordThrough(convex, local))));
      });
  return nearest.hit;
}

// Sees triangles from along the ray, where two that share an edge get the same
// number for it with opposite signs. Woop, Benthin and Wald, "Watertight
// Ray/Triangle Intersection", 2013.
class RayView {
 public:
  explicit RayView(const Ray& ray)
      : origin_(ray.origin),
        along_(LargestAxis(Abs(Normalized(ray.direction, {}).Rounded()))),
        direction_(Turned(ray.direction)),
        slope_(direction_ / direction_.z) {}

  // Negative for a miss.
  double DistanceTo(const std::array<Vec3, 3>& corners) const {
    const Vec3d a = Sheared(corners[0]);
    const Vec3d b = Sheared(corners[1]);
    const Vec3d c = Sheared(corners[2]);
    const double u = b.x * c.y - b.y * c.x;
    const double v = c.x * a.y - c.y * a.x;
    const double w = a.x * b.y - a.y * b.x;
    if ((u < 0 || v < 0 || w < 0) == (u > 0 || v > 0 || w > 0)) return -1;
    return (u * a.z + v * b.z + w * c.z) / ((u + v + w) * direction_.z);
  }

 private:
  Vec3d Turned(Vec3d v) const {
    if (along_ == 0) return {v.y, v.z, v.x};
    return along_ == 1 ? Vec3d{v.z, v.x, v.y} : v;
  }

  Vec3d Sheared(Vec3 corner) const {
    const Vec3d v = Turned(Vec3d::From(corner) - origin_);
    return {v.x - slope_.x * v.z, v.y - slope_.y * v.z, v.z};
  }

  Vec3d origin_;
  int along_;
  Vec3d direction_, slope_;
};

// Where the ray comes in under the edge of a height field.
std::optional<Chord::End> UnderEdge(const Surface& field, const Ray& ray) {
  const Bounds& box = field.bounds();
  Chord column;
  Clip(column, ray, {1, 0, 0}, box.max.x);
  Clip(column, ray, {-1, 0, 0}, -box.min.x);
  Clip(column, ray, {0, 0, 1}, box.max.z);
  Clip(column, ray, {0, 0, -1}, -box.min.z);
  if (column.empty() || column.enter.distance < 0) return std::nullopt;
  const Vec3 margin = box.size() * 1e-6F;
  Vec3 point = ray.At(column.enter.distance).Rounded();
  for (const int axis : {0, 2}) {
    point[axis] = std::clamp(point[axis], box.min[axis] + margin[axis],
                             box.max[axis] - margin[axis]);
  }
  if (!field.Contains(point)) return std::nullopt;
  return column.enter;
}

std::optional<SurfaceHit> CastAtTriangles(const Solid& solid, const Ray& ray,
                                          float reach, Effort& effort) {
  if (TrianglesEnclose(solid, ray.origin.Rounded()))
    return HitAt(ray, 0, -ray.direction);
  // This carries the ray into the mesh's space, and normals out of it.
  const auto unscaled = [scale = solid.scale](Vec3d v) {
    return Vec3d{v.x / scale.x, v.y / scale.y, v.z / scale.z};
  };
  const Ray own = {unscaled(ray.origin), unscaled(ray.direction)};
  const Surface& surface = *solid.surface;
  NearestHit nearest = {reach};
  if (surface.kind() == SurfaceKind::kHeightField) {
    if (const std::optional<Chord::End> side = UnderEdge(surface, own))
      nearest.Offer(HitAt(ray, side->distance, unscaled(side->normal)));
  }
  const RayView view(own);
  const BoxSweep sweep(own.origin, own.direction);
  ForEachInReach(
      surface.tree(), [&](const Bounds& box) { return sweep.DistanceTo(box); },
      nearest.reach, effort,
      [&](uint32_t triangle) {
        effort.Spend(Effort::kTriangleTest);
        const std::array<Vec3, 3> corners = surface.mesh()->Corners(triangle);
        const double distance = view.DistanceTo(corners);
        if (distance < 0) return;
        const Vec3d first = Vec3d::From(corners[0]);
        const Vec3d normal = unscaled(Cross(Vec3d::From(corners[1]) - first,
                                            Vec3d::From(corners[2]) - first));
        nearest.Offer(HitAt(ray, distance,
                            Dot(normal, ray.direction) > 0 ? -normal : normal));
      });
  return nearest.hit;
}

std::optional<SurfaceHit> CastInPlace(const Solid& solid, const Ray& ray,
                                      float reach, Effort& effort) {
  switch (solid.kind) {
    case SolidKind::kConvex:
      return Entering(ray, ChordThrough(solid.convex, ray));
    case SolidKind::kHollow:
      return CastAtWall(solid.convex, ray);
    case SolidKind::kCompound:
      return CastAtParts(*solid.compound, ray, reach, effort);
    case SolidKind::kTriangles:
      return CastAtTriangles(solid, ray, reach, effort);
    case SolidKind::kPlane:
      break;
  }
  Chord below;
  Clip(below, ray, {0, 1, 0}, 0);
  return Entering(ray, below);
}

}  // namespace

Chord ChordThrough(const Convex& convex, const Ray& ray, double inset) {
  Chord chord;
  switch (convex.kind) {
    case ConvexKind::kSphere:
      return ThroughBall(ray, convex.radius - inset);
    case ConvexKind::kCapsule:
      return ThroughCapsule(ray, convex.radius - inset, convex.half_length);
    case ConvexKind::kCylinder:
      return ThroughCylinder(ray, convex.radius - inset,
                             convex.half_length - inset);
    case ConvexKind::kBox:
      for (int axis = 0; axis < 3; ++axis) {
        ClipToSlab(chord, ray, Vec3d::From(Vec3::Axis(axis)),
                   convex.half_size[axis] - inset);
      }
      break;
    case ConvexKind::kHull:
      for (const ConvexHull::Face& face : convex.hull->faces)
        Clip(chord, ray, Vec3d::From(face.normal), face.offset - inset);
      break;
  }
  return chord;
}

std::optional<SurfaceHit> CastRay(const Solid& solid, const Isometry& pose,
                                  const Ray& ray, float reach, Effort& effort) {
  effort.Spend(Effort::kConvexTest);
  const std::optional<SurfaceHit> hit =
      solid.surface != nullptr && solid.surface->field() != nullptr &&
              !solid.hollow
          ? TraceSpheres(*solid.surface->field(), solid.scale,
                         InSpaceOf(pose, ray), reach, effort)
          : CastInPlace(solid, InSpaceOf(pose, ray), reach, effort);
  if (!hit || !(hit->distance <= reach) || !IsFinite(hit->point))
    return std::nullopt;
  return Placed(pose, hit);
}

}  // namespace kinema
