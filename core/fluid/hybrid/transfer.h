// Between particles and the staggered grid around them, by tents. Velocities
// are in spacings a second.

#ifndef KINEMA_CORE_FLUID_HYBRID_TRANSFER_H_
#define KINEMA_CORE_FLUID_HYBRID_TRANSFER_H_

#include <span>

#include "core/fluid/grid/field.h"
#include "core/fluid/liquid/cell_sort.h"
#include "core/fluid/liquid/touches.h"
#include "core/world/flow.h"

namespace kinema::fluid {

struct LiquidGrid {
  // Around the sorted pool but for its spray, as far as a bound on its cells
  // allows. What is left outside flies freely.
  void Surround(const Pool& pool, std::span<const uint64_t> keys);

  Vec3 CellsOf(Quad place) const {
    return quad::Store(place) / CellSort::kCellWidth - first;
  }
  bool Holds(Vec3 cells) const {
    return Bounds{Vec3::All(1), layout.extent() - Vec3::All(1)}.Overlaps(
        {cells, cells});
  }

  GridLayout layout;
  GridPlacement placement;
  // In cells from the pool's origin.
  Vec3 first;

  FaceField velocities, face_masses;
  // The velocities that the particles brought.
  FaceField brought;
  // In cells, the moves that even out the particles.
  FaceField shifts;
  // The share of each cell that particles fill, and that times their masses.
  Field fills, masses;
  // Of each cell's room, how much is filled.
  Field shares;
  // In pascals.
  Field pressures;
};

// The pool is sorted. A particle shares itself among the cells that are not
// behind its walls.
void Deposit(const Pool& pool, const Touches& touches, Crew& crew,
             LiquidGrid& grid);

// Sets the particles' velocities, and their moves over `h` seconds.
void Collect(const LiquidGrid& grid, float h, Crew& crew, Pool& pool,
             std::span<Quad> moves);

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_HYBRID_TRANSFER_H_
