#include "core/soft/member.h"

#include <algorithm>
#include <cmath>

#include "core/soft/damping.h"
#include "core/world/grips.h"
#include "core/world/node_tree.h"

namespace kinema::soft {

Member::Member(int index, const Deformable& deformable, const NodeState& state)
    : node(index),
      source(deformable),
      structure(deformable.StructureOf(state)),
      fastenings(deformable, points),
      touches(points),
      obstacles(structure, points, fastenings, touches),
      law(deformable.MakeLaw({structure, points, fastenings, forces})),
      derived_(state.pieces.Get<PointState>().derived) {}

Outline& Member::outline() {
  if (!outline_) outline_.emplace(structure);
  return *outline_;
}

void Member::Load(const Scenery& scenery, State& state) {
  NodeState& own = state.nodes[node];
  auto& kept = own.pieces.Mutable<PointState>();
  const PropertyValues& values = own.properties;
  const float seconds = scenery.seconds;
  const bool seeks_rest = scenery.purpose == Purpose::kSeekingRest;

  anchors_.clear();
  pulled.clear();
  std::vector<uint32_t> fixed;
  for (size_t i = 0; i <= source.pins.size(); ++i) {
    const Place anchor = AnchorOf(scenery.model, node, source, i);
    anchors_.push_back(PoseOf(scenery.model, state, anchor));
    if (i == source.pins.size()) break;
    const Pin& pin = source.pins[i];
    pulled.push_back(source.pushes_bodies && pin.Holds(values)
                         ? BodyUnder(scenery.model, scenery.colliders, anchor)
                         : -1);
    if (pulled.back() < 0 && pin.Holds(values)) {
      fixed.insert(fixed.end(), pin.points.begin(), pin.points.end());
    }
  }
  if (const float rate = source.damping ? values.Get(source.damping) : 0;
      rate > 0 && !seeks_rest) {
    DampAllButRigid(structure, fixed, -std::expm1(-rate * seconds), kept);
  }
  points.Load(kept.positions, kept.velocities, structure.measures,
              source.Density(values));
  TakeLoads(own);
  TakeGrips(own, seconds);
  fastenings.Load(own, anchors_, seconds);

  scenery.fields.FindActingOn(node, forces);
  forces.acceleration +=
      scenery.fields.gravity() * values.Get(source.gravity_scale);
  const float drag = source.drag ? values.Get(source.drag) : 0;
  forces.drag += drag;
  forces.most_drag += drag;
  if (seeks_rest) {
    forces.drag = 0;
    std::erase_if(forces.varying, [](const ForceField* field) {
      return field->kind == FieldKind::kDrag ||
             field->kind == FieldKind::kTurbulence;
    });
  }

  ignored_.clear();
  for (const int reference : source.ignores)
    ignored_.push_back(scenery.model.place(node, reference));
  skin = {.radius = source.Clearance(own),
          .friction = values.Get(source.friction),
          .pushes_bodies = source.pushes_bodies,
          .has_faces = source.meets_others,
          .ignored = ignored_};
  layer_radius = source.LayerRadius(own);
  reach = {};
  for (size_t block = 0; block < points.block_count(); ++block) {
    reach.Grow(SweptBounds(points, block, seconds));
  }
  const float stirring = Length(VelocityBounds(points).size());
  reach = reach.Padded(std::max(skin.radius, 2 * layer_radius) +
                       (2 + stirring / 2) * seconds);
}

// Taking the liquid's velocity stills the quick swings that late loads would
// feed.
void Member::TakeLoads(const NodeState& state) {
  loads_ = state.pieces.Get<MeshLoads>().vertices;
  for (size_t i = 0; i < loads_.size(); ++i) {
    float& mass = points.origins[i].w;
    mass += loads_[i].added_mass;
    points.shifts[i].w = 1 / mass;
    points.SetVelocity(i, Lerp(points.Velocity(i), loads_[i].velocity,
                               loads_[i].added_mass / mass));
  }
}

// A hand is a mass that joins the point at the speed of its pull, so that it
// cannot stretch the rest without bound.
void Member::TakeGrips(const NodeState& state, float seconds) {
  constexpr float kShareOfMass = 0.5F;
  constexpr float kTopSpeed = 5;
  if (state.grips.empty()) return;
  float hand = 0;
  for (size_t i = 0; i < points.count; ++i)
    hand += kShareOfMass * points.origins[i].w;
  for (const Grip& grip : state.grips) {
    const size_t i = grip.element;
    if (i >= points.count || points.shifts[i].w == 0) continue;
    const Vec3 pull =
        HandVelocity(grip, points.origins[i].xyz + grip.spot, seconds);
    float& mass = points.origins[i].w;
    mass += hand;
    points.shifts[i].w = 1 / mass;
    points.SetVelocity(
        i, Lerp(points.Velocity(i),
                pull / std::max(Length(pull) / kTopSpeed, 1.0F), hand / mass));
  }
}

void Member::SetPushes(float time, float seconds, Crew& crew) {
  law->SetPushes(time, seconds, crew);
  for (size_t i = 0; i < loads_.size(); ++i) {
    if (points.shifts[i].w == 0) continue;
    const float mass = points.origins[i].w;
    Row3& push = points.motion[i / kWidth].push;
    push.Set(i % kWidth,
             push.Get(i % kWidth) * (1 - loads_[i].added_mass / mass) +
                 loads_[i].force / mass);
  }
}

// A point gives way by its load times the substep squared, and a body would
// slip through the gap that this opens.
float Member::RateForLoad(const NodeState& state) const {
  constexpr float kMostShareOfEdge = 0.02F;
  if (structure.mean_edge == 0) return 0;
  return std::sqrt(state.pieces.Get<PointState>().load /
                   (kMostShareOfEdge * structure.mean_edge));
}

bool Member::Store(const Timing& timing, NodeState& state) {
  auto& kept = state.pieces.Mutable<PointState>();
  if (!points.Store(kept.positions, kept.velocities)) return false;
  fastenings.Finish(kept.positions);
  kept.anchors = anchors_;
  kept.load = touches.NextLoad(kept.load, timing.seconds);
  kept.age += timing.seconds;
  kept.substeps = static_cast<uint32_t>(timing.substeps);
  law->Store(state);
  return true;
}

}  // namespace kinema::soft
