#include "core/animation/root_motion.h"

#include <cmath>
#include <string_view>

namespace kinema {
namespace {

struct Journey {
  static constexpr std::string_view kName = "root_motion";

  void Fields(FieldVisitor& visit) {
    visit("travel", travel);
    visit("axes", axes);
  }

  // The move is in the parent's space, and the turn in the node's.
  RootTravel travel;
  // The node's rotation and scale when it was last placed.
  Affine axes;
};

Affine AxesOf(const Posing& posing) {
  const Node& node = posing.model.node(posing.node);
  return ToAffine(Transform{.rotation = posing.values().Get(node.rotation),
                            .scale = posing.values().Get(node.scale)});
}

}  // namespace

void RootMotion::Add(const RootTravel& travel, const Posing& posing,
                     Pieces& pieces) {
  auto& [total, axes] = pieces.Mutable<Journey>();
  const Affine mean = Lerp(axes, AxesOf(posing), 0.5F);
  const RootTravel on = RootTravel{.yaw = total.yaw} * travel;
  const auto along = [&](int axis) {
    return mean.x[axis] * on.x + mean.y[axis] * on.y + mean.z[axis] * on.z;
  };
  total = {total.x + along(0), total.y + along(1), total.z + along(2), on.yaw};
}

void RootMotion::AddPieces(int64_t /*step*/, Pieces& pieces) const {
  pieces.Add(Journey());
}

absl::Status RootMotion::Move(const Posing& posing, Affine& world,
                              Jumps& /*jumped*/, Pieces& pieces) const {
  auto& journey = pieces.Mutable<Journey>();
  journey.axes = AxesOf(posing);
  const Affine travel = ToAffine(journey.travel);
  world = world * Affine{travel.x, travel.y, travel.z};
  world.origin += posing.ParentPose().Vector(travel.origin);
  return absl::OkStatus();
}

bool RootMotion::IsSound(const NodeView& view) const {
  const auto& journey = view.state.pieces.Get<Journey>();
  const auto [x, y, z, yaw] = journey.travel;
  return std::abs(x) + std::abs(y) + std::abs(z) + std::abs(yaw) < 1e30 &&
         IsFinite(journey.axes);
}

}  // namespace kinema
