#include "core/rig/ik_chain.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

namespace kinema {
namespace {

float* Put(Vec3 v, float* out) {
  out[0] = v.x;
  out[1] = v.y;
  out[2] = v.z;
  return out + 3;
}

}  // namespace

IkChain::IkChain(std::span<const IkLink> links,
                 std::span<const IkTarget> targets,
                 std::span<JointValue> values, Arena& arena)
    : links_(links),
      targets_(targets),
      values_(values),
      frames_(arena.Allocate<Affine>(links.size() + 1)),
      hinges_(arena.Allocate<HingeParts>(links.size())),
      tips_(arena.Allocate<Vec3>(targets.size())),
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
  frames_[0] = {};
  Place(0);
  MeasureReach();

  float heaviest = 1e-30F;
  for (const IkTarget& target : targets) {
    heaviest =
        std::max({heaviest, target.position_weight, target.rotation_weight});
  }
  size_t rows = 0;
  for (size_t i = 0; i < targets.size(); ++i) {
    scales_[i] = {std::sqrt(targets[i].position_weight / heaviest) / unit_,
                  std::sqrt(targets[i].rotation_weight / heaviest)};
    rows +=
        (scales_[i].position > 0 ? 3 : 0) + (scales_[i].rotation > 0 ? 3 : 0);
  }
  const size_t columns = first_axes_.back();
  local_axes_ = arena.Allocate<JointAxis>(columns);
  axes_ = arena.Allocate<JointAxis>(columns);
  gears_ = arena.Allocate<float>(columns);
  error_ = arena.Allocate<float>(rows);
  jacobian_ = arena.Allocate<float>(rows * columns);
  MeasureMisses();
}

void IkChain::PrepareHinge(size_t link) {
  const JointFreedom& freedom = links_[link].freedom;
  const Affine rest =
      ToAffine({{}, freedom.rotation, links_[link].local.scale});
  const std::array columns = {rest.x, rest.y, rest.z};
  HingeParts& parts = hinges_[link];
  parts.axis = Rotate(freedom.rotation, freedom.axes[0]);
  for (size_t k = 0; k < 3; ++k) {
    parts.fixed[k] = parts.axis * Dot(parts.axis, columns[k]);
    parts.cosine[k] = columns[k] - parts.fixed[k];
    parts.sine[k] = Cross(parts.axis, columns[k]);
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
  for (size_t i = first_link; i < links_.size(); ++i) {
    const IkLink& link = links_[i];
    const Affine& parent = frame(link.parent);
    if (link.freedom.kind != JointKind::kHinge) {
      frames_[i + 1] =
          parent * ToAffine(link.freedom.Place(values_[i], link.local));
      continue;
    }
    const HingeParts& parts = hinges_[i];
    const float angle = values_[i].coordinates[0];
    const float cosine = std::cos(angle), sine = std::sin(angle);
    const auto column = [&](size_t k) {
      return parent.Vector(parts.fixed[k] + parts.cosine[k] * cosine +
                           parts.sine[k] * sine);
    };
    frames_[i + 1] = {column(0), column(1), column(2),
                      parent.Point(link.freedom.position)};
  }
}

Quat IkChain::Orientation(int link) const {
  const Affine& placed = frame(link);
  return scaled_ ? Decompose(placed).rotation
                 : RotationFromAxes(placed.x, placed.y, placed.z);
}

void IkChain::MeasureMisses() {
  // Leaves room for the rounding of whoever places the joints again.
  constexpr float kMargin = 0.97F;
  met_ = true;
  double sum = 0;
  float* row = error_.data();
  for (size_t i = 0; i < targets_.size(); ++i) {
    const IkTarget& target = targets_[i];
    const auto [position_scale, rotation_scale] = scales_[i];
    IkMiss& miss = misses_[i] = {};
    if (position_scale > 0) {
      const Vec3 tip = tips_[i] = Tip(target);
      miss.offset = target.position - tip;
      row = Put(miss.offset * position_scale, row);
      met_ &= Length(miss.offset) <= kMargin * target.tolerance;
      // In floats, a far target would hide every gain.
      for (int k = 0; k < 3; ++k) {
        const double gap =
            (double{target.position[k]} - tip[k]) * position_scale;
        sum += gap * gap;
      }
    }
    if (rotation_scale > 0) {
      miss.turn =
          TurnVector(target.rotation * Conjugate(Orientation(target.effector)));
      row = Put(miss.turn * rotation_scale, row);
      met_ &= Length(miss.turn) <= kMargin * target.angle_tolerance;
      sum += SquaredLength(miss.turn * rotation_scale);
    }
  }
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
  const Affine& parent = frame(links_[link].parent);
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
  const Affine& parent = frame(links_[link].parent);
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
  float* out = jacobian_.data();
  for (int i = 0; i < std::ssize(links_); ++i) {
    const IkLink& link = links_[i];
    const bool slides = link.freedom.kind == JointKind::kSlider;
    const int first = first_axes_[i];
    if (link.freedom.kind == JointKind::kHinge && !scaled_) {
      const JointRange range = link.freedom.ranges[0];
      const float angle = values_[i].coordinates[0];
      axes_[first] = {frame(link.parent).Vector(hinges_[i].axis),
                      range.min - angle, range.max - angle};
      gears_[first] = 1;
    } else {
      link.freedom.ListAxes(values_[i], local_axes_.subspan(first));
      for (int k = first; k < first_axes_[i + 1]; ++k) {
        axes_[k] = ToChainSpace(i, local_axes_[k], gears_[k]);
      }
    }
    for (int k = first; k < first_axes_[i + 1]; ++k) {
      for (size_t t = 0; t < targets_.size(); ++t) {
        const Vec3 axis = link.Serves(t) ? axes_[k].direction : Vec3{};
        const auto [position_scale, rotation_scale] = scales_[t];
        if (position_scale > 0) {
          const Vec3 velocity =
              slides ? axis * unit_ : Cross(axis, tips_[t] - frame(i).origin);
          out = Put(velocity * position_scale, out);
        }
        if (rotation_scale > 0) {
          out = Put(slides ? Vec3{} : axis * rotation_scale, out);
        }
      }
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
