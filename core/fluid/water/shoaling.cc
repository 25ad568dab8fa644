#include "core/fluid/water/shoaling.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>

#include "core/base/parallel.h"

namespace kinema::fluid {
namespace {

constexpr double kFullTurn = 2 * std::numbers::pi;
constexpr double kUnreached = std::numeric_limits<double>::infinity();
// Shallower water, and land, are taken to be this deep.
constexpr float kLeastDepth = 0.02F;

// One wave's way over the plan.
class Passage {
 public:
  Passage(const Plan& plan, std::span<const float> depths, const Wave& wave)
      : plan_(plan),
        depths_(depths),
        wave_(wave),
        pitch_{plan.pitch().x, plan.pitch().y},
        deep_(kFullTurn / wave.wavelength),
        number_(
            Dispersion(deep_, std::max(std::ranges::max(depths), kLeastDepth))
                .number),
        phases_(plan.count(), kUnreached),
        fluxes_(plan.count()),
        ways_(plan.count()) {
    for (const float depth : depths)
      local_.emplace_back(deep_, std::max(depth, kLeastDepth));
    StartAtEdges();
    // Zhao, "A Fast Sweeping Method for Eikonal Equations", 2005.
    for (int sweep = 0; sweep < 5; ++sweep)
      Sweep(sweep % 2 == 1, sweep / 2 == 1);
    CarryEnergy();
  }

  void Write(size_t wave, float shortest, WaveTable& table) const {
    // Where rays cross, this theory has no bound of its own.
    constexpr double kMostGrowth = 2.5;
    const double along_x = number_ * wave_.direction.x / kFullTurn;
    const double along_z = number_ * wave_.direction.y / kFullTurn;
    table.along_x[wave] = static_cast<float>(along_x);
    table.along_z[wave] = static_cast<float>(along_z);
    for (size_t i = 0; i < plan_.count(); ++i) {
      const Vec2 point = PointOf(i);
      const auto [number, group_share] = local_[i];
      const double amplitude =
          wave_.amplitude *
          std::min(std::sqrt(fluxes_[i] / group_share), kMostGrowth) *
          std::clamp(2 * kFullTurn / (number * shortest) - 1, 0.0, 1.0);
      // Orbits flatten as the bed comes near.
      const double sway = amplitude * number / deep_;
      const auto set = [&](WaveTable::Column column, double value) {
        table.numbers[(i * WaveTable::kColumnCount + column) * table.width +
                      wave] = static_cast<float>(value);
      };
      set(WaveTable::kDelay,
          phases_[i] / kFullTurn - along_x * point.x - along_z * point.y);
      set(WaveTable::kAmplitude, amplitude);
      set(WaveTable::kSwayX, sway * ways_[i].x);
      set(WaveTable::kSwayZ, sway * ways_[i].y);
      set(WaveTable::kSteepness, sway * number);
    }
  }

 private:
  Vec2 PointOf(size_t i) const {
    return plan_.PointOf(static_cast<int>(i % plan_.columns),
                         static_cast<int>(i / plan_.columns));
  }
  // Counted from the corner that the wave comes in by, or from another.
  size_t IndexOf(int column, int row, bool turn_x = false,
                 bool turn_z = false) const {
    if ((wave_.direction.x < 0) != turn_x) column = plan_.columns - 1 - column;
    if ((wave_.direction.y < 0) != turn_z) row = plan_.rows - 1 - row;
    return static_cast<size_t>(row) * plan_.columns + column;
  }

  // By Snell's law, as if the depth went on unchanged beyond each edge.
  void StartAtEdges() {
    const Vec2 corner = PointOf(IndexOf(0, 0));
    phases_[IndexOf(0, 0)] = number_ * (double{wave_.direction.x} * corner.x +
                                        double{wave_.direction.y} * corner.y);
    const auto step = [&](size_t from, size_t to, double across, double pitch) {
      const double number = local_[to].number, kept = number_ * across;
      phases_[to] =
          phases_[from] +
          pitch * std::sqrt(std::max(number * number - kept * kept, 0.0));
    };
    for (int i = 1; i < plan_.columns; ++i)
      step(IndexOf(i - 1, 0), IndexOf(i, 0), wave_.direction.y, pitch_[0]);
    for (int i = 1; i < plan_.rows; ++i)
      step(IndexOf(0, i - 1), IndexOf(0, i), wave_.direction.x, pitch_[1]);
  }

