#include "client/render/grid.h"

namespace kinema::render {

Grid Grid::Of(const v1::VolumeDrawable& volume) {
  return {{volume.resolution(0), volume.resolution(1), volume.resolution(2)}};
}

Matrix Grid::ToCells(const v1::VolumeDrawable& volume) {
  const Vec3 cells = Of(volume).cells;
  return footage::Pose{
      .position = cells / 2.0F,
      .scale = cells / max(footage::Vec3At(volume.size()), 1e-9F)}
      .ToMatrix();
}

DistanceSolid::DistanceSolid(const v1::VolumeDrawable& volume)
    : grid_(Grid::Of(volume)),
      size_(footage::Vec3At(volume.size())),
      to_cells_(Grid::ToCells(volume)),
      distances_(volume.distances().data()) {}

// Hart, "Sphere Tracing", 1996. Steps are never under half a cell, and a change
// of sign is then closed in on.
float DistanceSolid::Trace(const Ray& ray) const {
  Ray own = ray;
  own.origin = footage::Point(to_cells_, ray.origin);
  own.way = footage::Direction(to_cells_, ray.way);
  const auto [start, end] = Clip(own, grid_.cells);
  if (!(start < end)) return kFar;
  const auto value = [&](float along) {
    return grid_.Around(own.At(along)).Of(distances_);
  };
  const float least = 0.5F / length(own.way), per_metre = 1 / length(ray.way);
  float low = start, at_low = value(low);
  for (int steps = 0; low < end && steps < 4096; ++steps) {
    float high =
        std::min(low + std::max(std::abs(at_low) * per_metre, least), end);
    const float at_high = value(high);
    if ((at_high < 0) != (at_low < 0)) {
      for (int i = 0; i < 14; ++i) {
        const float middle = (low + high) / 2;
        ((value(middle) < 0) == (at_low < 0) ? low : high) = middle;
      }
      return low;
    }
    low = high;
    at_low = at_high;
  }
  return kFar;
}

Vec3 DistanceSolid::NormalAt(Vec3 point) const {
  const Vec3 place = footage::Point(to_cells_, point);
  Vec3 slope;
  for (int axis = 0; axis < 3; ++axis) {
    Vec3 step(0);
    step[axis] = 1;
    slope[axis] =
        to_cells_[axis][axis] * (grid_.Around(place + step).Of(distances_) -
                                 grid_.Around(place - step).Of(distances_));
  }
  return Unit(slope);
}

}  // namespace kinema::render
