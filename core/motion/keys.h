// Values that pass through keys over time.

#ifndef KINEMA_CORE_MOTION_KEYS_H_
#define KINEMA_CORE_MOTION_KEYS_H_

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/motion/angle_form.h"
#include "core/motion/arc_length.h"
#include "core/motion/ease.h"
#include "core/motion/interpolation.h"
#include "core/motion/numbers.h"
#include "core/motion/pace.h"
#include "core/motion/repeat.h"
#include "core/motion/rotation_curve.h"
#include "core/motion/smoothing.h"
#include "core/motion/spline.h"

namespace kinema {

// A SplinePoint in time.
struct Key {
  double time = 0;
  Numbers value = {};
  Numbers in_tangent = {}, out_tangent = {};
  std::optional<Numbers> in_handle, out_handle;
  bool corner = false;
  // From this key to the next.
  Ease ease;
};

struct KeyOptions {
  Interpolation interpolation = Interpolation::kLinear;
  // A loop that ends on its first value is a closed curve.
  Repeat repeat = Repeat::kHold;
  double tension = 0;
  Smoothing smoothing;
  // In place of the keys' eases and inner times: travel by arc length.
  std::optional<Pace> pace;
  // If present, the result is a rotation. The keys are then unit quaternions,
  // or for the Euler method, degrees in `angle_form`.
  std::optional<RotationMethod> rotation;
  AngleForm angle_form;
  // Whether the keys are degrees, so that a loop may end whole turns from where
  // it began. The Euler method implies it.
  bool degrees = false;
};

class Keys {
 public:
  // `keys` are at least one, in increasing order of time.
  Keys(std::span<const Key> keys, const KeyOptions& options);

  std::span<const double> times() const { return times_; }
  // Whether each value holds until the next key.
  bool steps() const { return !held_.empty(); }

  Numbers At(double time) const;

 private:
  void Shape(std::span<const SplinePoint> points, const KeyOptions& options);
  void Measure();

  Numbers InSpan(size_t span, double time) const;
  Numbers Eased(double time) const;
  Numbers Paced(double time) const;
  // The value at a share of some way, which an ease may take past either end.
  template <typename Way>
  Numbers Along(double share, const Way& way) const;

  std::vector<double> times_;
  Repeat repeat_;
  bool closed_ = false;

  // One of these three gives the values: held, of numbers, or of rotations.
  std::vector<Numbers> held_;
  std::shared_ptr<const Spline> spline_;
  std::shared_ptr<const RotationCurve> rotations_;

  // For each span, or none.
  std::vector<Ease> eases_;
  Pace pace_;
  std::optional<ArcLength> arc_length_;
};

}  // namespace kinema

#endif  // KINEMA_CORE_MOTION_KEYS_H_
