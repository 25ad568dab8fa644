#ifndef KINEMA_CORE_FLUID_WATER_HULL_H_
#define KINEMA_CORE_FLUID_WATER_HULL_H_

#include <vector>

#include "core/geometry/shape.h"

namespace kinema::fluid {

// The space that a shape keeps water out of, in cells. A hollow shape is taken
// to be sealed, and an open mesh to be a boat as large as its convex hull.
struct Hull {
  struct Cell {
    Vec3 center;
    float volume = 0;
  };

  Hull() = default;
  explicit Hull(const Shape& source);

  Shape shape;
  Vec3 cell_size;
  // Empty if it has no volume.
  std::vector<Cell> cells;
};

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_WATER_HULL_H_
