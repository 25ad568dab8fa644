#include "core/world/node_tree.h"

#include "core/base/status.h"
#include "core/world/system.h"

namespace kinema {

Affine PoseOf(const Model& model, const State& state, Place place) {
  const NodeState& node = state.nodes[place.node];
  switch (place.member.owner) {
    case Owner::kJoint:
      return node.world * node.joints[place.member.index];
    case Owner::kCopy:
      return model.node(place.node)
          .CopyPose(node.properties, node.world, place.member.index);
    default:
      return node.world;
  }
}

uint8_t HasJumped(const State& state, Place place) {
  const Jumps jumped = state.nodes[place.node].jumped;
  return place.member.owner == Owner::kNode ? jumped.node
                                            : jumped.node | jumped.members;
}

Affine Posing::ParentPose() const {
  return kinema::PoseOf(model, state, model.parent(node));
}

Affine Posing::PoseOf(int reference) const {
  return kinema::PoseOf(model, state, model.place(node, reference));
}

double Posing::NumberOf(int reference) const {
  const auto [owner, part] = model.property(node, reference);
  return state.nodes[owner].properties.Read(part)[0];
}

absl::Status PlaceNodes(const Model& model, std::span<const int> nodes,
                        State& state) {
  // Beyond this, the lengths and volumes that follow from a pose overflow.
  constexpr float kLargestAxis = 1e12F;
  for (const int index : nodes) {
    const Node& node = model.node(index);
    NodeState& placed = state.nodes[index];
    const PropertyValues& values = placed.properties;
    Affine world =
        ToAffine({values.Get(node.position), values.Get(node.rotation),
                  values.Get(node.scale)});
    if (const Place parent = model.parent(index); parent.node != kRoot) {
      world = PoseOf(model, state, parent) * world;
      placed.jumped.node |= HasJumped(state, parent);
    }
    for (const auto& component : node.components) {
      absl::Status status = component->Move({model, state, index}, world,
                                            placed.jumped, placed.pieces);
      if (!status.ok()) return InNode(node.id, std::move(status));
    }
    const Vec3 reach =
        Abs(world.x) + Abs(world.y) + Abs(world.z) + Abs(world.origin) * 1e-6F;
    if (!(reach.x + reach.y + reach.z < kLargestAxis)) {
      return InNode(node.id,
                    Invalid("its position or scale in the world overflows"));
    }
    placed.world = world;
  }
  return absl::OkStatus();
}

}  // namespace kinema
