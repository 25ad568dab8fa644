// Makes a clip of poses.

#ifndef KINEMA_CORE_FIGURE_POSE_RECORDER_H_
#define KINEMA_CORE_FIGURE_POSE_RECORDER_H_

#include <span>
#include <vector>

#include "core/rig/clip_keys.h"
#include "core/rig/pose.h"

namespace kinema::figure {

class PoseRecorder {
 public:
  // It keeps the position of `root`, the rotations of `joints` and the weights
  // of `morphs`.
  PoseRecorder(int root, std::span<const int> joints,
               std::span<const int> morphs = {}) {
    keys_.channels.push_back(
        {.path = Channel::Path::kPosition, .target = root});
    for (const int joint : joints)
      keys_.channels.push_back(
          {.path = Channel::Path::kRotation, .target = joint});
    for (const int morph : morphs)
      keys_.channels.push_back(
          {.path = Channel::Path::kMorph, .target = morph});
  }

  void Add(double time, Pose& pose) {
    times_.push_back(static_cast<float>(time));
    for (Channel& channel : keys_.channels) {
      std::vector<float>& values = channel.values;
      if (channel.path == Channel::Path::kMorph) {
        values.push_back(pose.morph_weights()[channel.target]);
        continue;
      }
      const auto [p, q, scale] = pose.Get(channel.target);
      if (channel.path == Channel::Path::kPosition)
        values.insert(values.end(), {p.x, p.y, p.z});
      if (channel.path == Channel::Path::kRotation)
        values.insert(values.end(), {q.x, q.y, q.z, q.w});
    }
  }

  // After at least one pose.
  ClipKeys Finish() && {
    keys_.duration = times_.back();
    const auto times =
        std::make_shared<const std::vector<float>>(std::move(times_));
    for (Channel& channel : keys_.channels) channel.times = times;
    return std::move(keys_);
  }

 private:
  ClipKeys keys_;
  std::vector<float> times_;
};

}  // namespace kinema::figure

#endif  // KINEMA_CORE_FIGURE_POSE_RECORDER_H_
