#include "core/rigid/fixture_table.h"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "core/base/snapped_scale.h"
#include "core/geometry/surface_owner.h"
#include "core/world/bodies.h"

namespace kinema {
namespace {

bool IsRound(const Convex& convex) {
  return convex.kind != ConvexKind::kBox && convex.kind != ConvexKind::kHull;
}

bool IsRound(const Solid& solid) {
  if (solid.kind == SolidKind::kCompound) {
    return std::ranges::any_of(
        solid.compound->parts,
        [](const ConvexPart& part) { return IsRound(part.convex); });
  }
  return (solid.kind == SolidKind::kConvex ||
          solid.kind == SolidKind::kHollow) &&
         IsRound(solid.convex);
}

void Measure(const Solid& solid, Fixture& fixture) {
  const Vec3 center = fixture.placement.InversePoint({});
  const bool sphere = solid.kind == SolidKind::kConvex &&
                      solid.convex.kind == ConvexKind::kSphere;
  fixture.round = IsRound(solid);
  fixture.ball = sphere && Length(center) <= 1e-5F * solid.convex.radius;
  if (solid.kind == SolidKind::kPlane) {
    fixture.reach = kInfinity;
  } else if (sphere) {
    fixture.reach = Length(center) + solid.convex.radius;
  } else {
    fixture.reach = Length(
        Max(Abs(solid.bounds.min - center), Abs(solid.bounds.max - center)));
  }
}

// Returns whether that changed it.
bool ReadCoating(const NodeCollider& collider, const PropertyValues& values,
                 Coating& coating) {
  bool changed = false;
  const auto set = [&](float& number, float value) {
    changed = std::exchange(number, value) != value || changed;
  };
  set(coating.friction, values.Get(collider.friction));
  set(coating.static_friction,
      std::max(coating.friction, values.Get(collider.static_friction)));
  set(coating.restitution, values.Get(collider.restitution));
  set(coating.rolling_resistance, values.Get(collider.rolling_resistance));
  set(coating.stiffness,
      collider.stiffness ? values.Get(collider.stiffness) : 0);
  set(coating.damping, collider.damping ? values.Get(collider.damping) : 0);
  return changed;
}

}  // namespace

FixtureTable::FixtureTable(const Model& model, BodyTable& bodies)
    : model_(model) {
  std::map<std::string, int> layers;
  const auto layer_of = [&](const std::string& name) {
    return layers.try_emplace(name, static_cast<int>(layers.size()))
        .first->second;
  };
  for (int i = 0; i < model.node_count(); ++i) {
    const std::optional<NodeCollider>& collider = model.node(i).collider;
    if (!collider) continue;
    AddNode(i, bodies);
    Coating& coating = colliders_.back().coating;
    coating.layer = layer_of(collider->layer);
    for (const std::string& name : collider->ignores)
      coating.ignores.push_back(layer_of(name));
    has_layers_ = has_layers_ || !coating.ignores.empty();
    if (!collider->hollow || collider->sensor) continue;
    for (FixtureId id = colliders_.back().run.first; id < size(); ++id)
      hollows_.push_back(id);
  }
  own_placements_.resize(size());
}

void FixtureTable::AddNode(int index, BodyTable& bodies) {
  const Node& node = model_.node(index);
  NodeSolids added = {.run = {index, static_cast<FixtureId>(size())},
                      .first_solid = static_cast<uint32_t>(solids_.size()),
                      .lively = model_.schedule().lively[index] != 0};
  if (node.shape) solids_.emplace_back();
  for (const JointSolid& solid : node.collider->joint_solids)
    solids_.push_back({.on_joint = &solid});
  added.solid_count = static_cast<uint32_t>(solids_.size()) - added.first_solid;
  for (int copy = 0; copy < node.copy_count(); ++copy) {
    for (uint32_t solid = added.first_solid; solid < solids_.size(); ++solid) {
      const JointSolid* on_joint = solids_[solid].on_joint;
      const Mount mount = {index, node.copies ? copy : -1,
                           on_joint != nullptr ? on_joint->joint : -1};
      const BodyId body = bodies.Find(mount);
      mounts_.push_back(mount);
      const Place parent = model_.parent(bodies.node_of(body));
      const bool carried = bodies.is_own(body) && BodyCarrying(model_, parent);
      fixtures_.push_back(
          {.body = body,
           .carrier = carried ? bodies.Find(parent) : kWorldBody,
           .solid = solid,
           .collider = static_cast<uint32_t>(colliders_.size()),
           .sensor = node.collider->sensor,
           .on_own_body = bodies.is_own(body),
           .lively = added.lively || bodies.is_own(body)});
    }
  }
  added.run.end = static_cast<FixtureId>(size());
  colliders_.push_back(added);
}

bool FixtureTable::CanPair(FixtureId a, FixtureId b) const {
  const Fixture& first = fixtures_[a];
  const Fixture& second = fixtures_[b];
  if (first.body == second.body) return false;
  if (first.sensor == second.sensor)
    return !first.sensor && (first.on_own_body || second.on_own_body);
  const Fixture& sensed = first.sensor ? second : first;
  return sensed.lively && sensed.reach < kInfinity;
}

bool FixtureTable::LayersMeet(FixtureId a, FixtureId b) const {
  const auto ignores = [](const Coating& one, const Coating& other) {
    return std::ranges::find(one.ignores, other.layer) != one.ignores.end();
  };
  return !ignores(coating(a), coating(b)) && !ignores(coating(b), coating(a));
}

bool FixtureTable::IsBodysOwnShape(FixtureId id) const {
  return model_.node(mounts_[id].node).bodies && mounts_[id].joint < 0;
}

Affine FixtureTable::PoseOf(FixtureId id, const State& state) const {
  const JointSolid* on_joint = solids_[fixtures_[id].solid].on_joint;
  const Affine pose = mounts_[id].PoseIn(model_, state);
  return on_joint != nullptr ? pose * on_joint->placement : pose;
}

Vec3 FixtureTable::ScaleOf(FixtureId id, const State& state) const {
  if (IsBodysOwnShape(id)) return state.nodes[mounts_[id].node].form(0).scale;
  const Affine pose = PoseOf(id, state);
  return pose.Determinant() == 0 ? Vec3{} : Snapped(Decompose(pose).scale);
}

Shape FixtureTable::ShapeOf(FixtureId id, const State& state) const {
  const JointSolid* on_joint = solids_[fixtures_[id].solid].on_joint;
  const int node = mounts_[id].node;
  return on_joint != nullptr ? on_joint->shape
                             : model_.node(node).shape->In(state.nodes[node]);
}

void FixtureTable::GatherStart(const State& state, const BodyTable& bodies) {
  for (const uint32_t index : unsettled_) {
    const Run& settled = colliders_[index].run;
    for (FixtureId id = settled.first; id < settled.end; ++id)
      fixtures_[id].changed = false;
  }
  unsettled_.clear();
  any_changed_ = false;
  for (uint32_t index = 0; index < colliders_.size(); ++index) {
    NodeSolids& collider = colliders_[index];
    const auto [node, first, end] = collider.run;
    if (!is_new_ && !collider.lively && state.nodes[node].edited == 0) continue;
    unsettled_.push_back(index);
    ReadCoating(*model_.node(node).collider, state.nodes[node].properties,
                collider.coating);
    for (FixtureId id = first; id < first + collider.solid_count; ++id) {
      MadeSolid& made = solids_[fixtures_[id].solid];
      made.start_shape = ShapeOf(id, state);
      // If this surface were freed, the step's new one might take its address,
      // and pass for unchanged.
      if (made.start_shape.surface != made.shape.surface) {
        made.surface = OwnerOfSurface(made.start_shape);
        made.made = false;
      }
      made.start_scale = ScaleOf(id, state);
      made.start_pose = PoseOf(id, state);
    }
    for (FixtureId id = first; id < end; ++id) {
      const bool is_body = IsBodysOwnShape(id) || (!fixtures_[id].on_own_body &&
                                                   mounts_[id].joint < 0);
      if (is_body) continue;
      own_placements_[id] = Relative(bodies.PoseIn(state, fixtures_[id].body),
                                     IsometryOf(PoseOf(id, state)));
    }
  }
}

void FixtureTable::Refresh(NodeSolids& collider, const State& state,
                           BodyTable& bodies) {
  const auto [index, first, end] = collider.run;
  const Node& node = model_.node(index);
  const NodeState& own = state.nodes[index];
  const bool recoated =
      ReadCoating(*node.collider, own.properties, collider.coating);
  for (FixtureId model = first; model < first + collider.solid_count; ++model) {
    MadeSolid& made = solids_[fixtures_[model].solid];
    const Shape shape = ShapeOf(model, state);
    const Vec3 scale = ScaleOf(model, state);
    if (!made.made || shape != made.shape || scale != made.scale) {
      made.solid = MakeSolid(
          shape, scale, {node.collider->hollow, fixtures_[model].on_own_body});
      made.shape = shape;
      made.surface = OwnerOfSurface(shape);
      made.scale = scale;
      made.made = true;
    }
    const bool reshaped =
        own.edited != 0 || recoated || shape != made.start_shape ||
        Distance(scale, made.start_scale) > 1e-4F * Length(scale);
    const bool shifted = fixtures_[model].on_own_body &&
                         !IsBodysOwnShape(model) &&
                         made.start_pose != PoseOf(model, state);
    any_changed_ = any_changed_ || reshaped || shifted;
    for (FixtureId id = model; id < end; id += collider.solid_count) {
      Fixture& fixture = fixtures_[id];
      fixture.changed = reshaped || shifted;
      fixture.placement = own_placements_[id];
      fixture.placement.position -= bodies.bodies()[fixture.body].own_center;
      if (made.solid) Measure(*made.solid, fixture);
      // A ragdoll's fingers may go on playing while it sleeps.
      if (reshaped || (shifted && !node.bodies)) bodies.Wake(fixture.body);
    }
  }
}

void FixtureTable::MeasureBodies(BodyTable& bodies) const {
  const std::span<BodyStatus> statuses = bodies.statuses();
  for (BodyStatus& status : statuses) status.reach = status.thickness = 0;
  for (FixtureId id = 0; id < size(); ++id) {
    const Fixture& fixture = fixtures_[id];
    if (solid(id) == nullptr) continue;
    BodyStatus& status = statuses[fixture.body];
    status.reach = std::max(status.reach, fixture.reach);
    status.thickness = std::max(status.thickness, solid(id)->thickness);
  }
}

void FixtureTable::Gather(const State& state, BodyTable& bodies) {
  bool any_carried = is_new_;
  for (const uint32_t index : unsettled_) {
    NodeSolids& collider = colliders_[index];
    Refresh(collider, state, bodies);
    const auto carried =
        std::span(fixtures_).subspan(collider.run.first, collider.solid_count);
    any_carried =
        any_carried || std::ranges::any_of(carried, &Fixture::on_own_body);
  }
  if (any_carried) MeasureBodies(bodies);
  is_new_ = false;
}

}  // namespace kinema
