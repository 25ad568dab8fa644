#ifndef KINEMA_CORE_WORLD_FLOW_H_
#define KINEMA_CORE_WORLD_FLOW_H_

#include <array>

#include "core/base/isometry.h"
#include "core/geometry/grid_layout.h"

namespace kinema {

// Where a grid stands in the world.
struct GridPlacement {
  // From cells to the world.
  Vec3 Point(Vec3 cells) const { return corner.Point(cells * spacing); }
  Vec3 InversePoint(Vec3 point) const {
    return corner.InversePoint(point) / spacing;
  }

  friend bool operator==(const GridPlacement&, const GridPlacement&) = default;

  Isometry corner;
  float spacing = 1;
};

// The air's motion within a grid, beyond the wind around it.
struct Flow {
  GridLayout layout;
  GridPlacement placement;
  // On the faces, along the grid's axes. They lie in the State.
  std::array<const float*, 3> velocities = {};
  // The wind that those include, along the same axes.
  Vec3 wind;
};

}  // namespace kinema

#endif  // KINEMA_CORE_WORLD_FLOW_H_
