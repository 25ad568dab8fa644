#include "server/stream/grains.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace kinema::stream {
namespace {

// Steps that follow the data do so in jumps, and off the usual sizes such as 1,
// so that they stay the same from frame to frame. From 0.375 to 0.75 of `size`.
double Rung(float size) {
  return std::isnormal(size) ? std::ldexp(0.5, std::ilogb(size * 4 / 3)) : 0;
}

}  // namespace

wire::Grain Grains::Normals(std::span<const Vec3> normals) const {
  if (precision_ == 0) return Grain::Exact(3);
  // They need not have one length, and the shortest must keep its direction.
  float shortest = std::numeric_limits<float>::infinity();
  for (const Vec3 normal : normals) {
    if (const float squared = SquaredLength(normal); squared > 0)
      shortest = std::min(shortest, squared);
  }
  return Grain::Even(3, Rung(std::sqrt(shortest)) / 128);
}

wire::Grain Grains::Densities(std::span<const float> densities) const {
  if (precision_ == 0 || densities.empty()) return Grain::Exact();
  return Grain::Even(1, Rung(std::ranges::max(densities)) / 4096);
}

wire::Grain Grains::Joints(std::span<const Affine> joints, float scale) const {
  constexpr int kAxes = 9;
  if (precision_ == 0) return Grain::Exact(Grain::kWidest);
  float shortest = std::numeric_limits<float>::infinity();
  for (const Affine& joint : joints) {
    if (const float squared = SquaredLength(joint.x); squared > 0)
      shortest = std::min(shortest, squared);
  }
  Grain grain = Grain::Even(Grain::kWidest, precision_ * Rung(1 / scale));
  std::fill_n(
      grain.steps.begin(), kAxes,
      static_cast<float>(CopyRotations().steps[0] * Rung(std::sqrt(shortest))));
  return grain;
}

}  // namespace kinema::stream
