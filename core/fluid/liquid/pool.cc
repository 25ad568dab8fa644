#include "core/fluid/liquid/pool.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/world/field_samples.h"

namespace kinema::fluid {

// Sums over neighbours lose digits with distance from the origin, so it goes
// to the median, which strays do not move. It keeps to the first lattice.
void Pool::ChooseOrigin(const State& state) {
  constexpr size_t kSamples = 32;
  std::vector<Vec3> samples;
  for (const Portion& portion : portions) {
    const NodeState& node = state.nodes[portion.node];
    const std::vector<Vec3>& all = node.pieces.Get<LiquidState>().positions;
    for (size_t i = 0; i < all.size(); i += all.size() / kSamples + 1)
      samples.push_back(all[i]);
  }
  const NodeState& first = state.nodes[portions[0].node];
  if (samples.empty()) samples.push_back(first.world.origin);
  origin = first.pieces.Get<LiquidState>().anchor;
  for (int axis = 0; axis < 3; ++axis) {
    const auto middle = samples.begin() + std::ssize(samples) / 2;
    std::ranges::nth_element(samples, middle, {},
                             [&](Vec3 sample) { return sample[axis]; });
    // So that it seldom moves, since each move rounds every position.
    const float stride = 32 * spacing;
    origin[axis] +=
        std::round(((*middle)[axis] - origin[axis]) / stride) * stride;
  }
}

void Pool::Load(const ForceFields& fields, const Drains& sinks,
                const State& state) {
  const Liquid& first = *portions[0].source;
  method = first.method;
  spacing = first.spacing;
  gradient_count = first.gradient_count();
  density = state.nodes[portions[0].node].properties.Get(first.density);
  tolerance = 1;
  gravity = 0;
  report = {};
  ChooseOrigin(state);
  places.clear();
  velocities.clear();
  for (auto* numbers : {&slots, &portion_of, &ids}) numbers->clear();
  for (auto* numbers : {&crowding, &pressures, &gradients}) numbers->clear();
  for (size_t number = 0; number < portions.size(); ++number) {
    Portion& portion = portions[number];
    const Liquid& source = *portion.source;
    const PropertyValues& values = state.nodes[portion.node].properties;
    portion.mass = values.Get(source.density) / density;
    portion.viscosity = values.Get(source.viscosity);
    if (method == LiquidMethod::kSph) {
      portion.surface_tension = values.Get(source.surface_tension);
      tolerance = std::min(tolerance, values.Get(source.tolerance));
    }
    fields.FindActingOn(portion.node, portion.forces);
    portion.forces.acceleration +=
        fields.gravity() * values.Get(source.gravity_scale);
    gravity = std::max(gravity, Length(portion.forces.acceleration));
    sinks.Find(state, portion.node, portion.drains);

    const auto& kept = state.nodes[portion.node].pieces.Get<LiquidState>();
    report.closing_speed =
        std::max(report.closing_speed, kept.report.closing_speed);
    const size_t start = size();
    portion.count = 0;
    for (size_t i = 0; i < kept.positions.size(); ++i)
      Add(number, kept.ids[i], kept.positions[i], kept.velocities[i]);
    std::ranges::copy(kept.crowding, crowding.data() + start);
    std::ranges::copy(kept.pressures, pressures.data() + start);
    std::ranges::copy(kept.gradients,
                      gradients.data() + start * gradient_count);
  }
}

void Pool::Add(size_t portion, uint32_t id, Vec3 position, Vec3 velocity) {
  places.push_back(WithLast(quad::Load((position - origin) / spacing),
                            portions[portion].mass));
  velocities.push_back(quad::Load(velocity / spacing));
  slots.push_back(static_cast<uint32_t>(ids.size()));
  portion_of.push_back(static_cast<uint32_t>(portion));
  ids.push_back(id);
  crowding.push_back(1);
  pressures.push_back(0);
  gradients.resize(gradients.size() + gradient_count);
  ++portions[portion].count;
}

void Pool::RemoveDrained(State& state) {
  if (std::ranges::all_of(portions, [](const Portion& portion) {
        return portion.drains.empty();
      })) {
    return;
  }
  size_t kept = 0;
  for (size_t i = 0; i < size(); ++i) {
    Portion& portion = portions[portion_of[slots[i]]];
    if (std::ranges::any_of(portion.drains, [&](const Drain& drain) {
          return drain.region.Holds(PositionOf(i));
        })) {
      --portion.count;
      ++state.nodes[portion.node].pieces.Mutable<LiquidState>().drained;
      continue;
    }
    places[kept] = places[i];
    velocities[kept] = velocities[i];
    slots[kept++] = slots[i];
  }
  places.resize(kept);
  velocities.resize(kept);
  slots.resize(kept);
}

void Pool::Store(State& state) {
  constexpr uint32_t kGone = UINT32_MAX;
  index_of_slot_.assign(ids.size(), kGone);
  for (uint32_t i = 0; i < size(); ++i) index_of_slot_[slots[i]] = i;
  std::vector<LiquidState*> states;
  for (const Portion& portion : portions) {
    auto& kept = state.nodes[portion.node].pieces.Mutable<LiquidState>();
    kept.positions.clear();
    kept.velocities.clear();
    kept.ids.clear();
    for (auto* numbers : {&kept.crowding, &kept.pressures, &kept.gradients})
      numbers->clear();
    kept.report = report;
    states.push_back(&kept);
  }
  for (size_t slot = 0; slot < ids.size(); ++slot) {
    const uint32_t i = index_of_slot_[slot];
    if (i == kGone) continue;
    LiquidState& kept = *states[portion_of[slot]];
    kept.positions.push_back(PositionOf(i));
    kept.velocities.push_back(quad::Store(velocities[i]) * spacing);
    kept.ids.push_back(ids[slot]);
    kept.crowding.push_back(crowding[slot]);
    kept.pressures.push_back(pressures[slot]);
    for (size_t k = 0; k < gradient_count; ++k)
      kept.gradients.push_back(gradients[slot * gradient_count + k]);
  }
}

void Pool::Accelerate(float time, float h, Crew& crew) {
  const auto apply = [&](size_t i, const FieldSample& field) {
    velocities[i] += quad::Load(field.acceleration) * (h / spacing);
    if (field.drag == 0) return;
    velocities[i] -= (quad::Load(field.wind / spacing) - velocities[i]) *
                     std::expm1(-field.drag * h);
  };
  ForChunks(crew, [&](size_t /*chunk*/, size_t begin, size_t end, int) {
    for (size_t i = begin; i < end; ++i) {
      const Forces& forces = PortionOf(i).forces;
      if (forces.varying.empty())
        apply(i, {forces.acceleration, forces.wind, forces.drag});
    }
    for (const Portion& portion : portions) {
      if (portion.forces.varying.empty()) continue;
      std::array<Vec3, kParticlesInChunk> points;
      std::array<FieldSample, kParticlesInChunk> samples;
      size_t count = 0;
      for (size_t i = begin; i < end; ++i) {
        if (&PortionOf(i) == &portion) points[count++] = PositionOf(i);
      }
      SampleFields(portion.forces, time, std::span(points).first(count),
                   samples);
      count = 0;
      for (size_t i = begin; i < end; ++i) {
        if (&PortionOf(i) == &portion) apply(i, samples[count++]);
      }
    }
  });
}

float Pool::FastestSpeed() const {
  float most = 0;
  Quad zero = {};
  for (size_t i = 0; i < size(); ++i) {
    most = std::max(most, quad::Sum(velocities[i] * velocities[i]));
    zero += (velocities[i] + places[i] * places[i]) * 0.0F;
  }
  return std::sqrt(most) * spacing + quad::Sum(zero);
}

Bounds Pool::BoundsOf(size_t begin, size_t end) const {
  if (begin == end) return {};
  Quad least = places[begin], greatest = least;
  for (size_t i = begin; i < end; ++i) {
    least = quad::Min(least, places[i]);
    greatest = quad::Max(greatest, places[i]);
  }
  return {origin + quad::Store(least) * spacing,
          origin + quad::Store(greatest) * spacing};
}

}  // namespace kinema::fluid
