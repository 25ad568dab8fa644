// Curves through rotations, in each of the forms that can be interpolated.

#ifndef KINEMA_CORE_MOTION_ROTATION_CURVE_H_
#define KINEMA_CORE_MOTION_ROTATION_CURVE_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/motion/angle_form.h"
#include "core/motion/numbers.h"
#include "core/motion/spline.h"

namespace kinema {

enum class RotationMethod : uint8_t {
  // Slerp for linear interpolation, and spherical Bézier for the smooth kinds.
  kSpherical,
  kNlerp,
  kEuler,
  kMatrix
};

class RotationCurve {
 public:
  virtual ~RotationCurve() = default;

  // A unit quaternion, of either sign.
  virtual Numbers InSpan(size_t span, double parameter) const = 0;
};

// There are at least two `points`. For the Euler method their values, tangents
// and handles are degrees in `form`. For the others they are quaternions, which
// AlignRotations has signed.
std::shared_ptr<const RotationCurve> MakeRotationCurve(
    std::span<const SplinePoint> points, const SplineOptions& options,
    RotationMethod method, const AngleForm& form);

// q and -q are one rotation. Each point takes the sign nearer to the one
// before, so that curves go the short way round.
void AlignRotations(std::span<SplinePoint> points);

// Aligned rotations rolled out flat: each point is the one before plus the
// quaternion::Turn between them.
std::vector<SplinePoint> UnrollRotations(std::span<const SplinePoint> points);

}  // namespace kinema

#endif  // KINEMA_CORE_MOTION_ROTATION_CURVE_H_
