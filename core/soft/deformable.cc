#include "core/soft/deformable.h"

#include <algorithm>

#include "core/base/status.h"
#include "core/geometry/vec3d.h"

namespace kinema::soft {

void PointState::Fields(FieldVisitor& visit) {
  visit("positions", positions);
  visit("velocities", velocities);
  visit("scale", scale);
  visit("holds", holds);
  visit("anchors", anchors);
  visit("age", age);
  visit("substeps", substeps);
  visit("load", load);
  if (visit.writes()) ForgetStructure();
}

const Structure& Deformable::StructureOf(const NodeState& state) const {
  PointState::Derived& derived = *state.pieces.Get<PointState>().derived;
  std::call_once(derived.made,
                 [&] { derived.structure = MakeStructure(state); });
  return *derived.structure;
}

absl::Status Deformable::CheckReferences(const Model& model, int node) const {
  for (const Pin& pin : pins) {
    if (!pin.to) continue;
    const Place place = model.place(node, *pin.to);
    const Node& holder = model.node(place.node);
    const std::string& at = model.node(node).references[*pin.to].field;
    if (place.node != node && holder.Find<Deformable>() != nullptr) {
      return InField(at, Invalid("{} bends, and so cannot hold a pin; pin both "
                                 "to a small rigid body",
                                 Quoted(holder.name)));
    }
    if (holder.bodies && holder.copies && place.member.owner == Owner::kNode) {
      return InField(
          at,
          Invalid("{} has many bodies; name one, such as {}",
                  Quoted(holder.name),
                  Quoted(model.AddressOf({place.node, {Owner::kCopy, 0}}))));
    }
  }
  return absl::OkStatus();
}

void Deformable::AddPieces(int64_t /*step*/, Pieces& pieces) const {
  pieces.Add(PointState());
  pieces.Add(MeshLoads());
}

std::optional<DeformingMesh> Deformable::DeformingMeshOf(
    const NodeState& state) const {
  const auto& kept = state.pieces.Get<PointState>();
  if (!collide || kept.positions.empty()) return std::nullopt;
  const std::vector<Triangle>& faces = StructureOf(state).faces;
  if (faces.empty()) return std::nullopt;
  return DeformingMesh{kept.positions, kept.velocities, faces, Clearance(state),
                       state.properties.Get(friction)};
}

bool Deformable::IsSound(const NodeView& view) const {
  const auto& state = view.state.pieces.Get<PointState>();
  size_t holds = 0;
  for (const Pin& pin : pins) holds += pin.points.size();
  const auto finite = [](const auto& value) { return IsFinite(value); };
  return state.positions.size() == PointCount(view.state) &&
         state.velocities.size() == state.positions.size() &&
         view.state.pieces.Get<MeshLoads>().vertices.size() <=
             state.positions.size() &&
         state.holds.size() == holds &&
         state.anchors.size() == pins.size() + 1 && IsFinite(state.scale) &&
         std::ranges::all_of(state.positions, finite) &&
         std::ranges::all_of(state.velocities, finite);
}

Material Deformable::MaterialOf(const NodeView& view) {
  const std::optional<NodeMaterial>& material = view.node.material;
  return material ? material->At(view.state.properties) : Material();
}

double Deformable::AddSignals(const NodeView& view, NodeFrame& frame) const {
  const auto& state = view.state.pieces.Get<PointState>();
  const Structure& structure = StructureOf(view.state);
  const double each = Density(view.state.properties);
  double mass = 0, kinetic = 0;
  Vec3d moment, momentum;
  for (size_t i = 0; i < state.positions.size(); ++i) {
    const double own = each * structure.measures[i];
    const Vec3d speed = Vec3d::From(state.velocities[i]);
    mass += own;
    kinetic += own * Dot(speed, speed) / 2;
    moment += Vec3d::From(state.positions[i]) * own;
    momentum += speed * own;
  }
  const double potential = -Dot(Vec3d::From(view.gravity), moment) *
                           view.state.properties.Get(gravity_scale);
  frame.signals.insert(frame.signals.end(),
                       {{"mass", mass},
                        {"kinetic_energy", kinetic},
                        {"potential_energy", potential},
                        {"momentum_x", momentum.x},
                        {"momentum_y", momentum.y},
                        {"momentum_z", momentum.z},
                        {"substeps", static_cast<double>(state.substeps)}});
  return kinetic + potential;
}

}  // namespace kinema::soft