  // The neighbour along an axis that the wave reaches first, or `i` if none
  // does before it.
  size_t Upstream(size_t i, int axis) const {
    const size_t stride = axis == 0 ? 1 : plan_.columns;
    const size_t count = axis == 0 ? plan_.columns : plan_.rows;
    const size_t at = i / stride % count;
    size_t first = i;
    if (at > 0 && phases_[i - stride] < phases_[first]) first = i - stride;
    if (at + 1 < count && phases_[i + stride] < phases_[first])
      first = i + stride;
    return first;
  }

  void Sweep(bool turn_x, bool turn_z) {
    const double wx = 1 / (pitch_[0] * pitch_[0]),
                 wz = 1 / (pitch_[1] * pitch_[1]);
    for (int row = 0; row < plan_.rows; ++row) {
      for (int column = 0; column < plan_.columns; ++column) {
        const size_t i = IndexOf(column, row, turn_x, turn_z);
        const double a = phases_[Upstream(i, 0)], b = phases_[Upstream(i, 1)];
        const double number = local_[i].number;
        double phase = std::min(a + number * pitch_[0], b + number * pitch_[1]);
        if (phase > std::max(a, b)) {
          phase = (wx * a + wz * b +
                   std::sqrt((wx + wz) * number * number -
                             wx * wz * (a - b) * (a - b))) /
                  (wx + wz);
        }
        phases_[i] = std::min(phases_[i], phase);
      }
    }
  }

  // What enters a cell leaves it, taken in the order that the wave arrives.
  void CarryEnergy() {
    std::vector<uint32_t> order(plan_.count());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](uint32_t i) { return phases_[i]; });
    for (const uint32_t i : order) {
      const std::array from = {Upstream(i, 0), Upstream(i, 1)};
      std::array<double, 2> way = {};
      for (int axis = 0; axis < 2; ++axis) {
        way[axis] = (phases_[i] - phases_[from[axis]]) /
                    (pitch_[axis] * local_[i].number) *
                    (from[axis] < i ? 1 : -1);
      }
      // Across an edge that it enters by, it keeps its number.
      const double kept = number_ / local_[i].number;
      if (from[0] == i && i % plan_.columns == IndexOf(0, 0) % plan_.columns)
        way[0] = kept * wave_.direction.x;
      if (from[1] == i && i / plan_.columns == IndexOf(0, 0) / plan_.columns)
        way[1] = kept * wave_.direction.y;
      ways_[i] = {static_cast<float>(way[0]), static_cast<float>(way[1])};
      double in = 0, out = 0;
      for (int axis = 0; axis < 2; ++axis) {
        if (from[axis] == i) continue;
        const Vec2 before = ways_[from[axis]];
        const double along =
            (axis == 0 ? before.x : before.y) * (from[axis] < i ? 1 : -1);
        in += fluxes_[from[axis]] * std::max(along, 0.0) / pitch_[axis];
        out += std::abs(way[axis]) / pitch_[axis];
      }
      const bool arrives = out * (pitch_[0] + pitch_[1]) > 1e-2;
      fluxes_[i] = depths_[i] <= 0 ? 0 : arrives ? in / out : 1;
    }
  }

  const Plan& plan_;
  std::span<const float> depths_;
  const Wave& wave_;
  std::array<double, 2> pitch_;
  // In deep water, and where it is deepest.
  double deep_, number_;
  std::vector<Dispersion> local_;
  // In radians, and as shares of that in deep water.
  std::vector<double> phases_, fluxes_;
  std::vector<Vec2> ways_;
};

}  // namespace

WaveTable::WaveTable(const Plan& vertices, std::span<const float> depths,
                     std::span<const Wave> waves, float shortest)
    : plan(vertices),
      width(RoundUpToLanes(std::max<size_t>(waves.size(), 1))),
      numbers(plan.count() * kColumnCount * width),
      along_x(width),
      along_z(width) {
  ParallelFor(waves.size(), 1, [&](size_t i, size_t /*end*/) {
    Passage(plan, depths, waves[i]).Write(i, shortest, *this);
  });
  const auto size_of = [&](size_t vertex, Column column) {
    const float* first = At(vertex) + column * width;
    return std::sqrt(std::inner_product(first, first + width, first, 0.0F));
  };
  for (size_t i = 0; i < plan.count(); ++i) {
    amplitudes.push_back(size_of(i, kAmplitude));
    steepnesses.push_back(size_of(i, kSteepness));
  }
}

}  // namespace kinema::fluid
