// Walls as a grid sees them. A face is closed if a wall comes between the
// centres on its two sides, so a wall may be thinner than a cell.

#ifndef KINEMA_CORE_FLUID_GRID_OBSTACLES_H_
#define KINEMA_CORE_FLUID_GRID_OBSTACLES_H_

#include <array>
#include <span>
#include <vector>

#include "core/fluid/grid/field.h"
#include "core/fluid/walls/wall_search.h"
#include "core/world/flow.h"

namespace kinema::fluid {

struct Barrier {
  ptrdiff_t face = 0;
  int axis = 0;
  // The wall's, in m/s along that axis of the grid.
  float velocity = 0;
  WallContact contact;
};

class Obstacles {
 public:
  // In cells. A centre that is nearer to a wall is within it. Round numbers put
  // walls through centres, where rounding would otherwise choose the side.
  static constexpr float kLeastClearance = 0.0137F;

  // Looks only from the cells where `wanted` is positive, unless it is null.
  void Find(const Surroundings& around, const GridLayout& layout,
            const GridPlacement& placement, const Field* wanted, Crew& crew);

  // 0 or 1.
  const FaceField& openings() const { return openings_; }
  FaceField& openings() { return openings_; }
  // 0 for a cell whose centre is within a solid. If cells were wanted, each
  // other has what a liquid at rest would leave in it, which is 1 away from
  // walls.
  const Field& room() const { return room_; }
  // One for each closed face, but for those deep within solids.
  std::span<const Barrier> barriers() const { return barriers_; }

 private:
  float RoomAmong(std::span<const WallContact> contacts) const;
  void Examine(Cell cell, WallSearch& search, std::vector<Barrier>& barriers);

  const Surroundings* around_ = nullptr;
  bool measures_room_ = false;
  GridLayout layout_;
  GridPlacement placement_;
  std::array<Vec3, 3> axes_;
  FaceField openings_;
  Field room_;
  std::vector<std::vector<Barrier>> blocks_;
  std::vector<Barrier> barriers_;
  std::array<WallSearch, Crew::kMostMembers> searches_;
};

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_GRID_OBSTACLES_H_
