#include "core/fluid/cloud/cloud.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/fluid/cloud/densities.h"
#include "core/fluid/looks.h"

namespace kinema::fluid {
namespace {

class CloudSystem final : public System {
 public:
  explicit CloudSystem(const Model& model) {
    for (int i = 0; i < model.node_count(); ++i) {
      if (const auto* cloud = model.node(i).Find<Cloud>())
        clouds_.emplace_back(i, cloud);
    }
  }

  absl::Status Simulate(const Interval& interval, State& state) override {
    for (const auto& [node, cloud] : clouds_) {
      const PropertyValues& values = state.nodes[node].properties;
      auto& kept = state.nodes[node].pieces.Mutable<CloudState>();
      kept.renewals += values.Get(cloud->frequency) * interval.seconds;
      kept.drifted += values.Get(cloud->drift) * interval.seconds;
      for (int axis = 0; axis < 3; ++axis)
        kept.drifted[axis] =
            std::remainder(kept.drifted[axis], cloud->size()[axis]);
    }
    return absl::OkStatus();
  }

 private:
  std::vector<std::pair<int, const Cloud*>> clouds_;
};

}  // namespace

std::vector<Puff> HeapPuffs(Vec3 size, uint32_t count, Random random) {
  const float room = std::sqrt(size.x * size.z / static_cast<float>(count));
  const float usual =
      std::min({0.2F * room, 0.27F * size.y, 0.2F * size.x, 0.2F * size.z});
  const Vec2 start = {random.Uniform(), random.Uniform()};
  std::vector<Puff> puffs;
  for (uint32_t i = 0; i < count; ++i) {
    // The plastic number's steps spread any count of them evenly.
    const auto spread = [&](float first, double step, float extent) {
      const auto share = static_cast<float>(std::fmod(first + i * step, 1));
      return count == 1 ? 0 : (share - 0.5F) * (extent - 4 * usual);
    };
    const Vec3 base = {spread(start.x, 0.7548776662, size.x), -0.3F * size.y,
                       spread(start.y, 0.5698402910, size.z)};
    const float radius =
        usual * (count == 1 ? 1 : 0.6F + 0.4F * random.Uniform());
    for (uint32_t k = 0; k < kPuffsInHeap; ++k) {
      // The first is the core, the next two its towers, and the rest its
      // skirts.
      const bool tower = k == 1 || k == 2;
      const float own = radius * (k == 0 ? 1 : 0.5F + 0.25F * random.Uniform());
      const float angle = 2.4F * static_cast<float>(k) + random.Signed();
      const float out =
          k == 0 ? 0
                 : radius * (tower ? 0.45F : 0.9F + 0.35F * random.Uniform());
      const float up = 0.6F * own + (tower ? 0.75F * radius : 0);
      puffs.push_back(
          {base + Vec3{out * std::cos(angle), up, 0.8F * out * std::sin(angle)},
           Vec3{1, tower ? 1 : 0.8F, 1} * own});
    }
  }
  return puffs;
}

void Cloud::AddPieces(int64_t /*step*/, Pieces& pieces) const {
  pieces.Add(CloudState());
}

bool Cloud::IsSound(const NodeView& view) const {
  const auto& kept = view.state.pieces.Get<CloudState>();
  return Length(kept.drifted) <= Length(size()) && std::isfinite(kept.renewals);
}

void Cloud::Look(const NodeView& view, const LookOptions& /*options*/,
                 Arena& arena, NodeFrame& frame) const {
  const auto density = arena.Allocate<float>(GridLayout(cells).cell_count());
  SampleCloud(*this, view, density);
  frame.signals.push_back(
      {"volume", std::pow(spacing, 3) *
                     std::accumulate(density.begin(), density.end(), 0.0)});
  for (float& cell : density) cell *= view.state.properties.Get(opacity);
  frame.drawables.push_back({VolumeDrawable{cells, size(), density},
                             MaterialOr(view, {1, 1, 1, 1}, 1)});
}

std::unique_ptr<System> MakeCloudSystem(const Model& model) {
  return std::make_unique<CloudSystem>(model);
}

}  // namespace kinema::fluid
