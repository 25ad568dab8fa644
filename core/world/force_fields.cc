#include "core/world/force_fields.h"

#include <algorithm>
#include <cmath>

#include "core/base/random.h"
#include "core/world/system.h"

namespace kinema {
namespace {

constexpr int kWaveCount = 18;
constexpr float kOctaves = 2;

// Random transverse waves, whose sum has no divergence (Kraichnan, "Diffusion
// by a Random Velocity Field", 1970). Smaller eddies are weaker and quicker.
void MakeWaves(const NodeView& view, const NodeField& settings, Quat rotation,
               ForceField& field) {
  const double frequency = view.state.properties.Get(settings.frequency);
  field.waves.resize(kWaveCount);
  float mean_square = 0;
  for (int i = 0; i < kWaveCount; ++i) {
    Random random(view.model.settings().seed, view.node.id, 0, i);
    const float fineness =
        std::exp2(kOctaves * static_cast<float>(i) / (kWaveCount - 1));
    const Vec3 along = random.Direction();
    const Vec3 across =
        Normalized(Cross(along, random.Direction()), Perpendiculars(along)[0]);
    const double rate =
        frequency * std::cbrt(fineness * fineness) * (0.5 + random.Uniform());
    const double phase = random.Uniform() + rate * view.model.TimeAt(view.step);
    // An eddy is half a wavelength across.
    field.waves[i] = {Rotate(rotation, along) * (fineness / (2 * field.radius)),
                      Rotate(rotation, across) / std::cbrt(fineness),
                      static_cast<float>(phase - std::floor(phase)),
                      static_cast<float>(rate)};
    mean_square += SquaredLength(field.waves[i].amplitude) / 2;
  }
  for (TurbulenceWave& wave : field.waves)
    wave.amplitude *= 1 / std::sqrt(mean_square);
}

void ReadField(const NodeView& view, const NodeField& settings,
               const Affine& pose, ForceField& field) {
  const PropertyValues& values = view.state.properties;
  const auto read = [&](Slot<float> slot) {
    return slot ? values.Get(slot) : 0;
  };
  const Transform placed = Decompose(pose);
  field.kind = settings.kind;
  field.center = placed.position;
  field.vector = settings.vector
                     ? Rotate(placed.rotation, values.Get(settings.vector))
                     : Vec3{};
  field.strength = read(settings.strength);
  field.radius = read(settings.radius);
  field.pull = read(settings.pull);
  field.falloff = settings.falloff;
  if (field.kind == FieldKind::kTurbulence)
    MakeWaves(view, settings, placed.rotation, field);
  for (const auto& component : view.node.components) {
    const std::optional<Flow> flow = component->FlowOf(view.state);
    if (!flow) continue;
    field.flow = *flow;
    return;
  }
  if (!view.node.shape) return;
  // A region that is scaled to nothing holds no point.
  const std::optional<Affine> to_local = Inverse(pose);
  field.region = to_local
                     ? FieldRegion{view.node.shape->At(values), *to_local,
                                   read(settings.fade) /
                                       std::cbrt(std::abs(pose.Determinant()))}
                     : FieldRegion{.shape = {.radius = -1}};
}

float QuickestMotion(const ForceField& field) {
  const float strength = std::abs(field.strength) + std::abs(field.pull);
  switch (field.kind) {
    case FieldKind::kAttractor:
      return std::sqrt(
          strength /
          std::pow(field.radius, static_cast<float>(field.falloff + 1)));
    case FieldKind::kVortex:
      return std::sqrt(2 * strength / field.radius);
    case FieldKind::kTurbulence:
      return std::sqrt(2 * kPi * strength / field.radius);
    default:
      return 0;
  }
}

}  // namespace

ForceFields::ForceFields(const Model& model) : model_(model) {
  for (int i = 0; i < model.node_count(); ++i) {
    if (model.node(i).field)
      fields_.insert(fields_.end(), model.node(i).copy_count(), {.node = i});
  }
  at_start_ = fields_;
}

void ForceFields::Gather(const State& state,
                         std::vector<ForceField>& fields) const {
  int copy = 0;
  for (size_t i = 0; i < fields.size(); ++i) {
    const int index = fields[i].node;
    copy = i > 0 && fields[i - 1].node == index ? copy + 1 : 0;
    const NodeView view = {model_, model_.node(index), state.nodes[index],
                           state.step};
    if (!view.node.field) continue;
    ReadField(view, *view.node.field, view.node.CopyPose(view.state, copy),
              fields[i]);
  }
}

void ForceFields::GatherStart(const State& state) {
  gravity_ = state.nodes[kRoot].properties.Get(model_.settings().gravity);
  Gather(state, at_start_);
}

void ForceFields::GatherEnd(const State& state) {
  gravity_ =
      Lerp(gravity_,
           state.nodes[kRoot].properties.Get(model_.settings().gravity), 0.5F);
  Gather(state, fields_);
  for (size_t i = 0; i < fields_.size(); ++i) {
    ForceField& field = fields_[i];
    const ForceField& before = at_start_[i];
    field.center = Lerp(before.center, field.center, 0.5F);
    field.vector = Lerp(before.vector, field.vector, 0.5F);
    field.strength = Lerp(before.strength, field.strength, 0.5F);
    field.radius = Lerp(before.radius, field.radius, 0.5F);
    field.pull = Lerp(before.pull, field.pull, 0.5F);
    field.waves = before.waves;
    if (field.kind == FieldKind::kVortex)
      field.vector = Normalized(field.vector);
  }
}

void ForceFields::FindActingOn(int node, Forces& forces) const {
  forces.acceleration = forces.wind = {};
  forces.drag = forces.most_drag = forces.quickest = 0;
  forces.varying.clear();
  for (const ForceField& field : fields_) {
    const std::span<const int> affected = model_.affected_by(field.node);
    if (!affected.empty() && !std::ranges::binary_search(affected, node))
      continue;
    if (field.kind == FieldKind::kDrag) forces.most_drag += field.strength;
    forces.quickest = std::max(forces.quickest, QuickestMotion(field));

    if (!field.region && field.kind == FieldKind::kGravity) {
      forces.acceleration += field.vector;
    } else if (!field.region && field.kind == FieldKind::kWind) {
      forces.wind += field.vector;
    } else if (!field.region && field.kind == FieldKind::kDrag) {
      forces.drag += field.strength;
    } else {
      forces.varying.push_back(&field);
    }
  }
}

}  // namespace kinema
