// How the distance along a curve grows over a motion.

#ifndef KINEMA_CORE_MOTION_PACE_H_
#define KINEMA_CORE_MOTION_PACE_H_

#include <memory>
#include <vector>

#include "core/motion/ease.h"

namespace kinema {

class Spline;

struct PacePoint {
  double time = 0, value = 0;
};

class Pace {
 public:
  // Constant speed.
  Pace() = default;
  explicit Pace(const Ease& ease) : ease_(ease) {}

  // In both, `points` are at least one, at increasing times from 0 to 1.

  // A smooth curve that never overshoots. Unless the points say otherwise, it
  // starts at 0 and ends at 1.
  static Pace FromDistances(std::vector<PacePoint> points);
  // Speeds, none negative and not all zero, joined by straight lines and held
  // beyond the outermost. They are scaled to cover the whole way.
  static Pace FromVelocities(std::vector<PacePoint> points);

  // The share of the distance, and its rate, at a share of the time, which is
  // held between 0 and 1.
  Progress At(double time) const;

 private:
  Ease ease_;
  std::shared_ptr<const Spline> distance_;
};

}  // namespace kinema

#endif  // KINEMA_CORE_MOTION_PACE_H_
