#ifndef KINEMA_CORE_RIG_GAITS_H_
#define KINEMA_CORE_RIG_GAITS_H_

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "core/rig/clip_part.h"
#include "core/rig/kinematics.h"
#include "core/rig/pose.h"
#include "core/rig/root_joint.h"
#include "core/rig/root_travel.h"

namespace kinema {

// One cycle of a way of moving. What is left out is measured.
struct GaitSource {
  ClipPart cycle;
  std::optional<double> speed, phase;
};

struct Gait {
  bool stands() const { return speed == 0; }
  // The distance that one cycle covers.
  double stride() const { return speed * cycle.duration(); }

  // How many cycles it has played. One that stands has no steps to keep in
  // time, and goes by the seconds.
  double CyclesAt(double shared_phase, double seconds) const;
  // The time in its clip.
  double TimeAt(double shared_phase, double seconds) const;

  ClipPart cycle;
  double speed = 0;
  // The share of its cycle at which the shared phase is 0.
  double phase = 0;
  // Over the ground, of unit length.
  Vec3 direction;
  bool has_seam = false;
};

// Cycles that share one phase, blended by the speed over the ground.
class Gaits {
 public:
  struct Figure {
    const Rig& rig;
    const Hierarchy& hierarchy;
    const Pose& rest;
    std::shared_ptr<const RootJoint> root;
    // Whether the gaits' travel is to move a node.
    bool travels = false;
  };

  // The two gaits on either side of a speed, which may be the same one.
  struct Pair {
    const Gait& slower;
    const Gait& faster;
    // Of the faster.
    double share = 0;
  };

  // Measures the gaits and lines them up. Each cycle lasts some time. An error
  // says its field, from `gaits` on.
  static absl::StatusOr<Gaits> Make(std::vector<GaitSource> sources,
                                    const Figure& figure, const PoseMask& mask);

  // A negative speed is the same gaits, played backwards.
  Pair PairAt(double speed) const;

  // The cycles a second at which the blended stride covers `speed`.
  double CadenceAt(double speed) const;

  RootTravel TravelAt(double speed, double seconds) const;

  const Gait& slowest_moving() const {
    return gaits_[gaits_[0].stands() ? 1 : 0];
  }

 private:
  Gaits() = default;

  // By speed. At least one moves.
  std::vector<Gait> gaits_;
  bool turns_ = true;
};

}  // namespace kinema

#endif  // KINEMA_CORE_RIG_GAITS_H_
