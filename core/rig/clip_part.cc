#include "core/rig/clip_part.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/rig/clip_sampling.h"

namespace kinema {
namespace {

constexpr int kSamples = 32;
using Samples = std::array<RootTravel, kSamples>;

double ShareAt(int sample) { return (sample + 0.5) / kSamples; }

// Over the ground, of places that are close together.
RootTravel Mean(const Samples& samples) {
  RootTravel mean;
  for (const RootTravel& sample : samples) {
    mean.x += sample.x / kSamples;
    mean.z += sample.z / kSamples;
    mean.yaw += sample.yaw / kSamples;
  }
  return mean;
}

bool IsWithin(const RootTravel& travel, double distance, double yaw) {
  return std::hypot(travel.x, travel.z) <= distance &&
         std::abs(travel.yaw) <= yaw;
}

}  // namespace

void ClipPart::FollowRoot(std::shared_ptr<const RootJoint> root,
                          const Pose& rest) {
  root_ = std::move(root);
  Pose pose = rest;
  Sample(start_, pose);
  first_height_ = root_->Locate(pose).y;
  anchor_ = TravelIn(pose, start_);
  lap_ = Inverse(anchor_) * TravelAt(end_, pose);

  // A node that followed a sway would be left askew by each fade out of it.
  const double size = root_->figure_size();
  if (!IsWithin(lap_, 0.01 * size, Radians(2))) return;
  Samples sway;
  for (int i = 0; i < kSamples; ++i) {
    sway[i] =
        Inverse(anchor_) * TravelAt(std::lerp(start_, end_, ShareAt(i)), pose);
    if (!IsWithin(sway[i], 0.1 * size, Radians(25))) return;
  }
  path_ = Path::kOnTheSpot;
  anchor_ = anchor_ * Mean(sway);
  lap_ = {.y = lap_.y};
}

void ClipPart::FollowRootEvenly(std::shared_ptr<const RootJoint> root,
                                const Pose& rest) {
  root_ = std::move(root);
  Pose pose = rest;
  const auto locate = [&](double share) {
    Sample(std::lerp(start_, end_, share), pose);
    return root_->Locate(pose);
  };
  RootTravel first = locate(0);
  RootTravel lap = Inverse(first) * locate(1);
  first.y = 0;
  if (!root_->freedom().vertical) lap.y = 0;
  Samples sway;
  for (int i = 0; i < kSamples; ++i) {
    sway[i] = Inverse(first * Repeated(lap, ShareAt(i))) * locate(ShareAt(i));
  }
  const RootTravel middle = Mean(sway);
  path_ = Path::kEven;
  anchor_ = first * middle;
  lap_ = Inverse(middle) * lap * middle;
}

void ClipPart::Sample(double time, Pose& pose) const {
  // What lies under it may have had other travel taken out.
  if (root_) root_->Rest(pose);
  BlendClip(*clip_, time, 1, pose);
}

RootTravel ClipPart::TravelIn(const Pose& pose, double time) const {
  if (path_ == Path::kEven) {
    return anchor_ * Repeated(lap_, (time - start_) / duration());
  }
  const RootTravel place = root_->Locate(pose);
  RootTravel travel = path_ == Path::kOnTheSpot ? anchor_ : place;
  travel.y = root_->freedom().vertical ? place.y - first_height_ : 0;
  if (!root_->freedom().turn) travel.yaw = 0;
  return travel;
}

RootTravel ClipPart::TravelAt(double time, Pose& scratch) const {
  Sample(time, scratch);
  return TravelIn(scratch, time);
}

void ClipPart::Show(double time, Pose& pose) const {
  Sample(time, pose);
  if (root_) root_->TakeOut(TravelIn(pose, time), pose);
}

RootTravel ClipPart::TravelBetween(double from, double to, Repeat repeat,
                                   Pose& scratch) const {
  const double first = WrapTime(from, start_, end_, repeat);
  const double last = WrapTime(to, start_, end_, repeat);
  RootTravel back = Inverse(TravelAt(first, scratch));
  if (repeat == Repeat::kLoop && duration() > 0) {
    const double laps = std::round((to - last - (from - first)) / duration());
    if (laps != 0) {
      back = back * anchor_ * Repeated(lap_, laps) * Inverse(anchor_);
    }
  }
  return back * TravelAt(last, scratch);
}

bool ClipPart::EndsDiffer(const Rig& rig, const Pose& rest,
                          const PoseMask& mask) const {
  // In metres, and in radians.
  constexpr float kUnseen = 0.02F;
  Pose first = rest, last = rest;
  Show(start_, first);
  Show(end_, last);
  for (int joint = 0; joint < rig.skeleton.size(); ++joint) {
    const Transform a = first.Get(joint), b = last.Get(joint);
    if (mask.Has(joint) &&
        std::max({Distance(a.position, b.position), Distance(a.scale, b.scale),
                  AngleBetween(a.rotation, b.rotation)}) > kUnseen) {
      return true;
    }
  }
  return false;
}

}  // namespace kinema
