// The shapes of some nodes, as a figure steps on them or keeps clear of them.

#ifndef KINEMA_CORE_FIGURE_SCENERY_H_
#define KINEMA_CORE_FIGURE_SCENERY_H_

#include <optional>
#include <span>
#include <vector>

#include "core/collision/probing.h"
#include "core/collision/solid.h"
#include "core/world/system.h"

namespace kinema::figure {

// In world space, for one step.
class Scenery {
 public:
  // `references` are the posed node's.
  Scenery(const Posing& posing, std::span<const int> references);

  // An error unless each names a node with a shape.
  static absl::Status Check(const Model& model, int node,
                            std::span<const int> references);

  bool empty() const { return solids_.empty(); }
  // The first surface straight down.
  std::optional<SurfaceHit> Under(Vec3 point) const;
  // Negative inside, and no more than `reach`.
  float DistanceTo(Vec3 point, float reach) const;

 private:
  std::vector<std::pair<Solid, Isometry>> solids_;
};

}  // namespace kinema::figure

#endif  // KINEMA_CORE_FIGURE_SCENERY_H_
