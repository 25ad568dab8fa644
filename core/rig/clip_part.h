#ifndef KINEMA_CORE_RIG_CLIP_PART_H_
#define KINEMA_CORE_RIG_CLIP_PART_H_

#include <cstdint>
#include <memory>
#include <utility>

#include "core/motion/repeat.h"
#include "core/rig/clip.h"
#include "core/rig/pose.h"
#include "core/rig/pose_blending.h"
#include "core/rig/root_joint.h"
#include "core/rig/root_travel.h"

namespace kinema {

// A stretch of a clip, maybe with its travel taken out. The root is then over
// the origin and faces as at rest, so takes from anywhere on a stage line up.
class ClipPart {
 public:
  ClipPart(std::shared_ptr<const Clip> clip, double start, double end)
      : clip_(std::move(clip)), start_(start), end_(end) {}

  // Takes out every movement of the root, unless it only sways on the spot.
  void FollowRoot(std::shared_ptr<const RootJoint> root, const Pose& rest);
  // Takes out one lap's travel at an even pace, and leaves the sway in.
  void FollowRootEvenly(std::shared_ptr<const RootJoint> root,
                        const Pose& rest);
  void LeaveRoot() { root_ = nullptr; }

  const Clip& clip() const { return *clip_; }
  double start() const { return start_; }
  double end() const { return end_; }
  double duration() const { return end_ - start_; }
  bool follows_root() const { return root_ != nullptr; }
  bool is_on_the_spot() const { return path_ == Path::kOnTheSpot; }
  // The travel from its start to its end.
  const RootTravel& lap() const { return lap_; }

  // Writes its channels at a time in the clip over `pose`.
  void Show(double time, Pose& pose) const;

  // The travel between two times that have not been wrapped by `repeat`. It
  // must follow a root. `scratch` is any pose of the rig.
  RootTravel TravelBetween(double from, double to, Repeat repeat,
                           Pose& scratch) const;

  // Whether the masked joints would visibly jump from its end to its start.
  bool EndsDiffer(const Rig& rig, const Pose& rest, const PoseMask& mask) const;

 private:
  enum class Path : uint8_t { kRoots, kOnTheSpot, kEven };

  // Writes its channels, travel and all.
  void Sample(double time, Pose& pose) const;
  // The travel that is in a pose sampled at `time`.
  RootTravel TravelIn(const Pose& pose, double time) const;
  RootTravel TravelAt(double time, Pose& scratch) const;

  std::shared_ptr<const Clip> clip_;
  double start_, end_;
  std::shared_ptr<const RootJoint> root_;
  Path path_ = Path::kRoots;
  // The travel at the start, and the root's height there.
  RootTravel anchor_;
  double first_height_ = 0;
  RootTravel lap_;
};

}  // namespace kinema

#endif  // KINEMA_CORE_RIG_CLIP_PART_H_
