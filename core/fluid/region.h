// The shapes of sources and sinks, where they stand.

#ifndef KINEMA_CORE_FLUID_REGION_H_
#define KINEMA_CORE_FLUID_REGION_H_

#include <optional>
#include <vector>

#include "core/world/system.h"

namespace kinema::fluid {

// A primitive, all that is under a plane, or a closed mesh. In world space.
class Region {
 public:
  // Nothing if it is scaled flat. The node has a shape.
  static std::optional<Region> Of(const Node& node, const NodeState& state,
                                  int copy = 0);

  const Shape& shape() const { return shape_; }
  const Affine& pose() const { return pose_; }
  // Infinite for a plane.
  const Bounds& bounds() const { return bounds_; }

  // Negative inside. A mesh gives only the sign, as an infinity.
  float DistanceTo(Vec3 point) const;
  bool Holds(Vec3 point) const {
    return bounds_.Overlaps({point, point}) && DistanceTo(point) <= 0;
  }

 private:
  Shape shape_;
  Affine pose_, inverse_;
  Bounds bounds_;
};

// The fields mean what those of the scene's `sink` do.
struct Sink final : Component {
  bool Animates() const override { return false; }

  Slot<float> flow;
  // Among the node's references; empty for all.
  std::vector<int> affects;
};

struct Drain {
  Region region;
  float flow = 0;
};

// The sinks of a Model.
class Drains {
 public:
  explicit Drains(const Model& model);

  // Those that drain one node.
  void Find(const State& state, int node, std::vector<Drain>& drains) const;

 private:
  const Model& model_;
  std::vector<int> nodes_;
};

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_REGION_H_
