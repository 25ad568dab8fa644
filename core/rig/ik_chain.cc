#include "core/rig/ik_chain.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

namespace kinema {
namespace {

using quad::Quad;

quad::Matrix BasisOf(const Affine& a) {
  return {quad::Load(a.x), quad::Load(a.y), quad::Load(a.z)};
}

}  // namespace

IkChain::IkChain(std::span<const IkLink> links,
                 std::span<const IkTarget> targets,
                 std::span<JointValue> values, Arena& arena)
    : links_(links),
      targets_(targets),
      values_(values),
      placed_(arena.Allocate<Placed>(links.size() + 1)),
      hinges_(arena.Allocate<HingeParts>(links.size())),
      turns_(arena.Allocate<quad::CosinesAndSines>((links.size() + 3) / 4)),
      tips_(arena.Allocate<Quad>(targets.size())),
      misses_(arena.Allocate<IkMiss>(targets.size())),
      scales_(arena.Allocate<RowScales>(targets.size())),
      first_axes_(arena.Allocate<int>(links.size() + 1)) {
  first_axes_[0] = 0;
  for (size_t i = 0; i < links.size(); ++i) {
    first_axes_[i + 1] = first_axes_[i] + links[i].freedom.axis_count();
    const Vec3 excess = links[i].local.scale - Vec3::All(1);
    scaled_ |= SquaredLength(excess) > 1e-10F;
    if (links[i].freedom.kind == JointKind::kHinge) PrepareHinge(i);
  }

  placed_[0] = {BasisOf({}), Quad{}, Quad{}};
  Place(0);
  MeasureReach();

  float heaviest = 1e-30F;
  for (const IkTarget& target : targets) {
    heaviest =
        std::max({heaviest, target.position_weight, target.rotation_weight});
  }
  size_t parts = 0;
  for (size_t i = 0; i < targets.size(); ++i) {
    scales_[i] = {std::sqrt(targets[i].position_weight / heaviest) / unit_,
                  std::sqrt(targets[i].rotation_weight / heaviest)};
    parts +=
        (scales_[i].position > 0 ? 1 : 0) + (scales_[i].rotation > 0 ? 1 : 0);
  }
  const size_t columns = first_axes_.back();
  local_axes_ = arena.Allocate<JointAxis>(columns);
  axes_ = arena.Allocate<JointAxis>(columns);
  gears_ = arena.Allocate<float>(columns);
  error_ = arena.Allocate<Quad>(parts);
  jacobian_ = arena.Allocate<Quad>(parts * columns);
  MeasureMisses();
}

void IkChain::PrepareHinge(size_t link) {
  const JointFreedom& freedom = links_[link].freedom;
  const quad::Matrix rest = quad::MatrixOf(freedom.rotation);
  HingeParts& parts = hinges_[link];
  parts.axis = quad::Times(rest, quad::Load(freedom.axes[0]));
  parts.position = quad::Load(freedom.position);
  for (int k = 0; k < 3; ++k) {
    const Quad column = rest[k] * links_[link].local.scale[k];
    parts.fixed[k] = parts.axis * quad::Sum(parts.axis * column);
    parts.cosine[k] = column - parts.fixed[k];
    parts.sine[k] = quad::Cross(parts.axis, column);
  }
}

void IkChain::MeasureReach() {
  for (const IkTarget& target : targets_) {
    float length = 0;
    Vec3 end = Tip(target);
    for (int link = target.effector; link >= 0; link = links_[link].parent) {
      length += Distance(end, frame(link).origin);
      end = frame(link).origin;
    }
    reach_ = std::max(reach_, length);
  }
  unit_ = reach_ > 1e-9F ? reach_ / 2 : 1;
}

void IkChain::Place(int first_link) {
  const size_t count = links_.size();
  for (size_t i = first_link / 4 * 4; i < count; i += 4) {
    const auto angle = [&](size_t k) {
      return values_[std::min(i + k, count - 1)].coordinates[0];
    };
    turns_[i / 4] =
        quad::CosineAndSine(Quad{angle(0), angle(1), angle(2), angle(3)});
  }
  for (size_t i = first_link; i < count; ++i) {
    const IkLink& link = links_[i];
    if (link.freedom.kind != JointKind::kHinge) {
      const Affine own = frame(link.parent) *
                         ToAffine(link.freedom.Place(values_[i], link.local));
      placed_[i + 1] = {BasisOf(own), quad::Load(own.origin), Quad{}};
      continue;
    }
    const float cosine = turns_[i / 4].cosines[i % 4],
                sine = turns_[i / 4].sines[i % 4];
    const HingeParts& parts = hinges_[i];
    const Placed& parent = placed_[link.parent + 1];
    const quad::Matrix basis = parent.basis;
    const auto column = [&](size_t k) {
      return quad::Times(basis, parts.fixed[k] + parts.cosine[k] * cosine +
                                    parts.sine[k] * sine);
    };
    placed_[i + 1] = {{column(0), column(1), column(2)},
                      parent.origin + quad::Times(basis, parts.position),
                      quad::Times(basis, parts.axis)};
  }
}

Quat IkChain::Orientation(int link) const {
  const Affine placed = frame(link);
  return scaled_ ? Decompose(placed).rotation
                 : RotationFromAxes(placed.x, placed.y, placed.z);
}

// Short of half a turn, it comes straight from the two bases.
Quad IkChain::TurnTo(const IkTarget& target) const {
  const quad::Matrix& from = placed_[target.effector + 1].basis;
  const quad::Matrix to = quad::MatrixOf(target.rotation);
  const float trace =
      quad::Sum(from[0] * to[0] + from[1] * to[1] + from[2] * to[2]);
  if (scaled_ || !(trace > -0.6F)) {
    return quad::Load(
        TurnVector(target.rotation * Conjugate(Orientation(target.effector))));
  }
  // For half the angle: its cosine, and by Euler's series itself over its sine.
  const float cosine = std::sqrt(trace + 1) / 2;
  const float u = 1 - cosine, u2 = u * u, u4 = u2 * u2;
  const float ratio = (1 + u * (1.0F / 3)) +
                      u2 * (2.0F / 15 + u * (2.0F / 35)) +
                      u4 * ((8.0F / 315 + u * (8.0F / 693)) +
                            u2 * (16.0F / 3003 + u * (16.0F / 6435)) +
                            u4 * (128.0F / 109395 + u * (128.0F / 230945)));
  return (quad::Cross(from[0], to[0]) + quad::Cross(from[1], to[1]) +
          quad::Cross(from[2], to[2])) *
         (ratio * (0.5F / cosine));
}

void IkChain::MeasureMisses() {
  // Leaves room for the rounding of whoever places the joints again.
  constexpr float kMargin = 0.97F;
  const auto within = [](Quad miss, float tolerance) {
    return std::sqrt(quad::Sum(miss * miss)) <= kMargin * tolerance;
  };
  bool met = true;
  double sum = 0;
  Quad* part = error_.data();
  for (size_t i = 0; i < targets_.size(); ++i) {
    const IkTarget& target = targets_[i];
    const auto [position_scale, rotation_scale] = scales_[i];
    Quad offset = {}, turn = {};
    if (position_scale > 0) {
      const Placed& effector = placed_[target.effector + 1];
      const Quad tip = tips_[i] =
          effector.origin +
          quad::Times(effector.basis, quad::Load(target.effector_point));
      offset = quad::Load(target.position) - tip;
      *part++ = offset * position_scale;
      met &= within(offset, target.tolerance);
      // In floats, a far target would hide every gain.
#pragma GCC unroll 3
      for (int k = 0; k < 3; ++k) {
        const double gap =
            (double{target.position[k]} - tip[k]) * position_scale;
        sum += gap * gap;
      }
    }
    if (rotation_scale > 0) {
      turn = TurnTo(target);
      const Quad weighted = *part++ = turn * rotation_scale;
      met &= within(turn, target.angle_tolerance);
      sum += quad::Sum(weighted * weighted);
    }
    misses_[i] = {quad::Store(offset), quad::Store(turn)};
  }
  met_ = met;
  distance_ = std::sqrt(sum);
}

void IkChain::SetValues(std::span<const JointValue> values) {
  std::ranges::copy(values, values_.begin());
  Place(0);
  MeasureMisses();
}

void IkChain::SetValue(int link, const JointValue& value) {
  values_[link] = value;
  Place(link);
  MeasureMisses();
}

void IkChain::Move(std::span<const float> step) {
  for (size_t i = 0; i < links_.size(); ++i) {
    const JointFreedom& freedom = links_[i].freedom;
    const int first = first_axes_[i];
    if (freedom.kind == JointKind::kHinge && !freedom.ranges[0].unbounded()) {
      float& angle = values_[i].coordinates[0];
      angle = freedom.ranges[0].Clamp(angle + step[first]);
      continue;
    }
    std::array<float, 3> amounts = {};
    for (int k = 0; k < freedom.axis_count(); ++k) {
      amounts[k] = step[first + k] * gears_[first + k];
    }
    values_[i] = freedom.Move(values_[i], local_axes_.subspan(first), amounts);
  }
  Place(0);
  MeasureMisses();
}

void IkChain::TurnBall(int link, Vec3 axis, float angle) {
  const JointFreedom& freedom = links_[link].freedom;
  const Affine parent = frame(links_[link].parent);
  const Vec3 own = Rotate(Conjugate(freedom.rotation),
                          Normalized(parent.TransposedVector(axis)));
  if (parent.Determinant() < 0) angle = -angle;
  SetValue(link, freedom.Clamp({AxisAngle(own, angle) * values_[link].turn}));
}

void IkChain::MoveAlong(int link, int axis, float amount) {
  const JointFreedom& freedom = links_[link].freedom;
  std::array<JointAxis, 3> along;
  freedom.ListAxes(values_[link], along);
  std::array<float, 3> amounts = {};
  float gear = 1;
  ToChainSpace(link, along[axis], gear);
  amounts[axis] = amount * gear;
  SetValue(link, freedom.Move(values_[link], along, amounts));
}

JointAxis IkChain::ToChainSpace(int link, JointAxis axis, float& gear) const {
  const Affine parent = frame(links_[link].parent);
  axis.direction = parent.Vector(axis.direction);
  gear = 1;
  if (links_[link].freedom.kind == JointKind::kSlider) {
    gear = unit_ / std::max(Length(axis.direction), 1e-9F);
    return {Normalized(axis.direction), axis.low / gear, axis.high / gear};
  }
  if (scaled_) {
    axis.direction =
        Normalized(axis.direction) * std::copysign(1.0F, parent.Determinant());
  }
  return axis;
}

JointAxis IkChain::AxisOf(int link, int axis) const {
  std::array<JointAxis, 3> along;
  links_[link].freedom.ListAxes(values_[link], along);
  float gear = 1;
  return ToChainSpace(link, along[axis], gear);
}

bool IkChain::Matters(int link) const {
  for (size_t i = 0; i < targets_.size(); ++i) {
    const IkTarget& target = targets_[i];
    if (!links_[link].Serves(i)) continue;
    if (target.rotation_weight > 0) return true;
    if (target.position_weight > 0 &&
        (link != target.effector || target.effector_point != Vec3{} ||
         links_[link].freedom.kind == JointKind::kSlider)) {
      return true;
    }
  }
  return false;
}

void IkChain::Linearize() {
  Quad* out = jacobian_.data();
  for (int i = 0; i < std::ssize(links_); ++i) {
    const IkLink& link = links_[i];
    const Placed& placed = placed_[i + 1];
    const bool slides = link.freedom.kind == JointKind::kSlider;
    const auto add_column = [&](Quad direction) {
      for (size_t t = 0; t < targets_.size(); ++t) {
        const Quad axis = link.Serves(t) ? direction : Quad{};
        const auto [position_scale, rotation_scale] = scales_[t];
        if (position_scale > 0) {
          *out++ = (slides ? axis * unit_
                           : quad::Cross(axis, tips_[t] - placed.origin)) *
                   position_scale;
        }
        if (rotation_scale > 0)
          *out++ = slides ? Quad{} : axis * rotation_scale;
      }
    };
    const int first = first_axes_[i];
    if (link.freedom.kind == JointKind::kHinge && !scaled_) {
      const JointRange range = link.freedom.ranges[0];
      const float angle = values_[i].coordinates[0];
      axes_[first] = {quad::Store(placed.axis), range.min - angle,
                      range.max - angle};
      gears_[first] = 1;
      add_column(placed.axis);
      continue;
    }
    link.freedom.ListAxes(values_[i], local_axes_.subspan(first));
    for (int k = first; k < first_axes_[i + 1]; ++k) {
      axes_[k] = ToChainSpace(i, local_axes_[k], gears_[k]);
      add_column(quad::Load(axes_[k].direction));
    }
  }
}

void IkChain::StepToward(std::span<const JointValue> values,
                         std::span<float> step) const {
  for (size_t i = 0; i < links_.size(); ++i) {
    const int first = first_axes_[i];
    const Vec3 amounts = links_[i].freedom.Difference(
        values_[i], values[i], local_axes_.subspan(first));
    for (int k = first; k < first_axes_[i + 1]; ++k) {
      step[k] = amounts[k - first] / gears_[k];
    }
  }
}

}  // namespace kinema
