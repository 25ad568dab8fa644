#include "core/geometry/noise.h"

#include <array>
#include <cmath>

namespace kinema {

float Noise(Vec3 point, uint32_t seed) {
  constexpr std::array<uint32_t, 3> kPrimes = {0x8DA6B343, 0xD8163841,
                                               0xCB1AB31F};
  // Beyond it a float has no fraction.
  constexpr float kFarthest = 1e7F;
  Vec3 within, weight;
  uint32_t first = seed;
  for (int axis = 0; axis < 3; ++axis) {
    const float at = std::fmax(-kFarthest, std::fmin(point[axis], kFarthest));
    const float low = std::floor(at);
    const float t = within[axis] = at - low;
    weight[axis] = t * t * t * (t * (t * 6 - 15) + 10);
    first += static_cast<uint32_t>(static_cast<int32_t>(low)) * kPrimes[axis];
  }
  const auto corner = [&](uint32_t x, uint32_t y, uint32_t z) {
    uint32_t bits = first + x * kPrimes[0] + y * kPrimes[1] + z * kPrimes[2];
    bits = (bits ^ (bits >> 16)) * 0x7FEB352D;
    bits = (bits ^ (bits >> 15)) * 0x846CA68B;
    const auto slope = [&](int shift) {
      return static_cast<float>((bits >> shift) & 255) / 96 - 127.5F / 96;
    };
    return slope(8) * (within.x - static_cast<float>(x)) +
           slope(16) * (within.y - static_cast<float>(y)) +
           slope(24) * (within.z - static_cast<float>(z));
  };
  const auto row = [&](uint32_t y, uint32_t z) {
    return Lerp(corner(0, y, z), corner(1, y, z), weight.x);
  };
  return Lerp(Lerp(row(0, 0), row(1, 0), weight.y),
              Lerp(row(0, 1), row(1, 1), weight.y), weight.z);
}

}  // namespace kinema
