#include "core/fluid/gas/feeding.h"

#include <algorithm>
#include <cmath>

#include "core/base/random.h"
#include "core/geometry/noise.h"

namespace kinema::fluid {

Feeding::Feeding(const Model& model) : model_(model), sinks_(model) {
  for (int i = 0; i < model.node_count(); ++i) {
    if (model.node(i).Find<GasSource>() != nullptr) sources_.push_back(i);
  }
}

float Feeding::Speed(const State& state) const {
  float speed = 0;
  for (const int node : sources_) {
    if (const Slot<Vec3> slot = model_.node(node).Find<GasSource>()->velocity)
      speed = std::max(speed, Length(state.nodes[node].properties.Get(slot)));
  }
  return speed;
}

void Feeding::Cover(const GasWork& work, const Region& region, int axis) {
  // In cells. Even a point then has a share of the nearest.
  constexpr float kFringe = 0.9F;
  const GridLayout& layout = work.layout;
  const float width = work.placement.spacing;
  Bounds box = {{}, layout.extent() * width};
  if (IsFinite(region.bounds().size())) {
    box = Transformed(Relative(work.placement.corner, {}).Scaled(),
                      region.bounds());
  }
  Cell low, high;
  for (int i = 0; i < 3; ++i) {
    // Across an axis there is one more face than there are cells.
    const float count = layout.extent()[i] + (i == axis ? 1 : 0);
    const auto within = [&](float at) {
      return static_cast<int>(std::clamp(at, 0.0F, count));
    };
    low[i] = within(box.min[i] / width - 1);
    high[i] = within(box.max[i] / width + 2);
  }
  const Vec3 offset =
      axis == kCenters ? Vec3::All(0.5F) : GridLayout::FaceOffset(axis);
  covered_.clear();
  for (int z = low[2]; z < high[2]; ++z) {
    for (int y = low[1]; y < high[1]; ++y) {
      for (int x = low[0]; x < high[0]; ++x) {
        const Vec3 point =
            work.placement.Point(GridLayout::ToVec3({x, y, z}) + offset);
        const float share = kFringe - region.DistanceTo(point) / width;
        if (share > 0)
          covered_.push_back(
              {layout.Index({x, y, z}), point, std::min(share, 1.0F)});
      }
    }
  }
}

void Feeding::Swell(const GasWork& work, float flow, Field& swelling) const {
  double volume = 0;
  for (const Covered& cell : covered_) volume += cell.share;
  volume *= std::pow(work.placement.spacing, 3);
  for (const Covered& cell : covered_)
    swelling[cell.index] += static_cast<float>(flow * cell.share / volume);
}

void Feeding::Feed(const GasWork& work, int source, const Region& region,
                   const State& state, Field& swelling) {
  // The size of the noise's features in cells.
  constexpr float kGrain = 4;
  const Node& node = model_.node(source);
  const GasSource& given = *node.Find<GasSource>();
  const PropertyValues& values = state.nodes[source].properties;
  const float noise = values.Get(given.noise), heat = values.Get(given.heat);
  const float grain = kGrain * work.placement.spacing;
  // They last about as long as warm air takes to rise through one.
  const double age =
      (model_.TimeAt(state.step - 1) + work.time) / std::sqrt(0.5 * grain);
  const Vec3 drift = {0, static_cast<float>(std::fmod(age, 65536)), 0};
  const auto seed = static_cast<uint32_t>(
      Random(model_.settings().seed, node.id, 0, 0).Bits());
  GasState& gas = work.state;
  Cover(work, region, kCenters);
  for (auto [i, point, share] : covered_) {
    if (noise > 0)
      share *=
          std::max(1 + 2 * noise * Noise(point / grain - drift, seed), 0.0F);
    const auto raise = [&, i = i, share = share](Field& field,
                                                 Slot<float> slot) {
      if (!field.empty() && values.Get(slot) > 0)
        field[i] = std::max(field[i], share * values.Get(slot));
    };
    raise(gas.smoke, given.smoke);
    raise(gas.heat, given.heat);
    raise(gas.fuel, given.fuel);
    raise(gas.vapor, given.vapor);
    if (heat < 0) gas.heat[i] = std::min(gas.heat[i], share * heat);
  }
  Swell(work, values.Get(given.flow), swelling);
  if (!given.velocity) return;
  const Vec3 velocity = work.placement.corner.InverseVector(
      IsometryOf(region.pose()).Vector(values.Get(given.velocity)));
  for (int axis = 0; axis < 3; ++axis) {
    if (work.layout.is_flat(axis)) continue;
    Cover(work, region, axis);
    for (const Covered& face : covered_) {
      float& speed = gas.velocities[axis][face.index];
      speed = Lerp(speed, velocity[axis], face.share * face.share);
    }
  }
}

void Feeding::Apply(const GasWork& work, int node, const State& state,
                    Field& swelling) {
  for (const int source : sources_) {
    for (int copy = 0; copy < model_.node(source).copy_count(); ++copy) {
      if (const auto region =
              Region::Of(model_.node(source), state.nodes[source], copy)) {
        Feed(work, source, *region, state, swelling);
      }
    }
  }
  GasState& gas = work.state;
  sinks_.Find(state, node, drains_);
  for (const Drain& drain : drains_) {
    Cover(work, drain.region, kCenters);
    for (Field* field : {&gas.smoke, &gas.heat, &gas.fuel, &gas.vapor}) {
      if (field->empty()) continue;
      for (const Covered& cell : covered_)
        (*field)[cell.index] *= 1 - cell.share;
    }
    Swell(work, -drain.flow, swelling);
  }
}

}  // namespace kinema::fluid
