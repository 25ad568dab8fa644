// Random numbers that depend only on what they are for.

#ifndef KINEMA_CORE_BASE_RANDOM_H_
#define KINEMA_CORE_BASE_RANDOM_H_

#include <cmath>
#include <cstdint>

#include "core/base/math.h"

namespace kinema {

// A SplitMix64 stream (Steele, Lea and Flood, 2014) that starts from a hash of
// its identity, so no order of evaluation can change what an element draws.
class Random {
 public:
  Random(uint64_t seed, uint64_t node, uint64_t step, uint64_t element)
      : state_(Absorb(Absorb(Absorb(Absorb(0, seed), node), step), element)) {}

  uint64_t Bits() { return Mix(state_ += kGoldenGamma); }

  // In [0, 1).
  float Uniform() { return static_cast<float>(Bits() >> 40) * 0x1p-24F; }

  // In [-1, 1).
  float Signed() { return 2 * Uniform() - 1; }

  // Evenly over the directions within an angle of the unit vector `axis`.
  Vec3 InCone(Vec3 axis, float cos_half_angle) {
    const float along = 1 - Uniform() * (1 - cos_half_angle);
    const float across = std::sqrt(std::max(0.0F, 1 - along * along));
    const float angle = 2 * kPi * Uniform();
    const auto [u, v] = Perpendiculars(axis);
    return axis * along + u * (across * std::cos(angle)) +
           v * (across * std::sin(angle));
  }

  Vec3 Direction() { return InCone({0, 0, 1}, -1); }

 private:
  static constexpr uint64_t kGoldenGamma = 0x9E3779B97F4A7C15;

  static constexpr uint64_t Mix(uint64_t z) {
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
    return z ^ (z >> 31);
  }
  static constexpr uint64_t Absorb(uint64_t state, uint64_t value) {
    return Mix((state + kGoldenGamma) ^ value);
  }

  uint64_t state_;
};

}  // namespace kinema

#endif  // KINEMA_CORE_BASE_RANDOM_H_
