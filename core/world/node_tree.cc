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
      for (const auto& component : model.node(place.node).components) {
        if (const auto pose = component->PoseOfAgent(node, place.member.index))
          return *pose;
      }
      return model.node(place.node).CopyPose(node, place.member.index);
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
  return ReadProperty(model, state, model.property(node, reference))[0];
}

namespace {

std::optional<Numbers> PresentValue(const Model& model, const State& state,
                                    PropertyAddress address) {
  for (const auto& component : model.node(address.node).components) {
    const std::optional<Numbers> value =
        component->Present({model, state, address.node}, address.part.property,
                           address.part.member);
    if (value) return value;
  }
  return std::nullopt;
}

}  // namespace

Numbers ReadProperty(const Model& model, const State& state,
                     PropertyAddress address) {
  const std::optional<Numbers> present = PresentValue(model, state, address);
  return present ? model.node(address.node)
                       .properties.PartOf(address.part, *present)
                 : state.nodes[address.node].properties.Read(address.part);
}

void WriteProperty(const Model& model, PropertyAddress address,
                   const std::optional<Numbers>& value, State& state) {
  const Node& node = model.node(address.node);
  const PropertyPart part = address.part;
  NodeState& own = state.nodes[address.node];
  // The numbers that the edit leaves out keep their present values.
  if (const std::optional<Numbers> present =
          PresentValue(model, state, address)) {
    own.properties.Write(node.properties.Whole(part.property, part.member),
                         *present);
  }
  if (value) {
    own.properties.Write(part, *value);
  } else {
    own.properties.Reset(part);
  }
  const Property& property = node.properties.all()[part.property];
  const bool only_seen = part.property == node.visible.property ||
                         property.name.starts_with("material.");
  const bool one_body = property.owner == Owner::kCopy && node.bodies;
  if (!only_seen && !one_body) own.edited = 1;
  for (const auto& component : node.components) {
    component->TakeEdit({model, state, address.node}, part, own);
  }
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
    for (const auto& component : node.components) {
      absl::Status status = component->Settle({model, state, index}, placed);
      if (!status.ok()) return InNode(node.id, std::move(status));
    }
  }
  return absl::OkStatus();
}

}  // namespace kinema
