#include "core/figure/scenery.h"

#include "core/base/status.h"
#include "core/collision/point_query.h"
#include "core/collision/ray_cast.h"

namespace kinema::figure {
namespace {

constexpr int64_t kEffortOfAProbe = 10'000'000;

}  // namespace

Scenery::Scenery(const Posing& posing, std::span<const int> references) {
  for (const int reference : references) {
    const int index = posing.model.place(posing.node, reference).node;
    const Node& node = posing.model.node(index);
    const NodeState& state = posing.state.nodes[index];
    for (int copy = 0; node.shape && copy < node.copy_count(); ++copy) {
      const Transform pose = Decompose(node.CopyPose(state, copy));
      if (std::optional<Solid> solid =
              MakeSolid(node.shape->In(state), pose.scale, {}))
        solids_.emplace_back(*std::move(solid),
                             Isometry{pose.position, pose.rotation});
    }
  }
}

absl::Status Scenery::Check(const Model& model, int node,
                            std::span<const int> references) {
  for (const int reference : references) {
    const Place place = model.place(node, reference);
    if (model.node(place.node).shape && place.member.owner == Owner::kNode)
      continue;
    return InField(model.node(node).references[reference].field,
                   Invalid("{} is not a node with a shape",
                           Quoted(model.AddressOf(place))));
  }
  return absl::OkStatus();
}

std::optional<SurfaceHit> Scenery::Under(Vec3 point) const {
  std::optional<SurfaceHit> first;
  for (const auto& [solid, pose] : solids_) {
    Effort effort(kEffortOfAProbe);
    if (const auto hit = CastRay(solid, pose, {Vec3d::From(point), {0, -1, 0}},
                                 first ? first->distance : 1e6F, effort))
      first = hit;
  }
  return first;
}

float Scenery::DistanceTo(Vec3 point, float reach) const {
  for (const auto& [solid, pose] : solids_) {
    Effort effort(kEffortOfAProbe);
    if (const auto hit =
            ClosestPoint(solid, pose, point, std::max(reach, 0.0F), effort))
      reach = std::min(reach, hit->distance);
  }
  return reach;
}

}  // namespace kinema::figure
