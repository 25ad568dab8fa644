#ifndef KINEMA_CORE_RIG_ROOT_JOINT_H_
#define KINEMA_CORE_RIG_ROOT_JOINT_H_

#include <optional>
#include <span>
#include <vector>

#include "core/rig/clip.h"
#include "core/rig/pose.h"
#include "core/rig/rig.h"
#include "core/rig/root_travel.h"

namespace kinema {

// The first joint that `clips` shift, or failing that the first that they turn.
std::optional<int> FirstMovedJoint(const Skeleton& skeleton,
                                   std::span<const Clip* const> clips);

// The joint whose movement stands for the whole figure's.
class RootJoint {
 public:
  // What counts as travel, beside movement over the ground.
  struct Freedom {
    bool vertical = false;
    bool turn = true;
  };

  RootJoint(const Skeleton& skeleton, int joint,
            std::span<const Clip* const> clips, Freedom freedom);

  Freedom freedom() const { return freedom_; }
  // The topmost joint at or above it that the clips move, from which travel is
  // taken.
  int carrier() const { return chain_[carrier_].joint; }
  // The skeleton's greatest extent at rest.
  float figure_size() const { return figure_size_; }

  // Whether `clip` has a channel for it, or for a joint that it hangs from.
  bool IsKeyedBy(const Clip& clip) const;

  // Puts it, and the joints that it hangs from, at rest.
  void Rest(Pose& pose) const;

  // Where it is in the model's space, and how far it has turned from rest.
  RootTravel Locate(const Pose& pose) const;

  // Moves it, and all that goes with it, back by `travel`.
  void TakeOut(const RootTravel& travel, Pose& pose) const;

 private:
  struct Link {
    int joint = 0;
    Transform rest;
  };

  // From a root of the skeleton down to the joint.
  std::vector<Link> chain_;
  size_t carrier_ = 0;
  Quat rest_rotation_;
  Freedom freedom_;
  float figure_size_ = 0;
};

}  // namespace kinema

#endif  // KINEMA_CORE_RIG_ROOT_JOINT_H_
