#ifndef KINEMA_CORE_FLUID_HYBRID_HYBRID_WORK_H_
#define KINEMA_CORE_FLUID_HYBRID_HYBRID_WORK_H_

#include "core/fluid/grid/obstacles.h"
#include "core/fluid/hybrid/transfer.h"

namespace kinema::fluid {

// What every part of a substep on the grid works on.
struct HybridWork {
  bool IsLiquid(ptrdiff_t cell) const { return grid.shares[cell] > 0.5F; }
  bool IsWet(int axis, ptrdiff_t face) const {
    return IsLiquid(face) || IsLiquid(face - grid.layout.stride(axis));
  }
  float CellMass() const { return 8 * pool.unit_mass(); }

  LiquidGrid& grid;
  Pool& pool;
  Obstacles& obstacles;
  Surroundings& around;
  Crew& crew;
};

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_HYBRID_HYBRID_WORK_H_
