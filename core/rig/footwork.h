#ifndef KINEMA_CORE_RIG_FOOTWORK_H_
#define KINEMA_CORE_RIG_FOOTWORK_H_

#include <array>
#include <vector>

#include "core/base/math.h"
#include "core/rig/clip_part.h"
#include "core/rig/kinematics.h"
#include "core/rig/pose.h"
#include "core/rig/rig.h"

namespace kinema {

// Where a figure's feet go in one cycle that is played on the spot. The feet
// are the joints that come nearest the floor, so no names are needed.
class Footwork {
 public:
  // `figure_size` sets the scale of "near".
  Footwork(const ClipPart& cycle, const Hierarchy& hierarchy, const Pose& rest,
           float figure_size);

  // The velocity over the ground that keeps the planted feet still.
  Vec3 GroundVelocity() const;

  // The share of this cycle that best matches the start of `other`.
  double ShareMatching(const Footwork& other) const;

 private:
  static constexpr int kSamples = 64;
  using Trail = std::array<Vec3, kSamples>;

  // By joint.
  std::vector<Trail> trails_;
  std::vector<int> feet_;
  float figure_size_;
  float seconds_;
};

}  // namespace kinema

#endif  // KINEMA_CORE_RIG_FOOTWORK_H_
