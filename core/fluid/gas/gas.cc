#include "core/fluid/gas/gas.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/fluid/looks.h"

namespace kinema::fluid {

void GasState::Fields(FieldVisitor& visit) {
  visit("velocities_x", velocities[0]);
  visit("velocities_y", velocities[1]);
  visit("velocities_z", velocities[2]);
  visit("pressures", pressures);
  visit("smoke", smoke);
  visit("heat", heat);
  visit("fuel", fuel);
  visit("vapor", vapor);
  visit("wind", wind);
  visit("report", report);
}

GridPlacement Gas::PlacementAt(const Affine& pose) const {
  return {IsometryOf(pose) * Isometry{layout.extent() * (-spacing / 2)},
          spacing};
}

void Gas::AddPieces(int64_t /*step*/, Pieces& pieces) const {
  GasState state;
  for (Field* field :
       {&state.velocities[0], &state.velocities[1], &state.velocities[2],
        &state.pressures, &state.smoke, &state.heat}) {
    field->resize(layout.size());
  }
  state.fuel.resize(fire ? layout.size() : 0);
  state.vapor.resize(moisture ? layout.size() : 0);
  pieces.Add(std::move(state));
}

std::optional<Flow> Gas::FlowOf(const NodeState& state) const {
  const auto& gas = state.pieces.Get<GasState>();
  return Flow{layout,
              PlacementAt(state.world),
              {gas.velocities[0].data(), gas.velocities[1].data(),
               gas.velocities[2].data()},
              gas.wind};
}

bool Gas::IsSound(const NodeView& view) const {
  const auto& gas = view.state.pieces.Get<GasState>();
  const auto fits = [&](const Field& field, bool wanted = true) {
    return field.size() == (wanted ? layout.size() : 0) &&
           std::ranges::all_of(field, [](float x) { return std::isfinite(x); });
  };
  return std::ranges::all_of(gas.velocities, fits) && fits(gas.pressures) &&
         fits(gas.smoke) && fits(gas.heat) &&
         fits(gas.fuel, fire.has_value()) &&
         fits(gas.vapor, moisture.has_value()) && IsFinite(gas.wind);
}

void Gas::Look(const NodeView& view, const LookOptions& options, Arena& arena,
               NodeFrame& frame) const {
  constexpr double kAirDensity = 1.2;
  const auto& gas = view.state.pieces.Get<GasState>();
  const PropertyValues& values = view.state.properties;
  const size_t count = layout.cell_count();
  const auto density = arena.Allocate<float>(count);
  const auto glow = arena.Allocate<float>(fire ? count : 0);
  const auto velocities = arena.Allocate<Vec3>(options.vertices ? count : 0);
  const float thickness = values.Get(opacity);
  const float hottest = fire ? values.Get(fire->hottest) : 1;
  double smoke = 0, squares = 0;
  float most_heat = 0, most_square = 0;
  size_t next = 0;
  Rows(layout, kCenters).InOrder([&](ptrdiff_t i, Cell) {
    const Vec3 velocity = VelocityAtCenter(layout, gas.velocities, i);
    density[next] = gas.smoke[i] * thickness;
    if (fire) glow[next] = std::clamp(gas.heat[i] / hottest, 0.0F, 1.0F);
    if (options.vertices) velocities[next] = velocity;
    ++next;
    smoke += gas.smoke[i];
    squares += SquaredLength(velocity);
    most_heat = std::max(most_heat, gas.heat[i]);
    most_square = std::max(most_square, SquaredLength(velocity));
  });
  const float grey = fire ? 0.25F : moisture ? 1 : 0.85F;
  frame.drawables.push_back(
      {VolumeDrawable{layout.cells(),
                      Unscaled(view.state, layout.extent() * spacing), density,
                      glow,
                      fire ? std::span(fire->colors) : std::span<const Vec3>(),
                      velocities},
       MaterialOr(view, {grey, grey, grey, 1}, 1)});
  const double volume = std::pow(spacing, 3);
  frame.signals.insert(frame.signals.end(),
                       {{"smoke", smoke * volume},
                        {"max_heat", most_heat},
                        {"max_speed", std::sqrt(most_square)},
                        {"kinetic_energy", kAirDensity * volume * squares / 2},
                        {"divergence", gas.report.divergence},
                        {"substeps", gas.report.substeps},
                        {"iterations", gas.report.iterations}});
}

}  // namespace kinema::fluid
