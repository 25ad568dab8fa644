#include "core/fluid/region.h"

#include <algorithm>

namespace kinema::fluid {

std::optional<Region> Region::Of(const Node& node, const NodeState& state,
                                 int copy) {
  Region region;
  region.shape_ = node.shape->In(state);
  region.pose_ = node.CopyPose(state, copy);
  const std::optional<Affine> inverse = Inverse(region.pose_);
  if (!inverse) return std::nullopt;
  region.inverse_ = *inverse;
  region.bounds_ = region.shape_.kind == ShapeKind::kPlane
                       ? Bounds{Vec3::All(-kInfinity), Vec3::All(kInfinity)}
                       : Transformed(region.pose_, BoundsOf(region.shape_));
  return region;
}

float Region::DistanceTo(Vec3 point) const {
  const Vec3 own = inverse_.Point(point);
  if (!shape_.is_primitive())
    return shape_.surface->Contains(own) ? -kInfinity : kInfinity;
  const Proximity nearest = ProximityToPrimitive(shape_, own);
  return nearest.distance / Length(inverse_.TransposedVector(nearest.normal));
}

Drains::Drains(const Model& model) : model_(model) {
  for (int i = 0; i < model.node_count(); ++i) {
    if (model.node(i).Find<Sink>() != nullptr) nodes_.push_back(i);
  }
}

void Drains::Find(const State& state, int node,
                  std::vector<Drain>& drains) const {
  drains.clear();
  for (const int index : nodes_) {
    const Node& owner = model_.node(index);
    const Sink& sink = *owner.Find<Sink>();
    const auto names_it = [&](int reference) {
      return model_.place(index, reference).node == node;
    };
    if (!sink.affects.empty() && std::ranges::none_of(sink.affects, names_it))
      continue;
    const NodeState& own = state.nodes[index];
    for (int copy = 0; copy < owner.copy_count(); ++copy) {
      if (const std::optional<Region> region = Region::Of(owner, own, copy))
        drains.push_back({*region, own.properties.Get(sink.flow)});
    }
  }
}

}  // namespace kinema::fluid
