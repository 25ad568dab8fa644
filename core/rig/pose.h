#ifndef KINEMA_CORE_RIG_POSE_H_
#define KINEMA_CORE_RIG_POSE_H_

#include <cstddef>
#include <span>

#include "core/base/lanes.h"
#include "core/base/parallel.h"
#include "core/base/transform.h"
#include "core/rig/rig.h"

namespace kinema {

// Each joint's transform in its parent's space, and the morph weights.
//
// Joints come in blocks of kMaxLanes. A block has a row of kMaxLanes floats for
// each number of a Transform, and the morph weights follow the last block.
class Pose {
 public:
  static constexpr size_t kPositionRow = 0;
  static constexpr size_t kRotationRow = 3;
  static constexpr size_t kScaleRow = 7;
  static constexpr size_t kBlockSize = 10 * kMaxLanes;

  // Where a joint's number in `row` lies among the numbers.
  static constexpr size_t IndexOf(size_t joint, size_t row) {
    return joint / kMaxLanes * kBlockSize + row * kMaxLanes + joint % kMaxLanes;
  }
  static constexpr size_t FirstMorphIndex(size_t joint_count) {
    return ChunkCount(joint_count, kMaxLanes) * kBlockSize;
  }

  Pose() = default;
  // The rest pose.
  explicit Pose(const Rig& rig);

  Transform Get(int joint) const;
  void Set(int joint, const Transform& transform);

  std::span<float> morph_weights() {
    return numbers().subspan(FirstMorphIndex(joint_count_), morph_count_);
  }

  std::span<float> numbers() { return numbers_; }
  std::span<const float> numbers() const { return numbers_; }

 private:
  size_t joint_count_ = 0;
  size_t morph_count_ = 0;
  LaneArray<float> numbers_;
};

}  // namespace kinema

#endif  // KINEMA_CORE_RIG_POSE_H_
