#include "core/animation/joint_kinds.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <string_view>

#include "core/base/names.h"
#include "core/base/status.h"

namespace kinema {
namespace {

enum class Role : uint8_t { kCoordinate, kMin, kMax, kSwing };

struct Row {
  std::string_view name;
  JointKind kind = JointKind::kBall;
  Role role = Role::kCoordinate;
  int axis = 0;
};

constexpr auto kRows = std::to_array<Row>({
    {"hinge.degrees", JointKind::kHinge, Role::kCoordinate},
    {"hinge.min_degrees", JointKind::kHinge, Role::kMin},
    {"hinge.max_degrees", JointKind::kHinge, Role::kMax},
    {"slider.distance", JointKind::kSlider, Role::kCoordinate},
    {"slider.min_distance", JointKind::kSlider, Role::kMin},
    {"slider.max_distance", JointKind::kSlider, Role::kMax},
    {"two_axis.first.degrees", JointKind::kTwoAxis, Role::kCoordinate},
    {"two_axis.first.min_degrees", JointKind::kTwoAxis, Role::kMin},
    {"two_axis.first.max_degrees", JointKind::kTwoAxis, Role::kMax},
    {"two_axis.second.degrees", JointKind::kTwoAxis, Role::kCoordinate, 1},
    {"two_axis.second.min_degrees", JointKind::kTwoAxis, Role::kMin, 1},
    {"two_axis.second.max_degrees", JointKind::kTwoAxis, Role::kMax, 1},
    {"ball.swing_degrees", JointKind::kBall, Role::kSwing},
    {"ball.min_twist_degrees", JointKind::kBall, Role::kMin},
    {"ball.max_twist_degrees", JointKind::kBall, Role::kMax},
});

float& LimitOf(const Row& row, JointFreedom& freedom) {
  if (row.role == Role::kSwing) return freedom.swing;
  JointRange& range = freedom.ranges[row.axis];
  return row.role == Role::kMin ? range.min : range.max;
}

float InitialValue(const Row& row, JointFreedom freedom) {
  if (row.role == Role::kCoordinate) return 0;
  const float limit = LimitOf(row, freedom);
  if (std::abs(limit) >= JointRange::kFar) {
    return static_cast<float>(std::copysign(kLargestNumber, limit));
  }
  return row.kind == JointKind::kSlider ? limit : Degrees(limit);
}

std::optional<float> WrittenValue(const PropertyValues& values, const Row& row,
                                  Slot<float> slot, int joint) {
  const std::span<const uint8_t> written = values.Written(slot);
  if (written.empty() || written[joint] == 0) return std::nullopt;
  const float value = values.Get(slot, joint);
  return row.kind == JointKind::kSlider ? value : Radians(value);
}

}  // namespace

JointKinds::JointKinds(std::vector<std::optional<JointFreedom>> declared,
                       PropertyTable& properties)
    : declared_(std::move(declared)) {
  for (int joint = 0; joint < std::ssize(declared_); ++joint) {
    if (declared_[joint]) declared_joints_.push_back(joint);
  }
  for (int index = 0; index < std::ssize(kRows); ++index) {
    const Row& row = kRows[index];
    std::vector<float> initial;
    for (const int joint : declared_joints_) {
      if (declared_[joint]->kind != row.kind) continue;
      initial.resize(declared_.size());
      initial[joint] = InitialValue(row, *declared_[joint]);
    }
    if (initial.empty()) continue;
    const Range range = row.role == Role::kSwing ? Range{0, 180} : Range{};
    controls_[static_cast<int>(row.kind)].push_back(
        {index, properties.AddToEach<float>(
                    Owner::kJoint, std::string(row.name), initial, range)});
  }
}

JointFreedom JointKinds::FreedomOf(const PropertyValues& values,
                                   int joint) const {
  JointFreedom freedom = *declared_[joint];
  for (const auto [index, slot] : controls_[static_cast<int>(freedom.kind)]) {
    const Row& row = kRows[index];
    if (row.role == Role::kCoordinate) continue;
    if (const auto value = WrittenValue(values, row, slot, joint)) {
      LimitOf(row, freedom) = *value;
    }
  }
  for (JointRange& range : freedom.ranges) {
    range.min = std::min(range.min, range.max);
  }
  return freedom;
}

bool JointKinds::Overrule(const PropertyValues& values, int joint,
                          JointValue& value) const {
  bool any = false;
  for (const auto [index, slot] :
       controls_[static_cast<int>(declared_[joint]->kind)]) {
    const Row& row = kRows[index];
    if (row.role != Role::kCoordinate) continue;
    if (const auto written = WrittenValue(values, row, slot, joint)) {
      value.coordinates[row.axis] = *written;
      any = true;
    }
  }
  return any;
}

absl::Status JointKinds::CheckKind(const Node& node, Control control,
                                   int joint) const {
  const Row& row = kRows[control.row];
  if (declared_[joint] && declared_[joint]->kind == row.kind) {
    return absl::OkStatus();
  }
  return Invalid("the joint {} has no {}, since it is not declared a {}",
                 Quoted((*node.joints)[joint]), Quoted(row.name),
                 row.name.substr(0, row.name.find('.')));
}

absl::Status JointKinds::CheckTracks(const Node& node) const {
  for (size_t i = 0; i < node.tracks.size(); ++i) {
    const PropertyPart target = node.tracks[i].target;
    for (const std::vector<Control>& of_kind : controls_) {
      for (const Control control : of_kind) {
        if (control.slot.property != target.property) continue;
        KINEMA_RETURN_IF_ERROR(
            InField(fmt::format("tracks[{}].property", i),
                    CheckKind(node, control, target.member)));
      }
    }
  }
  return absl::OkStatus();
}

absl::Status JointKinds::CheckWritten(const Node& node,
                                      const PropertyValues& values) const {
  for (const std::vector<Control>& of_kind : controls_) {
    for (const Control control : of_kind) {
      const std::span<const uint8_t> written = values.Written(control.slot);
      for (int joint = 0; joint < std::ssize(written); ++joint) {
        if (written[joint] == 0) continue;
        KINEMA_RETURN_IF_ERROR(CheckKind(node, control, joint));
      }
    }
  }
  return absl::OkStatus();
}

absl::Status JointCoordinates::CheckReferences(const Model& model,
                                               int node) const {
  return kinds_->CheckTracks(model.node(node));
}

absl::Status JointCoordinates::Apply(const Puppet& puppet) const {
  const Posing& posing = puppet.posing;
  const PropertyValues& values = posing.values();
  KINEMA_RETURN_IF_ERROR(
      kinds_->CheckWritten(posing.model.node(posing.node), values));
  for (const int joint : kinds_->declared_joints()) {
    JointValue value;
    if (!kinds_->Overrule(values, joint, value)) continue;
    const JointFreedom freedom = kinds_->FreedomOf(values, joint);
    const Transform local = puppet.pose.Get(joint);
    // The other axis of two stays as the clips have it.
    value = freedom.Measure(local);
    kinds_->Overrule(values, joint, value);
    puppet.pose.Set(joint, freedom.Place(freedom.Clamp(value), local));
  }
  return absl::OkStatus();
}

absl::Status JointLimits::Apply(const Puppet& puppet) const {
  const PropertyValues& values = puppet.posing.values();
  for (const int joint : kinds_->declared_joints()) {
    const JointFreedom freedom = kinds_->FreedomOf(values, joint);
    if (freedom.is_free()) continue;
    JointValue near;
    kinds_->Overrule(values, joint, near);
    const Transform local = puppet.pose.Get(joint);
    puppet.pose.Set(joint, freedom.Place(freedom.Measure(local, near), local));
  }
  return absl::OkStatus();
}

}  // namespace kinema
