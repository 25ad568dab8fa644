// A clip laid out so that neighbouring joints are sampled together.

#ifndef KINEMA_CORE_RIG_CLIP_H_
#define KINEMA_CORE_RIG_CLIP_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "core/base/lanes.h"
#include "core/rig/clip_keys.h"

namespace kinema {

class Clip {
 public:
  // Enough for a slerp over half a turn to be as exact as a float.
  static constexpr int kMostSlerpTerms = 20;

  // Channels of one path and interpolation, in one block of a Pose, with keys
  // at the same times. A key has a row for each number, as a Channel orders
  // them. Rotations that are not cubic are of unit length, and each is on the
  // same side as the one before.
  struct Band {
    Channel::Path path = Channel::Path::kPosition;
    Channel::Interpolation interpolation = Channel::Interpolation::kStep;
    // A bit for each lane that has a channel.
    uint16_t lanes = 0;
    // A row holds only the lanes from the first of those to the last.
    uint16_t row_size = 0;
    // Where lane 0 of the first row is, or would be, in the pose and the keys.
    size_t in_pose = 0;
    size_t in_keys = 0;
  };

  struct Timeline {
    std::vector<float> times;
    // As many as its widest turn between two keys needs.
    int slerp_terms = 0;
    std::vector<Band> bands;
  };

  // Lays `keys` out for a rig of `joint_count` joints, if `claim` grants the
  // bytes. However uneven the key times, those are within a small multiple of
  // what `keys` takes.
  static absl::StatusOr<Clip> Make(
      const ClipKeys& keys, int joint_count,
      absl::FunctionRef<absl::Status(size_t bytes)> claim);

  std::span<const Timeline> timelines() const { return timelines_; }
  // Padded at both ends, so that a whole vector can be read for any row.
  const float* keys() const { return keys_.data(); }

 private:
  Clip() = default;

  std::vector<Timeline> timelines_;
  LaneArray<float> keys_;
};

}  // namespace kinema

#endif  // KINEMA_CORE_RIG_CLIP_H_
