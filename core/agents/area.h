#ifndef KINEMA_CORE_AGENTS_AREA_H_
#define KINEMA_CORE_AGENTS_AREA_H_

#include <array>
#include <cstddef>
#include <span>

#include "core/agents/flat.h"
#include "core/base/random.h"
#include "core/world/system.h"

namespace kinema::agents {

// The ground that a shape covers: a convex polygon with a rounded margin, and
// the heights that the shape spans. A mesh counts as its bounding box, and no
// shape as a point.
class Area {
 public:
  Area() = default;
  static Area Of(const Model& model, const State& state, Place place);
  static Area Disc(Vec3 center, float radius);

  Vec3 center() const { return bounds_.center(); }
  const Bounds& bounds() const { return bounds_; }
  std::span<const Flat> corners() const {
    return std::span(corners_).first(count_);
  }
  float margin() const { return margin_; }
  // Whether a collider keeps agents out of it.
  bool is_solid() const { return solid_; }

  // The point itself if it is inside.
  Flat Nearest(Flat point) const;
  float DistanceTo(Flat point) const { return Length(Nearest(point) - point); }
  // `way` is of unit length.
  float WidthAlong(Flat way) const;
  // Evenly, as far as it has an inside.
  Flat Sample(Random& random) const;

  friend bool operator==(const Area& a, const Area& b) {
    return a.corners_ == b.corners_ && a.bounds_.min == b.bounds_.min &&
           a.bounds_.max == b.bounds_.max && a.solid_ == b.solid_;
  }

 private:
  void Enclose(std::span<const Vec3> points, float margin);

  // The inside is to the right of each edge.
  std::array<Flat, 8> corners_;
  size_t count_ = 1;
  float margin_ = 0;
  Bounds bounds_;
  bool solid_ = false;
};

}  // namespace kinema::agents

#endif  // KINEMA_CORE_AGENTS_AREA_H_
