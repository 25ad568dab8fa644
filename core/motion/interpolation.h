#ifndef KINEMA_CORE_MOTION_INTERPOLATION_H_
#define KINEMA_CORE_MOTION_INTERPOLATION_H_

#include <cstdint>

namespace kinema {

// As the scene's `Interpolation` describes them.
enum class Interpolation : uint8_t {
  kStep,
  kLinear,
  kCatmullRom,
  kCubic,
  kCentripetal,
  kCardinal,
  kNatural,
  kBezier,
  kBSpline,
  kLagrange
};

}  // namespace kinema

#endif  // KINEMA_CORE_MOTION_INTERPOLATION_H_
