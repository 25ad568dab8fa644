#include "core/fluid/water/water_system.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/base/parallel.h"
#include "core/base/status.h"
#include "core/fluid/region.h"
#include "core/fluid/water/floating.h"
#include "core/fluid/water/layer_solver.h"
#include "core/geometry/sweep.h"
#include "core/world/force_fields.h"

namespace kinema::fluid {
namespace {

// The columns and rows whose vertices lie within a box, if any do.
struct VertexRange {
  VertexRange(const Plan& plan, const Bounds& box) {
    const auto span = [](float low, float high, float extent, int count) {
      const auto spans = static_cast<float>(count - 1);
      return std::array{
          static_cast<int>(std::clamp(std::ceil((low / extent + 0.5F) * spans),
                                      0.0F, spans + 1)),
          static_cast<int>(
              std::clamp(std::floor((high / extent + 0.5F) * spans) + 1, 0.0F,
                         spans + 1))};
    };
    columns = span(box.min.x, box.max.x, plan.size.x, plan.columns);
    rows = span(box.min.z, box.max.z, plan.size.y, plan.rows);
  }

  template <typename Visit>
  void ForEach(const Visit& visit) const {
    for (int row = rows[0]; row < rows[1]; ++row) {
      for (int column = columns[0]; column < columns[1]; ++column)
        visit(column, row);
    }
  }

  std::array<int, 2> columns, rows;
};

class WaterSystem final : public System {
 public:
  explicit WaterSystem(const Model& model) : model_(model), sinks_(model) {
    for (int i = 0; i < model.node_count(); ++i) {
      if (model.node(i).Find<Water>() != nullptr) waters_.push_back(i);
      if (model.node(i).Find<WaterSource>() != nullptr) sources_.push_back(i);
    }
  }

  bool NeedsColliders() const override { return !waters_.empty(); }

  absl::Status Start(std::span<const int> added, const Interval& still,
                     State& state) override {
    for (const int node : added) {
      if (const auto* water = model_.node(node).Find<Water>())
        water->Begin(SoundGround(node, *water, still.colliders, state),
                     Length(still.fields.gravity()), state.nodes[node]);
    }
    return absl::OkStatus();
  }

  absl::Status Simulate(const Interval& interval, State& state) override {
    for (const int node : waters_) {
      const Node& owner = model_.node(node);
      const Water& water = *owner.Find<Water>();
      const auto* layer = owner.Find<Layer>();
      if (layer != nullptr && !StepLayer(node, *layer, interval, state)) {
        return InNode(owner.id,
                      Invalid("its water is too fast for its grid; try "
                              "a coarser one, or a higher rate"));
      }
      NodeState& own = state.nodes[node];
      const auto surface = water.SurfaceOf({model_, owner, own, state.step});
      floating_.Float(
          model_,
          {water, *surface, IsometryOf(own.world),
           own.properties.Get(water.density), interval.fields.gravity()},
          interval, state);
      if (layer != nullptr) Displace(*layer, interval.seconds, own);
    }
    return absl::OkStatus();
  }

 private:
  bool IsGround(int node, const Water& water, const Collider& collider) const {
    if (water.bed.empty()) {
      return collider.body < 0 && !collider.hollow &&
             model_.schedule().lively[collider.node] == 0;
    }
    return std::ranges::any_of(water.bed, [&](int reference) {
      return model_.place(node, reference).node == collider.node;
    });
  }

  // The highest of the bed over or under each vertex.
  std::vector<float> SoundGround(int node, const Water& water,
                                 const Colliders& colliders,
                                 const State& state) const {
    constexpr float kReach = 1e4F;
    const Isometry frame = IsometryOf(state.nodes[node].world);
    const Affine to_water = Relative(frame, {}).Scaled();
    std::vector<float> ground(water.plan.count(), -kInfinity);
    ParallelFor(ground.size(), 256, [&](size_t begin, size_t end) {
      for (size_t i = begin; i < end; ++i) {
        // Just inside, so that ground of the same size is not missed at its
        // rim.
        const Vec3 rest = water.mesh->positions[i] * (1 - 1e-5F);
        const auto at = [&](float y) {
          return frame.Point({rest.x, y, rest.z});
        };
        Bounds line = {at(kReach), at(kReach)};
        line.Grow(at(-kReach));
        colliders.ForEachNear(line, [&](const Collider& collider) {
          if (!IsGround(node, water, collider)) return;
          ground[i] = std::max(ground[i],
                               TopOf(collider, to_water * collider.end, rest));
        });
      }
    });
    return ground;
  }

  // `pose` takes the collider's shape to the water's space.
  static float TopOf(const Collider& collider, const Affine& pose, Vec3 rest) {
    const Affine inverse = Inverse(pose).value_or(Affine());
    if (collider.shape.kind == ShapeKind::kPlane) {
      return inverse.y.y > 0 ? -inverse.Point(rest).y / inverse.y.y
                             : -kInfinity;
    }
    const Bounds box =
        Transformed(pose, BoundsOf(collider.shape)).Padded(0.01F);
    const BallSweep drop = {.from = inverse.Point({rest.x, box.max.y, rest.z}),
                            .to = inverse.Point({rest.x, box.min.y, rest.z}),
                            .radius = 1e-4F,
                            .tolerance = 1e-5F,
                            .to_local = inverse};
    const std::optional<SweepHit> hit =
        collider.parts != nullptr
            ? Sweep(*collider.shape.surface, *collider.parts, drop)
            : Sweep(collider.shape, drop);
    return hit ? Lerp(box.max.y, box.min.y, hit->fraction) - drop.radius
               : -kInfinity;
  }

