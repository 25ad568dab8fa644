// How a joint may move from rest, and the coordinates of that movement.

#ifndef KINEMA_CORE_RIG_JOINT_FREEDOM_H_
#define KINEMA_CORE_RIG_JOINT_FREEDOM_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "core/base/math.h"
#include "core/base/transform.h"

namespace kinema {

enum class JointKind : uint8_t { kBall, kHinge, kSlider, kTwoAxis, kFixed };

// In radians, or for a slider, in the parent's units.
struct JointRange {
  // A bound this far out is no bound.
  static constexpr float kFar = 1e7F;

  float min = -kFar, max = kFar;

  float Clamp(float value) const { return std::min(std::max(value, min), max); }
  bool unbounded() const { return min <= -kFar && max >= kFar; }
};

// Where a joint is within its freedom.
struct JointValue {
  using Scalar = float;
  // A ball's turn from rest.
  Quat turn;
  // The angles or the distance of the other kinds.
  std::array<float, 2> coordinates = {};
};

// One way in which a joint can move on from where it is.
struct JointAxis {
  // A unit vector in the parent's space.
  Vec3 direction;
  // The room that is left on either side.
  float low = 0, high = 0;
};

struct JointFreedom {
  JointKind kind = JointKind::kBall;
  // The rest pose, in the parent's space.
  Vec3 position;
  Quat rotation;
  // Unit vectors in the joint's space at rest. A ball's first is its bone.
  std::array<Vec3, 2> axes = {Vec3{1, 0, 0}, Vec3{0, 0, 1}};
  // A ball's first is its twist.
  std::array<JointRange, 2> ranges;
  float swing = kPi;

  int axis_count() const {
    constexpr std::array kCounts = {3, 1, 1, 2, 0};
    return kCounts[static_cast<int>(kind)];
  }
  bool is_free() const {
    return kind == JointKind::kBall && swing >= kPi && ranges[0].unbounded();
  }

  // The allowed value that is nearest a transform. Where a range spans more
  // than a turn, the angle is the one nearest that of `near`.
  JointValue Measure(const Transform& local, const JointValue& near = {}) const;

  // `local`, moved to a value. Scale is kept, and so is a ball's position.
  Transform Place(const JointValue& value, Transform local) const;

  JointValue Clamp(JointValue value) const;

  // Fills in `axis_count()` axes, each of which meets at most one limit. A
  // ball's are its twist, its swing outward and its swing around the cone.
  void ListAxes(const JointValue& value, std::span<JointAxis> out) const;

  // Moves by an amount along each of the axes listed, and keeps the limits.
  JointValue Move(JointValue value, std::span<const JointAxis> along,
                  std::span<const float> amounts) const;

  // The amounts along the axes listed at `from` that lead toward `to`.
  Vec3 Difference(const JointValue& from, const JointValue& to,
                  std::span<const JointAxis> along) const;

  // The angle or the distance between two values.
  float Separation(const JointValue& a, const JointValue& b) const;

  JointValue Blend(const JointValue& a, const JointValue& b, float t) const;

  // `value`, moved as much as it takes to get from `from` to `to`.
  JointValue Carry(JointValue value, const JointValue& from,
                   const JointValue& to) const;
};

// The axis of a turn times its angle, the short way round.
Vec3 TurnVector(Quat turn);

// The angle from one vector to another, as seen along a unit axis.
float AngleAbout(Vec3 axis, Vec3 from, Vec3 to);

}  // namespace kinema

#endif  // KINEMA_CORE_RIG_JOINT_FREEDOM_H_
