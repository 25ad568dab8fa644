#include "core/rig/root_joint.h"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "core/rig/kinematics.h"

namespace kinema {
namespace {

// Calls `visit(joint, path, changes)` for each channel of a joint.
template <typename Visit>
void ForEachChannel(const Clip& clip, const Visit& visit) {
  for (const Clip::Timeline& timeline : clip.timelines()) {
    for (const Clip::Band& band : timeline.bands) {
      if (band.path == Channel::Path::kMorph) continue;
      const size_t first = band.in_pose / Pose::kBlockSize * kMaxLanes;
      for (size_t lane = 0; lane < kMaxLanes; ++lane) {
        if (((band.lanes >> lane) & 1U) == 0) continue;
        visit(static_cast<int>(first + lane), band.path,
              timeline.times.size() > 1);
      }
    }
  }
}

std::vector<bool> ChangedJoints(const Skeleton& skeleton,
                                std::span<const Clip* const> clips,
                                Channel::Path wanted) {
  std::vector<bool> changed(skeleton.size());
  for (const Clip* clip : clips) {
    ForEachChannel(*clip, [&](int joint, Channel::Path path, bool changes) {
      if (changes && path == wanted) changed[joint] = true;
    });
  }
  return changed;
}

}  // namespace

std::optional<int> FirstMovedJoint(const Skeleton& skeleton,
                                   std::span<const Clip* const> clips) {
  for (const auto path : {Channel::Path::kPosition, Channel::Path::kRotation}) {
    const std::vector<bool> changed = ChangedJoints(skeleton, clips, path);
    for (int joint = 0; joint < skeleton.size(); ++joint) {
      if (changed[joint]) return joint;
    }
  }
  return std::nullopt;
}

RootJoint::RootJoint(const Skeleton& skeleton, int joint,
                     std::span<const Clip* const> clips, Freedom freedom)
    : freedom_(freedom) {
  for (int i = joint; i != kNoJoint; i = skeleton.parents[i]) {
    chain_.push_back({i, skeleton.rest[i]});
  }
  std::ranges::reverse(chain_);
  const auto shifted = ChangedJoints(skeleton, clips, Channel::Path::kPosition);
  const auto turned = ChangedJoints(skeleton, clips, Channel::Path::kRotation);
  while (carrier() != joint && !shifted[carrier()] && !turned[carrier()]) {
    ++carrier_;
  }
  const std::vector<Affine> rest = RestJoints(skeleton);
  rest_rotation_ = Decompose(rest[joint]).rotation;
  Bounds bounds;
  for (const Affine& placed : rest) bounds.Grow(placed.origin);
  figure_size_ = bounds.size()[LargestAxis(bounds.size())];
}

bool RootJoint::IsKeyedBy(const Clip& clip) const {
  bool keyed = false;
  ForEachChannel(clip, [&](int joint, Channel::Path, bool) {
    keyed |= std::ranges::binary_search(chain_, joint, {}, &Link::joint);
  });
  return keyed;
}

void RootJoint::Rest(Pose& pose) const {
  for (const Link& link : chain_) pose.Set(link.joint, link.rest);
}

RootTravel RootJoint::Locate(const Pose& pose) const {
  Affine placed;
  for (const Link& link : chain_) {
    placed = placed * ToAffine(pose.Get(link.joint));
  }
  // The twist about the vertical, which leaning any way leaves alone.
  Quat turn = Decompose(placed).rotation * Conjugate(rest_rotation_);
  if (turn.w < 0) turn = -turn;
  return {placed.origin.x, placed.origin.y, placed.origin.z,
          2 * std::atan2(double{turn.y}, double{turn.w})};
}

void RootJoint::TakeOut(const RootTravel& travel, Pose& pose) const {
  Affine parent;
  for (const Link& link : std::span(chain_).first(carrier_)) {
    parent = parent * ToAffine(pose.Get(link.joint));
  }
  const std::optional<Affine> into_parent = Inverse(parent);
  if (!into_parent) return;
  Transform local = pose.Get(carrier());
  local.position = into_parent->Point(
      ToAffine(Inverse(travel)).Point(parent.Point(local.position)));
  // In a mirror, turns go the other way.
  const double yaw = parent.Determinant() < 0 ? travel.yaw : -travel.yaw;
  local.rotation =
      AxisAngle(Normalized(into_parent->y), static_cast<float>(yaw)) *
      local.rotation;
  pose.Set(carrier(), local);
}

}  // namespace kinema
