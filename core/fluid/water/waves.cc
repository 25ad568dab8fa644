#include "core/fluid/water/waves.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace kinema::fluid {
namespace {

constexpr double kTurn = 2 * std::numbers::pi, kEarthsGravity = 9.81;

}  // namespace

double WindSea::PeakWavelength() const {
  // The speed of those waves is that of the wind over this.
  constexpr double kWindShare = 0.877;
  return kTurn * std::pow(speed / kWindShare, 2) / kEarthsGravity;
}

Vec2 HeadingOf(float radians) {
  return {std::cos(radians), -std::sin(radians)};
}

Dispersion::Dispersion(double deep, double depth)
    : number(deep), group_share(1) {
  const double target = deep * depth;
  if (target > 10) return;
  // Newton's method on x tanh x, from Eckart's estimate.
  double x = target / std::sqrt(std::tanh(target)), tanh = 0;
  for (int i = 0; i < 3; ++i) {
    tanh = std::tanh(x);
    x -= (x * tanh - target) / (tanh + x * (1 - tanh * tanh));
  }
  number = x / depth;
  group_share = tanh + x * (1 - tanh * tanh);
}

std::vector<Wave> RaiseWaves(const WindSea& sea, int count, Random random) {
  // As shares of the peak's frequency.
  constexpr double kLowest = 0.7, kHighest = 5;
  const double peak = std::sqrt(kTurn * kEarthsGravity / sea.PeakWavelength());
  const double highest = std::min(
      kHighest,
      std::sqrt(kTurn * kEarthsGravity / sea.shortest_wavelength) / peak);
  if (!(highest > kLowest)) return {};
  const double variance =
      0.0081 * kEarthsGravity * kEarthsGravity / (5 * std::pow(peak, 4));
  const auto share_at = [&](double band) {
    return kLowest * std::pow(highest / kLowest, band / count);
  };
  const auto energy_below = [&](double band) {
    return band == 0 ? 0 : std::exp(-1.25 / std::pow(share_at(band), 4));
  };
  std::vector<Wave> waves;
  const double first_turn = random.Uniform();
  for (int i = 0; i < count; ++i) {
    const double frequency = peak * share_at(i + double{random.Uniform()});
    // Golden steps through a logistic law keep neighbouring bands apart.
    const double quantile =
        0.02 + 0.96 * std::fmod(first_turn + i * std::numbers::phi, 1);
    const double turn = 0.63 * sea.spread * std::log(quantile / (1 - quantile));
    waves.push_back(
        {kTurn * kEarthsGravity / (frequency * frequency),
         static_cast<float>(
             std::sqrt(2 * variance * (energy_below(i + 1) - energy_below(i)))),
         HeadingOf(sea.direction + static_cast<float>(turn)),
         random.Uniform()});
  }
  return waves;
}

}  // namespace kinema::fluid
