#include "core/fluid/water/ocean.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/base/parallel.h"
#include "core/fluid/looks.h"
#include "core/fluid/water/wave_sums.h"

namespace kinema::fluid {
namespace {

float Ramp(float from, float to, float x) {
  return std::clamp((x - from) / (to - from), 0.0F, 1.0F);
}

class Sea final : public WaterSurface {
 public:
  struct Parcel {
    Vec3 shift, velocity;
    float depth = 0, foam = 0;
  };

  Sea(const Ocean& ocean, const NodeView& view)
      : depths_(view.state.pieces.Get<OceanState>().depths),
        height_(view.state.properties.Get(ocean.height)),
        choppiness_(view.state.properties.Get(ocean.choppiness)) {
    OceanState::Derived& derived = *view.state.pieces.Get<OceanState>().derived;
    std::call_once(derived.made, [&] {
      derived.table.emplace(
          depths_.size() == 4 ? Plan{ocean.plan.size} : ocean.Soundings(),
          depths_, ocean.waves, ocean.ShortestWavelength());
    });
    table_ = &*derived.table;
    clock_ = {LaneArray<float>(table_->width), LaneArray<float>(table_->width)};
    for (size_t i = 0; i < ocean.waves.size(); ++i) {
      const Wave& wave = ocean.waves[i];
      const double hertz =
          std::sqrt(view.state.pieces.Get<OceanState>().gravity /
                    (2 * std::numbers::pi * wave.wavelength));
      const double turns = wave.phase - hertz * view.model.TimeAt(view.step);
      clock_.phases[i] = static_cast<float>(turns - std::floor(turns));
      clock_.frequencies[i] = static_cast<float>(2 * std::numbers::pi * hertz);
    }
  }

  // The water whose place of rest is `point`.
  Parcel ParcelOf(Vec2 point) const {
    // A wave breaks once it is 0.78 as high as the water is deep (McCowan,
    // 1894).
    constexpr float kBreakingAmplitude = 0.39F;
    // Beyond this, crests would loop.
    constexpr float kMostSteepness = 0.55F;
    const Plan::Spot spot = table_->plan.SpotOf(point);
    const float depth = spot.Read(depths_);
    const float excess = height_ * spot.Read(table_->amplitudes) /
                         (kBreakingAmplitude * depth + 1e-6F);
    const float rise = height_ / std::max(excess, 1.0F);
    const float steepness = spot.Read(table_->steepnesses) + 1e-9F;
    const float sway = std::min(rise * choppiness_, kMostSteepness / steepness);
    const WaveSum sum = SumWaves(*table_, clock_, point);
    // Foam trails the crests that are steep, and those that the bed trips up.
    const float crest = std::max(sum.bunching, 0.85F * sum.earlier_bunching);
    const float whitecap = Ramp(0.42F, 0.62F, crest * rise);
    const float surf =
        Ramp(0.65F, 1, excess) *
        Ramp(0, 0.9F, crest / steepness + 0.3F * Ramp(1, 3, excess));
    return {sum.shift * Vec3{sway, rise, sway},
            sum.velocity * Vec3{sway, rise, sway}, depth,
            std::max(whitecap, surf)};
  }

  WaterPoint At(Vec2 point) const override {
    Parcel parcel = ParcelOf(point);
    for (int i = 0; i < 2; ++i)
      parcel = ParcelOf({point.x - parcel.shift.x, point.y - parcel.shift.z});
    return {std::max(parcel.shift.y, -parcel.depth), -parcel.depth,
            parcel.velocity};
  }

 private:
  std::span<const float> depths_;
  float height_, choppiness_;
  const WaveTable* table_ = nullptr;
  WaveClock clock_;
};

}  // namespace

Plan Ocean::Soundings() const {
  constexpr int kMostSoundings = 96;
  return {plan.size, std::min(plan.columns, kMostSoundings),
          std::min(plan.rows, kMostSoundings)};
}

float Ocean::ShortestWavelength() const {
  return 3.5F * std::max(plan.pitch().x, plan.pitch().y);
}

void Ocean::AddPieces(int64_t /*step*/, Pieces& pieces) const {
  pieces.Add(OceanState());
}

void Ocean::Begin(std::span<const float> ground, float gravity,
                  NodeState& state) const {
  std::vector<float> depths(ground.size());
  std::ranges::transform(ground, depths.begin(), [&](float level) {
    return level == -kInfinity ? depth : std::max(-level, 0.0F);
  });
  state.pieces.Mutable<OceanState>().gravity = gravity;
  const Plan soundings = Soundings();
  std::vector<float>& kept = state.pieces.Mutable<OceanState>().depths;
  for (int row = 0; row < soundings.rows; ++row) {
    for (int column = 0; column < soundings.columns; ++column)
      kept.push_back(plan.SpotOf(soundings.PointOf(column, row)).Read(depths));
  }
  if (const auto [least, most] = std::ranges::minmax(kept);
      most - least < 1e-3F * most)
    kept.assign(4, most);
}

bool Ocean::IsSound(const NodeView& view) const {
  const std::vector<float>& depths = view.state.pieces.Get<OceanState>().depths;
  return (depths.size() == 4 || depths.size() == Soundings().count()) &&
         std::ranges::all_of(depths,
                             [](float x) { return x >= 0 && x < kInfinity; });
}

std::unique_ptr<WaterSurface> Ocean::SurfaceOf(const NodeView& view) const {
  return std::make_unique<Sea>(*this, view);
}

void Ocean::Look(const NodeView& view, const LookOptions& /*options*/,
                 Arena& arena, NodeFrame& frame) const {
  // The depth in metres at which it has half of its colour.
  constexpr float kClearDepth = 1.5F;
  const Sea sea(*this, view);
  const Material material =
      WaterMaterialOr(view, {0.03F, 0.25F, 0.42F, 1}, 0.12F);
  const auto positions = arena.Allocate<Vec3>(plan.count());
  const auto colors = arena.Allocate<ColorBytes>(plan.count());
  const auto foam = arena.Allocate<float>(plan.count());
  ParallelFor(plan.count(), 1024, [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; ++i) {
      const Vec3 rest = mesh->positions[i];
      const Sea::Parcel parcel = sea.ParcelOf({rest.x, rest.z});
      positions[i] = rest + parcel.shift;
      foam[i] = parcel.foam;
      colors[i] = Tint(material.color,
                       kClearDepth / (kClearDepth + parcel.depth), foam[i]);
    }
  });
  double squares = 0, white = 0;
  for (size_t i = 0; i < positions.size(); ++i) {
    squares += positions[i].y * positions[i].y;
    white += foam[i];
  }
  const auto count = static_cast<double>(positions.size());
  frame.signals.push_back(
      {"significant_height", 4 * std::sqrt(squares / count)});
  frame.signals.push_back({"foam", white / count});
  Draw(view, material, positions, colors, arena, frame);
}

}  // namespace kinema::fluid
