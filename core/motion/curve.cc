#include "core/motion/curve.h"

namespace kinema {

std::vector<Vec3> TraceCurve(std::span<const Vec3> points,
                             Interpolation interpolation, bool closed) {
  const size_t spans = closed ? points.size() : points.size() - 1;
  std::vector<Key> keys;
  for (size_t i = 0; i <= spans; ++i) {
    const Vec3 point = points[i % points.size()];
    keys.push_back(
        {.time = static_cast<double>(i), .value = {point.x, point.y, point.z}});
  }
  const Keys curve(keys, interpolation, closed ? Repeat::kLoop : Repeat::kHold,
                   false);

  const size_t segments_per_span =
      interpolation == Interpolation::kLinear ? 1 : 24;
  std::vector<Vec3> line;
  for (size_t i = 0; i <= spans * segments_per_span; ++i) {
    const Numbers at = curve.At(static_cast<double>(i) /
                                static_cast<double>(segments_per_span));
    line.push_back({static_cast<float>(at[0]), static_cast<float>(at[1]),
                    static_cast<float>(at[2])});
  }
  return line;
}

}  // namespace kinema
