#include "server/scene/constraint_compiler.h"

#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "core/animation/constraints.h"
#include "core/animation/squash_and_stretch.h"
#include "server/scene/property_reader.h"
#include "server/scene/values.h"

namespace kinema::scene {
namespace {

// Each rule on a joint places the whole skeleton again.
constexpr int kMostConstraints = 1024;
constexpr uint64_t kBytesPerConstraint = 1024;

// Reads the message of a node at `path`.
class RuleReader {
 public:
  RuleReader(const std::string& path, Node& node, ValueReader& read)
      : path_(path), add_(path, node.properties, read), read_(read) {}

  LookAt Read(const v1::LookAt& source, bool on_joint) {
    LookAt rule = {
        .point = add_.Vector("point", source.point()),
        .axis = Direction("axis", source.has_axis(), source.axis(), 2)};
    if (source.has_up() || !on_joint) {
      rule.up = Direction("up", source.has_up(), source.up(), 1);
    }
    return rule;
  }

  CopyPlacement Read(const v1::Copy& source) {
    if (source.target().empty()) Fail("target", "is needed");
    const bool chosen =
        source.position() || source.rotation() || source.scale();
    const bool position = source.position() || !chosen;
    if (source.has_offset() && !position) Fail("offset", "needs `position`");
    return {position, source.rotation() || !chosen, source.scale(),
            source.local(), add_.Vector("offset", source.offset())};
  }

  Limit Read(const v1::Limit& source) {
    Limit rule;
    if (source.has_min_position()) {
      rule.min_position = add_.Vector("min_position", source.min_position());
    }
    if (source.has_max_position()) {
      rule.max_position = add_.Vector("max_position", source.max_position());
    }
    if (source.has_min_degrees()) {
      rule.min_degrees = add_.Vector("min_degrees", source.min_degrees());
    }
    if (source.has_max_degrees()) {
      rule.max_degrees = add_.Vector("max_degrees", source.max_degrees());
    }
    if (source.min_distance() != 0 || source.has_max_distance()) {
      rule.min_distance =
          add_.Number("min_distance", source.min_distance(), kNonNegative);
    } else if (!source.target().empty()) {
      Fail("target", "needs `min_distance` or `max_distance`");
    }
    if (source.has_max_distance()) {
      rule.max_distance =
          add_.Number("max_distance", source.max_distance(), kNonNegative);
      if (source.max_distance() < source.min_distance()) {
        Fail("max_distance", "is less than `min_distance`");
      }
    }
    if (rule.min_position && rule.max_position) {
      CheckOrder("max_position", source.min_position(), source.max_position());
    }
    if (rule.min_degrees && rule.max_degrees) {
      CheckOrder("max_degrees", source.min_degrees(), source.max_degrees());
    }
    if (source.ByteSizeLong() == 0) Fail("", "needs a bound");
    return rule;
  }

  SquashAndStretch Read(const v1::SquashAndStretch& source) {
    constexpr Range kFactor = {.min = 1e-3, .max = 1e3};
    SquashAndStretch rule;
    rule.stretch =
        add_.Number("stretch", source.has_stretch() ? source.stretch() : 0.05,
                    kNonNegative);
    rule.squash = add_.Number(
        "squash", source.has_squash() ? source.squash() : 0.05, kNonNegative);
    rule.recovery = add_.Number(
        "recovery", source.has_recovery() ? source.recovery() : 0.15,
        kPositive);
    rule.limit = add_.Number("limit", source.has_limit() ? source.limit() : 2,
                             {.min = 1, .max = kFactor.max});
    rule.factor = add_.Number(
        "factor", source.has_factor() ? source.factor() : 1, kFactor);
    rule.axis = Direction("axis", source.has_axis(), source.axis(), 1);
    rule.pivot = add_.Vector("pivot", source.pivot());
    return rule;
  }

 private:
  void Fail(std::string_view field, std::string_view cause) {
    read_.Fail(JoinPath(path_, field), Invalid("{}", cause));
  }

  Slot<Vec3> Direction(std::string_view field, bool given, v1::Vec3 value,
                       int default_axis) {
    if (!given) default_axis == 1 ? value.set_y(1) : value.set_z(1);
    const Slot<Vec3> slot = add_.Vector(field, value);
    if (Normalized(ValueReader().Vector("", value), {}) == Vec3()) {
      Fail(field, "needs a direction");
    }
    return slot;
  }

  void CheckOrder(std::string_view field, const v1::Vec3& least,
                  const v1::Vec3& most) {
    if (most.x() < least.x() || most.y() < least.y() || most.z() < least.z()) {
      Fail(field, "is less than the least on one of its axes");
    }
  }

  std::string path_;
  PropertyReader add_;
  ValueReader& read_;
};

absl::Status CompileConstraint(const v1::Constraint& source,
                               const std::string& path, Node& node) {
  ValueReader read;
  const bool on_joint = !source.joint().empty();
  Constraint constraint = {
      .weight = PropertyReader(path, node.properties, read)
                    .Number("weight", source.has_weight() ? source.weight() : 1,
                            kZeroToOne)};
  const auto reader_of = [&](const char* kind, const std::string& target) {
    const std::string field = JoinPath(path, kind);
    if (!target.empty()) {
      constraint.target = node.Refer(
          on_joint ? Reference::Use::kPosing : Reference::Use::kPlacing,
          field + ".target", target);
    }
    return RuleReader(field, node, read);
  };
  if (source.has_look_at()) {
    constraint.rule = reader_of("look_at", source.look_at().target())
                          .Read(source.look_at(), on_joint);
  } else if (source.has_copy()) {
    constraint.rule =
        reader_of("copy", source.copy().target()).Read(source.copy());
  } else if (source.has_limit()) {
    constraint.rule =
        reader_of("limit", source.limit().target()).Read(source.limit());
  } else {
    read.Fail(path, Invalid("needs one of look_at, copy and limit"));
  }
  KINEMA_RETURN_IF_ERROR(read.status());

  if (!on_joint) {
    node.components.push_back(std::make_shared<NodeConstraint>(constraint));
    return absl::OkStatus();
  }
  KINEMA_ASSIGN_OR_RETURN(
      const Member joint,
      InField(path + ".joint", node.FindJoint(source.joint())));
  node.components.push_back(
      std::make_shared<JointConstraint>(constraint, joint.index));
  node.poses_joints_when_placed = true;
  return absl::OkStatus();
}

}  // namespace

absl::Status CompileConstraints(const v1::Node& source, CompileContext& context,
                                Node& node) {
  if (source.constraints_size() > kMostConstraints) {
    return InField("constraints",
                   TooLarge("a node's limit is {}", kMostConstraints));
  }
  KINEMA_RETURN_IF_ERROR(InField(
      "constraints", context.Reserve(source.constraints_size(),
                                     kBytesPerConstraint, "constraints")));
  for (int i = 0; i < source.constraints_size(); ++i) {
    KINEMA_RETURN_IF_ERROR(CompileConstraint(source.constraints(i),
                                             Indexed("constraints", i), node));
  }
  return absl::OkStatus();
}

absl::Status CompileSquashAndStretch(const v1::Node& source,
                                     CompileContext& /*context*/, Node& node) {
  if (!source.has_squash_and_stretch()) return absl::OkStatus();
  ValueReader read;
  node.components.push_back(std::make_shared<SquashAndStretch>(
      RuleReader("squash_and_stretch", node, read)
          .Read(source.squash_and_stretch())));
  return read.status();
}

}  // namespace kinema::scene
