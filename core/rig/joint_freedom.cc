#include "core/rig/joint_freedom.h"

#include <cmath>

namespace kinema {
namespace {

constexpr float kTurn = 2 * kPi;

float Wrapped(float angle) {
  return std::abs(angle) <= kPi ? angle : std::remainder(angle, kTurn);
}

// Of the angles that differ by whole turns, the one nearest the range.
float Within(JointRange range, float angle, float near) {
  const float center = range.max - range.min < kTurn
                           ? (range.min + range.max) / 2
                           : range.Clamp(near);
  if (std::abs(angle - center) > kPi) angle = center + Wrapped(angle - center);
  return range.Clamp(angle);
}

float TwistAbout(Vec3 axis, Quat turn) {
  if (turn.w < 0) turn = -turn;
  const float along = Dot(turn.vector(), axis);
  return along == 0 ? 0 : 2 * std::atan2(along, turn.w);
}

// Baerlocher and Boulic, "Parametrization and Range of Motion of the
// Ball-and-Socket Joint", 2001.
struct SwingAndTwist {
  SwingAndTwist(Vec3 bone, Quat turn) : twist(TwistAbout(bone, turn)) {
    const Vec3 vector = TurnVector(turn * AxisAngle(bone, -twist));
    const Vec3 across = vector - bone * Dot(vector, bone);
    swing = Length(across);
    swing_axis = swing > 1e-6F ? across / swing : Perpendiculars(bone)[0];
  }

