#include "server/formats/polygon.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace kinema::formats {

// Newell's method, in doubles so that no float overflows it.
Vec3 UnitNormal(std::span<const Vec3> corners) {
  std::array<double, 3> normal = {};
  Vec3 from = corners.back();
  for (const Vec3& to : corners) {
    for (int axis = 0; axis < 3; ++axis) {
      const int u = (axis + 1) % 3;
      const int v = (axis + 2) % 3;
      normal[axis] += (double{from[u]} - to[u]) * (double{from[v]} + to[v]);
    }
    from = to;
  }
  const double length = std::hypot(normal[0], normal[1], normal[2]);
  if (!(length > 0)) return {0, 1, 0};
  return {static_cast<float>(normal[0] / length),
          static_cast<float>(normal[1] / length),
          static_cast<float>(normal[2] / length)};
}

// Drops the axis nearest to the normal, keeping the winding anticlockwise.
void Triangulator::Flatten(std::span<const Vec3> corners) {
  const Vec3 normal = UnitNormal(corners);
  const int axis = LargestAxis(Abs(normal));
  int u = (axis + 1) % 3;
  int v = (axis + 2) % 3;
  if (normal[axis] < 0) std::swap(u, v);
  const auto count = static_cast<uint32_t>(corners.size());
  ring_.clear();
  for (uint32_t i = 0; i < count; ++i) {
    ring_.push_back({.point = {corners[i][u], corners[i][v]},
                     .previous = (i + count - 1) % count,
                     .next = (i + 1) % count});
  }
  dents_.clear();
  for (uint32_t i = 0; i < count; ++i) {
    if (Area(ring_[i].previous, i, ring_[i].next) <= 0) dents_.push_back(i);
  }
}

double Triangulator::Area(uint32_t a, uint32_t b, uint32_t c) const {
  const auto [ax, ay] = ring_[a].point;
  const auto [bx, by] = ring_[b].point;
  const auto [cx, cy] = ring_[c].point;
  return (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);
}

bool Triangulator::IsEar(uint32_t tip) {
  const uint32_t from = ring_[tip].previous;
  const uint32_t to = ring_[tip].next;
  effort_ -= std::min(effort_, dents_.size());
  // A corner written twice, or the end of a slit, holds no area.
  if (ring_[tip].point == ring_[to].point ||
      ring_[from].point == ring_[to].point) {
    return true;
  }
  if (Area(from, tip, to) <= 0) return false;
  return std::ranges::none_of(dents_, [&](uint32_t dent) {
    // Corners coincide where a slit joins a hole to the outline.
    const std::array<double, 2>& point = ring_[dent].point;
    return !ring_[dent].clipped && point != ring_[from].point &&
           point != ring_[tip].point && point != ring_[to].point &&
           Area(from, tip, dent) >= 0 && Area(tip, to, dent) >= 0 &&
           Area(to, from, dent) >= 0;
  });
}

std::span<const Triangle> Triangulator::Cut(std::span<const Vec3> corners) {
  gave_up_ = false;
  triangles_.clear();
  if (corners.size() == 3) {
    triangles_.push_back({0, 1, 2});
    return triangles_;
  }
  Flatten(corners);
  uint32_t tip = 1;
  for (size_t left = corners.size(); left >= 3; --left) {
    const bool must_search = left > 3 && !dents_.empty();
    for (size_t tried = 0; must_search && !gave_up_ && !IsEar(tip); ++tried) {
      gave_up_ = tried == left || effort_ == 0;
      tip = ring_[tip].next;
    }
    Corner& corner = ring_[tip];
    triangles_.push_back({corner.previous, tip, corner.next});
    corner.clipped = true;
    ring_[corner.previous].next = corner.next;
    ring_[corner.next].previous = corner.previous;
    tip = corner.next;
    gave_up_ = gave_up_ || (must_search && effort_ == 0);
  }
  return triangles_;
}

}  // namespace kinema::formats
