#include "core/fluid/liquid/liquid_system.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/base/status.h"
#include "core/fluid/hybrid/hybrid_solver.h"
#include "core/fluid/liquid/births.h"
#include "core/fluid/sph/sph_solver.h"

namespace kinema::fluid {
namespace {

// A substep is never shorter than this share of that of a liquid at rest.
constexpr float kLeastSubstepShare = 1.0F / 24;
constexpr float kMostLiquidSubsteps = 10000;
constexpr size_t kParticlesPerThread = 1024;

class LiquidSystem final : public System {
 public:
  explicit LiquidSystem(const Model& model) : model_(model), sinks_(model) {
    for (int i = 0; i < model.node_count(); ++i) {
      if (const auto* source = model.node(i).Find<Liquid>())
        BasinFor(*source).pool.portions.push_back({i, source});
    }
  }

  bool NeedsColliders() const override { return !basins_.empty(); }

  absl::Status Start(std::span<const int> added, const Interval& still,
                     State& state) override {
    if (basins_.empty()) return absl::OkStatus();
    GatherStart(state);
    for (Sheet& sheet : sheets_) sheet.GatherEnd(state, 0);
    for (const int node : added) {
      const auto* source = model_.node(node).Find<Liquid>();
      if (source == nullptr) continue;
      std::vector<Vec3> others;
      for (const Portion& portion : BasinFor(*source).pool.portions) {
        const auto& kept = state.nodes[portion.node].pieces.Get<LiquidState>();
        others.insert(others.end(), kept.positions.begin(),
                      kept.positions.end());
      }
      around_.Begin(model_, still,
                    ShapeBounds(node, state).Padded(source->spacing), nullptr,
                    sheets_);
      KINEMA_RETURN_IF_ERROR(
          InNode(model_.node(node).id,
                 FillShape(model_, node, around_, others, state)));
    }
    return absl::OkStatus();
  }

  void GatherStart(const State& state) override {
    if (!knows_sheets_) FindSheets(state);
    for (Sheet& sheet : sheets_) sheet.GatherStart(state);
  }

  absl::Status Simulate(const Interval& interval, State& state) override {
    for (Sheet& sheet : sheets_) sheet.GatherEnd(state, interval.seconds);
    float mass = 0;
    for (Basin& basin : basins_) {
      Pool& pool = basin.pool;
      pool.Load(interval.fields, sinks_, state);
      if (interval.seconds >
          kMostLiquidSubsteps * basin.solver->LongestSubstep(pool, 0)) {
        return InNode(model_.node(pool.portions[0].node).id,
                      Invalid("even at rest it needs over {:g} substeps in a "
                              "step; raise the scene's `rate`",
                              kMostLiquidSubsteps));
      }
      bool finite = true;
      Crew::Assemble(pool.size() / kParticlesPerThread, [&](Crew& crew) {
        finite = Step(interval, basin, crew, state);
      });
      if (!finite) {
        return InNode(model_.node(pool.portions[0].node).id,
                      Invalid("its particles are no longer finite; try weaker "
                              "forces"));
      }
      pool.Store(state);
      around_.HandOver(model_, state);
      for (const Portion& portion : pool.portions)
        mass +=
            static_cast<float>(portion.count) * portion.mass * pool.unit_mass();
    }
    for (Sheet& sheet : sheets_) sheet.HandOver(mass, state);
    return absl::OkStatus();
  }

 private:
  struct Basin {
    Pool pool;
    std::unique_ptr<LiquidSolver> solver;
  };

  Basin& BasinFor(const Liquid& source) {
    for (Basin& basin : basins_) {
      const Liquid& first = *basin.pool.portions[0].source;
      if (first.method == source.method && first.spacing == source.spacing)
        return basin;
    }
    basins_.push_back({.solver = source.method == LiquidMethod::kSph
                                     ? MakeSphSolver()
                                     : MakeHybridSolver()});
    return basins_.back();
  }