  float twist = 0, swing = 0;
  Vec3 swing_axis;
};

// From one coordinate to another: the short way, if nothing bars it.
float Gap(const JointFreedom& joint, int index, float from, float to) {
  return joint.kind != JointKind::kSlider && joint.ranges[index].unbounded()
             ? Wrapped(to - from)
             : to - from;
}

}  // namespace

Vec3 TurnVector(Quat turn) {
  if (turn.w < 0) turn = -turn;
  const float sine = Length(turn.vector());
  return turn.vector() *
         (sine < 1e-3F ? 2 : 2 * std::atan2(sine, turn.w) / sine);
}

float AngleAbout(Vec3 axis, Vec3 from, Vec3 to) {
  return std::atan2(Dot(axis, Cross(from, to)),
                    Dot(Cross(axis, from), Cross(axis, to)));
}

JointValue JointFreedom::Measure(const Transform& local,
                                 const JointValue& near) const {
  Quat turn = local.rotation == rotation ? Quat{}
                                         : Conjugate(rotation) * local.rotation;
  JointValue value;
  auto& [first, second] = value.coordinates;
  switch (kind) {
    case JointKind::kBall:
      return Clamp({.turn = turn});
    case JointKind::kHinge:
      first = Within(ranges[0], TwistAbout(axes[0], turn), near.coordinates[0]);
      break;
    case JointKind::kSlider:
      first = ranges[0].Clamp(
          Dot(local.position - position, Rotate(rotation, axes[0])));
      break;
    case JointKind::kTwoAxis:
      // Only the first hinge moves the second's axis.
      first =
          Within(ranges[0], AngleAbout(axes[0], axes[1], Rotate(turn, axes[1])),
                 near.coordinates[0]);
      turn = AxisAngle(axes[0], -first) * turn;
      second =
          Within(ranges[1], TwistAbout(axes[1], turn), near.coordinates[1]);
      break;
    case JointKind::kFixed:
      break;
  }
  return value;
}

Transform JointFreedom::Place(const JointValue& value, Transform local) const {
  if (kind == JointKind::kBall) {
    local.rotation = rotation * value.turn;
    return local;
  }
  local.position = position;
  local.rotation = rotation;
  if (kind == JointKind::kSlider) {
    local.position += Rotate(rotation, axes[0]) * value.coordinates[0];
    return local;
  }
  for (int i = 0; i < axis_count(); ++i) {
    if (value.coordinates[i] == 0) continue;
    local.rotation = local.rotation * AxisAngle(axes[i], value.coordinates[i]);
  }
  return local;
}

JointValue JointFreedom::Clamp(JointValue value) const {
  if (kind != JointKind::kBall) {
    for (int i = 0; i < axis_count(); ++i) {
      value.coordinates[i] =
          ranges[i].Clamp(Gap(*this, i, 0, value.coordinates[i]));
    }
    return value;
  }
  value.turn = Normalized(value.turn);
  if (is_free()) return value;
  const SwingAndTwist parts(axes[0], value.turn);
  const float twist = Within(ranges[0], parts.twist, 0);
  if (twist != parts.twist || parts.swing > swing) {
    value.turn = AxisAngle(parts.swing_axis, std::min(parts.swing, swing)) *
                 AxisAngle(axes[0], twist);
  }
  return value;
}

void JointFreedom::ListAxes(const JointValue& value,
                            std::span<JointAxis> out) const {
  if (kind != JointKind::kBall) {
    for (int i = 0; i < axis_count(); ++i) {
      const Quat carrier =
          i == 0 ? rotation
                 : rotation * AxisAngle(axes[0], value.coordinates[0]);
      out[i] = {Rotate(carrier, axes[i]), ranges[i].min - value.coordinates[i],
                ranges[i].max - value.coordinates[i]};
    }
    return;
  }
  const SwingAndTwist parts(axes[0], value.turn);
  const float twist = Within(ranges[0], parts.twist, 0);
  const float cone = swing < kPi ? swing : JointRange::kFar;
  const Vec3 bone = Rotate(value.turn, axes[0]);
  // Going round the cone leaves the twist alone only about an axis that is
  // square to the bone's direction half-way through its swing.
  const Vec3 square_to =
      ranges[0].unbounded()
          ? bone
          : Rotate(AxisAngle(parts.swing_axis, parts.swing / 2), axes[0]);
  out[0] = {Rotate(rotation, bone), ranges[0].min - twist,
            ranges[0].max - twist};
  out[1] = {Rotate(rotation, parts.swing_axis), -cone - parts.swing,
            std::max(cone - parts.swing, 0.0F)};
  out[2] = {Rotate(rotation, Cross(square_to, parts.swing_axis)), -cone, cone};
}

JointValue JointFreedom::Move(JointValue value,
                              std::span<const JointAxis> along,
                              std::span<const float> amounts) const {
  if (kind == JointKind::kBall) {
    Vec3 spin;
    for (int i = 0; i < 3; ++i) spin += along[i].direction * amounts[i];
    value.turn =
        AxisAngle(Rotate(Conjugate(rotation), Normalized(spin)), Length(spin)) *
        value.turn;
  } else {
    for (int i = 0; i < axis_count(); ++i) value.coordinates[i] += amounts[i];
  }
  return Clamp(value);
}

Vec3 JointFreedom::Difference(const JointValue& from, const JointValue& to,
                              std::span<const JointAxis> along) const {
  const Vec3 spin =
      Rotate(rotation, TurnVector(to.turn * Conjugate(from.turn)));
  Vec3 amounts;
  for (int i = 0; i < axis_count(); ++i) {
    amounts[i] = kind == JointKind::kBall
                     ? Dot(spin, along[i].direction)
                     : Gap(*this, i, from.coordinates[i], to.coordinates[i]);
  }
  return amounts;
}

float JointFreedom::Separation(const JointValue& a, const JointValue& b) const {
  if (kind == JointKind::kBall) return AngleBetween(a.turn, b.turn);
  return std::hypot(Gap(*this, 0, a.coordinates[0], b.coordinates[0]),
                    Gap(*this, 1, a.coordinates[1], b.coordinates[1]));
}

JointValue JointFreedom::Blend(const JointValue& a, const JointValue& b,
                               float t) const {
  if (kind == JointKind::kBall) return Clamp({Slerp(a.turn, b.turn, t)});
  JointValue value = a;
  for (int i = 0; i < axis_count(); ++i) {
    value.coordinates[i] +=
        t * Gap(*this, i, a.coordinates[i], b.coordinates[i]);
  }
  return Clamp(value);
}

JointValue JointFreedom::Carry(JointValue value, const JointValue& from,
                               const JointValue& to) const {
  if (from.turn != to.turn) {
    value.turn = value.turn * Conjugate(from.turn) * to.turn;
  }
  for (int i = 0; i < 2; ++i) {
    value.coordinates[i] +=
        Gap(*this, i, from.coordinates[i], to.coordinates[i]);
  }
  return Clamp(value);
}

}  // namespace kinema
