#include "core/fluid/gas/reactions.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace kinema::fluid {
namespace {

// Less would soon be too small for a float to handle quickly.
float Flushed(float amount) { return std::abs(amount) < 1e-6F ? 0 : amount; }

// The vapour that saturates air, in g/kg, at a temperature in °C and a height.
// Bolton, "The Computation of Equivalent Potential Temperature", 1980.
float Saturation(float celsius, float height) {
  constexpr float kScaleHeight = 8400;
  const float warmth = std::clamp(celsius, -100.0F, 100.0F);
  const float hectopascals =
      6.112F * std::exp(17.67F * warmth / (warmth + 243.5F));
  return 622 * hectopascals /
         (1013.25F * std::exp(-std::min(height, 3e4F) / kScaleHeight));
}

// Heat and vapour are differences from the still air at the same height, so
// rising changes both. Harris et al., "Simulation of Cloud Dynamics on Graphics
// Hardware", 2003.
void Condense(const GasWork& work, const Gas::Moisture& moisture) {
  // In K/m, in K for each g/kg, and as a share of the saturation for each K.
  constexpr float kDryLapse = 0.0098F, kLatentHeat = 2.49F, kGrowth = 0.065F;
  const float lapse = work.Get(moisture.lapse_rate);
  const float ground = work.Get(moisture.temperature);
  const float width = work.placement.spacing;
  const auto still_vapor = [&](float height) {
    return work.Get(moisture.humidity) *
           Saturation(ground - lapse * height, height);
  };
  struct Layer {
    float height, vapor, vapor_slope;
  };
  std::vector<Layer> layers;
  for (int y = 0; y < work.layout.cells(1); ++y) {
    const float height = (static_cast<float>(y) + 0.5F) * width;
    layers.push_back({height, still_vapor(height),
                      still_vapor(height + 0.5F) - still_vapor(height - 0.5F)});
  }
  GasState& gas = work.state;
  Rows(work.layout, kCenters).ForEach(work.crew, [&](ptrdiff_t i, Cell cell) {
    const Layer& layer = layers[cell[1]];
    const float rise =
        VelocityAtCenter(work.layout, gas.velocities, i).y * work.h;
    gas.heat[i] -= rise * (kDryLapse - lapse);
    gas.vapor[i] = Flushed(gas.vapor[i] - rise * layer.vapor_slope);
    const float most =
        Saturation(ground - lapse * layer.height + gas.heat[i], layer.height);
    const float condensed = std::max((layer.vapor + gas.vapor[i] - most) /
                                         (1 + kLatentHeat * kGrowth * most),
                                     -gas.smoke[i]);
    gas.vapor[i] -= condensed;
    gas.smoke[i] += condensed;
    gas.heat[i] += kLatentHeat * condensed;
  });
}

void Burn(const GasWork& work, const Gas::Fire& fire, Field& swelling) {
  const float share = -std::expm1(-work.Get(fire.burn_rate) * work.h);
  const float ignition = work.Get(fire.ignition), heat = work.Get(fire.heat);
  const float soot = work.Get(fire.soot);
  const float growth = work.Get(fire.expansion) / work.h;
  GasState& gas = work.state;
  Rows(work.layout, kCenters).ForEach(work.crew, [&](ptrdiff_t i, Cell) {
    const float burnt = gas.heat[i] >= ignition ? gas.fuel[i] * share : 0;
    // Fuel thins as the gas swells, or burning would make more of it.
    gas.fuel[i] =
        Flushed((gas.fuel[i] - burnt) / (1 + burnt * growth * work.h));
    gas.heat[i] += burnt * heat;
    gas.smoke[i] += burnt * soot;
    swelling[i] = burnt * growth;
  });
}

}  // namespace

void React(const GasWork& work, const Field& room, Field& swelling) {
  swelling.assign(work.layout.size(), 0);
  if (work.gas.fire) Burn(work, *work.gas.fire, swelling);
  if (work.gas.moisture) Condense(work, *work.gas.moisture);
  const float smoke_left = std::exp(-work.Get(work.gas.dissipation) * work.h);
  const float heat_left = std::exp(-work.Get(work.gas.cooling) * work.h);
  GasState& gas = work.state;
  Rows(work.layout, kCenters).ForEach(work.crew, [&](ptrdiff_t i, Cell) {
    gas.smoke[i] = room[i] > 0 ? Flushed(gas.smoke[i] * smoke_left) : 0;
    gas.heat[i] = room[i] > 0 ? Flushed(gas.heat[i] * heat_left) : 0;
  });
}

}  // namespace kinema::fluid