  // Those under a region's widest part, or else the nearest to `center`.
  Spring SpringUnder(const Layer& layer, const Isometry& frame,
                     const std::optional<Region>& region, Vec3 center) const {
    const Plan& plan = layer.plan;
    Spring spring;
    Vec3 middle = frame.InversePoint(center);
    const auto add = [&](int column, int row) {
      spring.vertices.push_back(row * plan.columns + column);
      spring.rise += layer.AreaOf(column, row);
    };
    if (region && IsFinite(region->bounds().size())) {
      const Bounds box =
          Transformed(Relative(frame, {}).Scaled(), region->bounds());
      middle = box.center();
      VertexRange(plan, box).ForEach([&](int column, int row) {
        const Vec2 point = plan.PointOf(column, row);
        if (region->Holds(frame.Point({point.x, middle.y, point.y})))
          add(column, row);
      });
    }
    if (spring.vertices.empty()) {
      const Vec3 half = Vec3{plan.pitch().x, 0, plan.pitch().y} * 0.5F;
      VertexRange(plan, {middle - half, middle + half}).ForEach(add);
    }
    // For a unit of flow.
    spring.rise = 1 / (spring.rise + 1e-30F);
    return spring;
  }

  bool StepLayer(int node, const Layer& layer, const Interval& interval,
                 State& state) {
    NodeState& own = state.nodes[node];
    const Isometry frame = IsometryOf(own.world);
    std::vector<Spring> springs;
    for (const int index : sources_) {
      const Node& owner = model_.node(index);
      const WaterSource& source = *owner.Find<WaterSource>();
      const NodeState& at = state.nodes[index];
      for (int copy = 0; copy < owner.copy_count(); ++copy) {
        Spring& spring = springs.emplace_back(SpringUnder(
            layer, frame,
            owner.shape ? Region::Of(owner, at, copy) : std::nullopt,
            owner.CopyPose(at, copy).origin));
        spring.rise *= at.properties.Get(source.flow);
        spring.amplitude = at.properties.Get(source.amplitude);
        spring.frequency = at.properties.Get(source.frequency);
      }
    }
    sinks_.Find(state, node, drains_);
    auto& kept = own.pieces.Mutable<LayerState>();
    for (const Drain& drain : drains_) {
      Spring& spring = springs.emplace_back(Spring{.drains = true});
      for (uint32_t i = 0; i < kept.depths.size() && !layer.is_ripples(); ++i) {
        if (kept.depths[i] > 0 &&
            drain.region.Holds(frame.Point(layer.mesh->positions[i] +
                                           Vec3{0, kept.bed[i], 0}))) {
          spring.vertices.push_back(i);
        }
      }
    }
    bool finite = true;
    Crew::Assemble(layer.plan.count() / 4096, [&](Crew& crew) {
      finite = solver_.Step({layer, own.properties, kept, springs,
                             Length(interval.fields.gravity()),
                             model_.TimeAt(state.step - 1), interval.seconds},
                            crew);
    });
    return finite;
  }

  // Water that bodies push aside is heaped where they are, and runs off as
  // waves.
  void Displace(const Layer& layer, float seconds, NodeState& own) {
    // A body feels its own heap, so only a share is raised. That is taken back
    // at a rate in 1/s, so that no water is made.
    constexpr float kHeapedShare = 0.5F, kLevelingRate = 0.3F;
    const Plan& plan = layer.plan;
    heaps_.assign(plan.count(), 0);
    for (const auto& [center, radius, volume] : floating_.displacements()) {
      const float reach =
          2 * std::max({radius, plan.pitch().x, plan.pitch().y});
      const VertexRange range(plan, Bounds{center, center}.Padded(reach));
      const auto weight = [&, center = center](int column, int row) {
        const Vec2 point = plan.PointOf(column, row);
        return std::max(reach - std::abs(point.x - center.x), 0.0F) *
               std::max(reach - std::abs(point.y - center.z), 0.0F);
      };
      float total = 1e-30F;
      range.ForEach([&](int column, int row) {
        total += weight(column, row) * layer.AreaOf(column, row);
      });
      range.ForEach([&, volume = volume](int column, int row) {
        heaps_[row * plan.columns + column] +=
            weight(column, row) * volume / total;
      });
    }
    auto& kept = own.pieces.Mutable<LayerState>();
    const float share = -std::expm1(-kLevelingRate * seconds);
    for (size_t i = 0; i < heaps_.size(); ++i) {
      float change = kHeapedShare * heaps_[i] - kept.displaced[i] * share;
      if (!layer.is_ripples()) change = std::max(change, -kept.depths[i]);
      if (std::abs(change) < 1e-9F) continue;
      kept.displaced[i] += change;
      kept.depths[i] += change;
    }
  }

  const Model& model_;
  std::vector<int> waters_, sources_;
  Drains sinks_;
  std::vector<Drain> drains_;
  LayerSolver solver_;
  Floating floating_;
  std::vector<float> heaps_;
};

}  // namespace

std::unique_ptr<System> MakeWaterSystem(const Model& model) {
  return std::make_unique<WaterSystem>(model);
}

}  // namespace kinema::fluid
