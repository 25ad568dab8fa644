#include "core/rig/pose.h"

#include <algorithm>
#include <array>
#include <bit>

namespace kinema {
namespace {

using TransformNumbers = std::array<float, Pose::kBlockSize / kMaxLanes>;

}  // namespace

Pose::Pose(const Rig& rig)
    : joint_count_(rig.skeleton.size()),
      morph_count_(rig.rest_morphs.size()),
      numbers_(FirstMorphIndex(joint_count_) + RoundUpToLanes(morph_count_)) {
  for (int joint = 0; joint < rig.skeleton.size(); ++joint) {
    Set(joint, rig.skeleton.rest[joint]);
  }
  std::ranges::copy(rig.rest_morphs, morph_weights().begin());
}

Transform Pose::Get(int joint) const {
  TransformNumbers rows;
  for (size_t row = 0; row < rows.size(); ++row) {
    rows[row] = numbers_[IndexOf(joint, row)];
  }
  return std::bit_cast<Transform>(rows);
}

void Pose::Set(int joint, const Transform& transform) {
  const auto rows = std::bit_cast<TransformNumbers>(transform);
  for (size_t row = 0; row < rows.size(); ++row) {
    numbers_[IndexOf(joint, row)] = rows[row];
  }
}

}  // namespace kinema
