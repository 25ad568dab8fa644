#include "core/world/node.h"

#include <algorithm>
#include <utility>

#include "absl/strings/cord.h"
#include "absl/strings/numbers.h"
#include "core/base/status.h"
#include "core/world/system.h"

namespace kinema {
namespace {

constexpr const char* kNodePayload = "kinema/node";

}  // namespace

Shape NodeShape::At(const PropertyValues& values) const {
  return {.kind = kind,
          .size = size ? values.Get(size) : Vec3{},
          .radius = radius ? values.Get(radius) : 0,
          .length = length ? values.Get(length) : 0,
          .surface = surface.get()};
}

Shape NodeShape::In(const NodeState& state) const {
  const Surface* present =
      reshaper != nullptr ? reshaper->ReshapedSurface(state) : nullptr;
  return present != nullptr
             ? Shape{.kind = ShapeKind::kMesh, .surface = present}
             : At(state.properties);
}

Material NodeMaterial::At(const PropertyValues& values) const {
  Material material = fixed;
  material.color = values.Get(color);
  material.emissive = values.Get(emissive);
  material.metallic = values.Get(metallic);
  material.roughness = values.Get(roughness);
  if (material.color.a < 1) material.alpha_mode = AlphaMode::kBlend;
  return material;
}

bool NodeMaterial::IsChosen(const PropertyValues& values) const {
  return given || !values.Written(color).empty() ||
         !values.Written(emissive).empty() ||
         !values.Written(metallic).empty() ||
         !values.Written(roughness).empty();
}

int Node::body_count() const {
  if (!bodies) return 0;
  return bodies->owner == Owner::kJoint
             ? static_cast<int>(bodies->joint_of_body.size())
             : copy_count();
}

Affine Node::CopyPose(const NodeState& state, int copy) const {
  if (bodies && bodies->owner == Owner::kCopy) {
    return state.bodies[copy].pose.Scaled(state.form(copy).scale);
  }
  return LatticePose(state, copy);
}

Affine Node::LatticePose(const NodeState& state, int copy) const {
  if (!copies) return state.world;
  const PropertyValues& values = state.properties;
  const Transform base = Decompose(state.world);
  return ToAffine({base.position + Rotate(base.rotation,
                                          values.Get(copies->position, copy)),
                   base.rotation * values.Get(copies->rotation, copy),
                   base.scale});
}

absl::StatusOr<Member> Node::FindJoint(std::string_view joint) const {
  if (!joints) return Invalid("{} has no joints", Quoted(name));
  if (const std::optional<int> index = joints->Find(joint))
    return Member{Owner::kJoint, *index};
  return Invalid("{} has no joint named {}{}", Quoted(name), Quoted(joint),
                 SuggestName(joint, joints->all()));
}

absl::StatusOr<Member> Node::FindCopy(uint64_t copy) const {
  if (std::cmp_less(copy, agent_count))
    return Member{Owner::kCopy, static_cast<int>(copy)};
  if (agent_count > 0) {
    return Invalid("{} has agents 0 to {}, and no agent {}", Quoted(name),
                   agent_count - 1, copy);
  }
  if (!copies) return Invalid("{} has no copies", Quoted(name));
  if (std::cmp_greater_equal(copy, copies->count)) {
    return Invalid("{} has copies 0 to {}, and no copy {}", Quoted(name),
                   copies->count - 1, copy);
  }
  return Member{Owner::kCopy, static_cast<int>(copy)};
}

bool Node::IsTracked(PropertyPart part) const {
  return std::ranges::any_of(tracks, [&](const Track& track) {
    return properties.Overlap(track.target, part);
  });
}

absl::Status InNode(NodeId node, absl::Status status) {
  if (!status.ok())
    status.SetPayload(kNodePayload, absl::Cord(std::to_string(node)));
  return status;
}

std::optional<NodeId> NodeOf(const absl::Status& status) {
  const auto payload = status.GetPayload(kNodePayload);
  NodeId node = 0;
  if (!payload.has_value() || !absl::SimpleAtoi(std::string(*payload), &node))
    return std::nullopt;
  return node;
}

}  // namespace kinema
