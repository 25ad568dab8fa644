// Blends of whole poses of one rig.

#ifndef KINEMA_CORE_RIG_POSE_BLENDING_H_
#define KINEMA_CORE_RIG_POSE_BLENDING_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/rig/pose.h"

namespace kinema {

// The part of a pose that a blend may change. By default, all of it.
class PoseMask {
 public:
  PoseMask() = default;
  // `joints` has an entry for each joint.
  PoseMask(const std::vector<bool>& joints, bool morphs);

  bool is_whole() const { return blocks_.empty(); }
  bool has_morphs() const { return morphs_; }
  // A bit for each joint of a block.
  unsigned LanesOf(size_t block) const {
    return is_whole() ? kAllLanes : blocks_[block];
  }
  bool Has(int joint) const {
    return ((LanesOf(joint / kMaxLanes) >> (joint % kMaxLanes)) & 1U) != 0;
  }

  static constexpr unsigned kAllLanes = (1U << kMaxLanes) - 1;

 private:
  std::vector<uint16_t> blocks_;
  bool morphs_ = true;
};

// Moves `pose` toward `over` by `weight`, from 0 to 1. Rotations go by slerp.
void BlendPose(const Pose& over, float weight, const PoseMask& mask,
               Pose& pose);

// Adds to `pose` a share of the change from `from` to `to`. A joint's turn is
// taken, and added, about its own axes.
void AddToPose(const Pose& from, const Pose& to, float weight,
               const PoseMask& mask, Pose& pose);

// Scratch for the poses that a blend needs on its way, which keep their memory.
class SparePoses {
 public:
  // A copy of a pose, until the end of its scope.
  class Copy {
   public:
    Copy(SparePoses& spares, const Pose& pose)
        : spares_(spares), pose_(spares.poses_.at(spares.used_++) = pose) {}
    Copy(const Copy&) = delete;
    Copy& operator=(const Copy&) = delete;
    ~Copy() { --spares_.used_; }

    Pose& operator*() const { return pose_; }

   private:
    SparePoses& spares_;
    Pose& pose_;
  };

 private:
  // The most at once are for an additive gait blend in a fading state of a
  // masked layer, which takes six.
  std::array<Pose, 8> poses_;
  size_t used_ = 0;
};

}  // namespace kinema

#endif  // KINEMA_CORE_RIG_POSE_BLENDING_H_