  // Without a liquid, only those that still bear the load of one matter.
  void FindSheets(const State& state) {
    knows_sheets_ = true;
    for (int i = 0; i < model_.node_count(); ++i) {
      const NodeState& node = state.nodes[i];
      for (const auto& component : model_.node(i).components) {
        if (!component->DeformingMeshOf(node)) continue;
        if (!basins_.empty() || !node.pieces.Get<MeshLoads>().vertices.empty())
          sheets_.emplace_back(i, *component);
      }
    }
  }

  Bounds ShapeBounds(int node, const State& state) const {
    const auto region = Region::Of(model_.node(node), state.nodes[node]);
    return region ? region->bounds() : Bounds();
  }

  // The fastest that any liquid is poured.
  static float PouringSpeed(const Pool& pool, const State& state) {
    float speed = 0;
    for (const Portion& portion : pool.portions) {
      if (!portion.source->pour) continue;
      const PropertyValues& values = state.nodes[portion.node].properties;
      speed = std::max(speed, Length(values.Get(portion.source->velocity)));
    }
    return speed;
  }

  // Returns whether the pool stays finite.
  bool Step(const Interval& interval, Basin& basin, Crew& crew, State& state) {
    // In m/s: what a step may add to any particle's speed.
    constexpr float kSurge = 5;
    Pool& pool = basin.pool;
    const float seconds = interval.seconds, pouring = PouringSpeed(pool, state);
    float fastest = pool.FastestSpeed();
    Bounds reach = pool.BoundsOf(0, pool.size());
    for (const Portion& portion : pool.portions) {
      if (portion.source->pour) reach.Grow(ShapeBounds(portion.node, state));
    }
    around_.Begin(
        model_, interval,
        reach.Padded(4 * pool.spacing + (2 * std::max(fastest, pouring) +
                                         kSurge + pool.gravity * seconds) *
                                            seconds),
        &state, sheets_);
    for (float from = 0; from < 1 && std::isfinite(fastest);) {
      const float to = from + NextShare(basin, std::max(fastest, pouring),
                                        seconds, 1 - from);
      around_.BeginSubstep(from, to > 1 - 1e-6F ? 1 : to);
      for (size_t i = 0; i < pool.portions.size(); ++i) {
        const Portion& portion = pool.portions[i];
        if (!portion.source->pour) continue;
        PourLayers(model_, i, interval.start_poses[portion.node], from, around_,
                   pool, state);
      }
      if (pool.size() > 0) basin.solver->Advance(pool, around_, crew);
      around_.EndSubstep();
      ++pool.report.substeps;
      fastest = pool.FastestSpeed();
      pool.RemoveDrained(state);
      from = to > 1 - 1e-6F ? 1 : to;
    }
    return std::isfinite(fastest);
  }

  // What is `left` of the step is split evenly.
  float NextShare(const Basin& basin, float fastest, float seconds,
                  float left) const {
    const Pool& pool = basin.pool;
    for (const Wall& wall : around_.walls())
      fastest = std::max(fastest,
                         std::min(wall.speed, 2 * pool.report.closing_speed));
    // Spilt drops may fall for ever. Beyond the speed of a fall of 50 spacings,
    // only speed toward something counts.
    const float usual = std::max(10 * std::sqrt(pool.gravity * pool.spacing),
                                 60 * pool.spacing);
    const float speed =
        std::min(fastest, std::max(usual, 1.5F * pool.report.closing_speed));
    const float longest =
        std::max(basin.solver->LongestSubstep(pool, speed),
                 basin.solver->LongestSubstep(pool, 0) * kLeastSubstepShare);
    return left / std::clamp(std::ceil(left * seconds / longest - 1e-3F), 1.0F,
                             std::ceil(kMostLiquidSubsteps * left));
  }

  const Model& model_;
  Drains sinks_;
  std::vector<Basin> basins_;
  std::vector<Sheet> sheets_;
  bool knows_sheets_ = false;
  Surroundings around_;
};

}  // namespace

std::unique_ptr<System> MakeLiquidSystem(const Model& model) {
  return std::make_unique<LiquidSystem>(model);
}

}  // namespace kinema::fluid
