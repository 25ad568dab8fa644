#include "core/nature/sway.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/geometry/noise.h"
#include "core/world/field_samples.h"
#include "core/world/model.h"

namespace kinema::nature {
namespace {

struct SwayState {
  static constexpr std::string_view kName = "sway";
  void Fields(FieldVisitor& visit) {
    visit("step", step);
    visit("bends", bends);
    visit("spins", spins);
  }

  // That the bends are of.
  int64_t step = 0;
  // Rotation vectors in the node's space, and their rates.
  std::vector<Vec3> bends, spins;
};

class SwaySystem final : public System {
 public:
  explicit SwaySystem(const Model& model) : model_(model) {
    for (int i = 0; i < model.node_count(); ++i) {
      if (const Sway* sway = model.node(i).Find<Sway>())
        plants_.emplace_back(i, sway);
    }
  }

  absl::Status Animate(State& state) override {
    for (const auto& [node, sway] : plants_)
      Sway::Bend(state.step, static_cast<float>(1 / model_.settings().rate),
                 state.nodes[node]);
    return absl::OkStatus();
  }

  absl::Status Simulate(const Interval& interval, State& state) override {
    for (const auto& [node, sway] : plants_) {
      interval.fields.FindActingOn(node, forces_);
      sway->FeelWind(forces_, model_.TimeAt(state.step), interval.seconds,
                     state.nodes[node]);
    }
    return absl::OkStatus();
  }

 private:
  const Model& model_;
  std::vector<std::pair<int, const Sway*>> plants_;
  Forces forces_;
};

}  // namespace

std::span<const Vec3> Sway::BendsOf(const NodeState& state) {
  return state.pieces.Get<SwayState>().bends;
}

void Sway::AddPieces(int64_t step, Pieces& pieces) const {
  pieces.Add(SwayState{step});
}

bool Sway::IsSound(const NodeView& view) const {
  const auto& own = view.state.pieces.Get<SwayState>();
  const auto is_finite = [](Vec3 v) { return IsFinite(v); };
  return own.bends.size() == own.spins.size() &&
         (own.bends.empty() || own.bends.size() == stem_count) &&
         std::ranges::all_of(own.bends, is_finite) &&
         std::ranges::all_of(own.spins, is_finite);
}

void Sway::Bend(int64_t step, float seconds, NodeState& state) {
  if (state.pieces.Get<SwayState>().step == step) return;
  auto& own = state.pieces.Mutable<SwayState>();
  own.step = step;
  for (size_t i = 0; i < own.bends.size(); ++i)
    own.bends[i] += own.spins[i] * seconds;
}

void Sway::FeelWind(const Forces& forces, double time, float seconds,
                    NodeState& state) const {
  // In radians over the plant's height, for each (m/s)² across its trunk; and
  // the most.
  constexpr float kCompliance = 0.004F, kMostBend = 0.9F;
  // The seconds for which a force field's push counts as wind.
  constexpr float kResponse = 0.25F;
  constexpr float kDampingRatio = 0.15F, kThinnest = 6;
  if (BendsOf(state).empty() && forces.wind == Vec3() && forces.varying.empty())
    return;
  const std::vector<Stem> stems =
      plant->BranchesAt(state.properties, BendsOf(state)).stems;
  std::vector<Vec3> places(stems.size());
  float height = 1e-6F, thickest = 1e-9F;
  for (size_t i = 0; i < stems.size(); ++i) {
    places[i] = state.world.Point(stems[i].end);
    height = std::max(height, Length(stems[i].end));
    thickest = std::max(thickest, stems[i].start_radius);
  }
  std::vector<FieldSample> samples(stems.size());
  SampleFields(forces, seconds / 2, places, samples);
  const Quat to_own = Conjugate(Decompose(state.world).rotation);
  const float gusts = state.properties.Get(gustiness),
              compliance = kCompliance * state.properties.Get(flexibility);
  // A tree of 5 m sways about once in two seconds.
  const float trunk_rate = 2 * kPi * 1.1F / std::sqrt(height);
  const auto drift = static_cast<float>(std::fmod(0.6 * time, 4096));
  auto& own = state.pieces.Mutable<SwayState>();
  own.bends.resize(stems.size());
  own.spins.resize(stems.size());
  deform::ForEachIndex(stems.size(), 256, [&](size_t i) {
    const Stem& stem = stems[i];
    Vec3 wind = Rotate(to_own, samples[i].wind + (samples[i].acceleration -
                                                  forces.acceleration) *
                                                     kResponse);
    const Vec3 eddy =
        stem.end * (1.5F / height) + Vec3{-drift, 0.37F, 0.7F * drift};
    wind += Vec3{Noise(eddy, 1), Noise(eddy, 2), Noise(eddy, 3)} *
            (gusts * Length(wind));
    const float thinness =
        std::min(thickest / std::max(stem.start_radius, 1e-9F), kThinnest);
    Vec3 lean = Cross(stem.heading, wind) * (compliance * Length(wind));
    lean = IsFinite(lean) ? lean / (1 + Length(lean) / kMostBend) : Vec3();
    const float rate = std::min(trunk_rate * std::sqrt(thinness), 1 / seconds);
    const Vec3 goal =
        lean * (thinness * Distance(stem.start, stem.end) / height);
    own.spins[i] =
        (own.spins[i] + (goal - own.bends[i]) * (rate * rate * seconds)) /
        (1 + 2 * kDampingRatio * rate * seconds);
  });
}

std::unique_ptr<System> MakeSystem(const Model& model) {
  return std::make_unique<SwaySystem>(model);
}

}  // namespace kinema::nature
