#include "core/rig/footwork.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>

namespace kinema {
namespace {

float Lowest(std::span<const Vec3> trail) {
  return std::ranges::min(trail, {}, &Vec3::y).y;
}

float Median(std::vector<float>& values) {
  if (values.empty()) return 0;
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

}  // namespace

Footwork::Footwork(const ClipPart& cycle, const Hierarchy& hierarchy,
                   const Pose& rest, float figure_size)
    : trails_(hierarchy.links().size()),
      figure_size_(figure_size),
      seconds_(static_cast<float>(cycle.duration())) {
  KinematicsScratch scratch;
  std::vector<Affine> joints(trails_.size());
  for (int i = 0; i < kSamples; ++i) {
    Pose pose = rest;
    cycle.Show(cycle.start() + cycle.duration() * i / kSamples, pose);
    // Playing reports a pose that overflows. Here it only has no feet.
    if (!PlaceJoints(hierarchy, pose, scratch, joints)) return;
    for (size_t joint = 0; joint < joints.size(); ++joint) {
      trails_[joint][i] = joints[joint].origin;
    }
  }

  // A marker that is fixed to the floor under the figure is no foot.
  std::vector<float> lowest(trails_.size());
  for (size_t joint = 0; joint < trails_.size(); ++joint) {
    Bounds reach;
    for (const Vec3 point : trails_[joint]) reach.Grow(point);
    lowest[joint] = reach.min.y;
    if (Length(reach.size()) > 0.02F * figure_size) {
      feet_.push_back(static_cast<int>(joint));
    }
  }
  // Nor are the hands of a figure whose feet stand still.
  if (feet_.empty()) return;
  constexpr size_t kMostFeet = 16;
  std::ranges::stable_sort(feet_, {}, [&](int joint) { return lowest[joint]; });
  feet_.resize(std::min(feet_.size(), kMostFeet));
  const float highest = std::min(lowest[feet_[0]] + 0.06F * figure_size,
                                 std::ranges::min(lowest) + 0.2F * figure_size);
  std::erase_if(feet_, [&](int joint) { return lowest[joint] > highest; });
}

Vec3 Footwork::GroundVelocity() const {
  // The median leaves out the moments of landing and of lifting off.
  std::vector<float> along_x, along_z;
  for (const int foot : feet_) {
    const Trail& trail = trails_[foot];
    const float planted = Lowest(trail) + 0.005F * figure_size_;
    for (int i = 0; i < kSamples; ++i) {
      const Vec3 from = trail[i], to = trail[(i + 1) % kSamples];
      if (std::max(from.y, to.y) > planted) continue;
      along_x.push_back(from.x - to.x);
      along_z.push_back(from.z - to.z);
    }
  }
  return Vec3{Median(along_x), 0, Median(along_z)} * (kSamples / seconds_);
}

double Footwork::ShareMatching(const Footwork& other) const {
  std::array<double, kSamples> mismatch = {};
  for (int shift = 0; shift < kSamples; ++shift) {
    for (const int foot : other.feet_) {
      for (int i = 0; i < kSamples; ++i) {
        mismatch[shift] += SquaredLength(trails_[foot][(i + shift) % kSamples] -
                                         other.trails_[foot][i]);
      }
    }
  }
  // The lowest point of the parabola through the best shift and its neighbours.
  const auto best = std::ranges::min_element(mismatch) - mismatch.begin();
  const double before = mismatch[(best + kSamples - 1) % kSamples];
  const double after = mismatch[(best + 1) % kSamples];
  const double bend = before + after - 2 * mismatch[best];
  const double between = bend > 0 ? (before - after) / (2 * bend) : 0;
  return (static_cast<double>(best) + between) / kSamples;
}

}  // namespace kinema
