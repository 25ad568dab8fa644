// The cubic spline that reaches two spacings, with distances in spacings. Its
// sum over a cubic lattice is 1 to within 3e-5.

#ifndef KINEMA_CORE_FLUID_SPH_KERNEL_H_
#define KINEMA_CORE_FLUID_SPH_KERNEL_H_

#include <algorithm>

#include "core/base/math.h"

namespace kinema::fluid {

inline constexpr float kKernelReach = 2;

inline float Kernel(float distance) {
  const float far = std::max(2 - distance, 0.0F);
  const float near = std::max(1 - distance, 0.0F);
  return (far * far * far * 0.25F - near * near * near) / kPi;
}

// What a flat wall adds to a particle's density, and how fast that falls with
// distance. At half a spacing both are those of the particle's mirror image, so
// a lattice is at rest there and its pressure is the wall's.
struct WallDensity {
  static constexpr float kReach = 1;

  explicit WallDensity(float distance) {
    const float u = 2 * std::clamp(1 - distance, 0.0F, 1.0F);
    value = u * u * u * (0.1F + 0.05F * u);
    slope = u * u * (0.6F + 0.4F * u);
  }

  float value, slope;
};

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_SPH_KERNEL_H_
