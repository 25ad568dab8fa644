#ifndef KINEMA_CORE_FLUID_WALLS_WALL_SEARCH_H_
#define KINEMA_CORE_FLUID_WALLS_WALL_SEARCH_H_

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "core/fluid/walls/surroundings.h"

namespace kinema::fluid {

// Finds the walls at points that lie close together. Each thread has its own.
class WallSearch {
 public:
  static constexpr size_t kMostContacts = 6;

  // Takes the walls that may enter `box`, and returns whether there are any.
  // `grain` is the fluid's spacing.
  bool Focus(const Surroundings& around, const Bounds& box, float grain);

  // One contact for each flat or convex piece of wall, nearest first. They last
  // until the next search.
  std::span<const WallContact> Near(Vec3 point, float range);

  // All that is within `range`, nearest first, at so many seconds into the
  // substep.
  std::span<const WallContact> Gather(Vec3 point, float range, float time);

  // Whether a point on `front`'s side of its plane cannot meet `contact`.
  bool IsHidden(const WallContact& contact, const WallContact& front,
                float time) const;

  bool HasWall(bool moving) const {
    return std::ranges::any_of(
        near_, [&](const Wall* wall) { return (wall->speed > 0) == moving; });
  }

  // A bound on how far a move over the substep goes relative to any wall.
  float TravelOf(Vec3 point, Vec3 move) const;

  // Whether it is inside a closed mesh or under a height field, at any depth.
  bool IsBuried(Vec3 point) const;

 private:
  // A point in the space of a wall's shape, or of one of its parts.
  struct Inquiry {
    const Wall& wall;
    Vec3 point;
    float range = 0;
    // How far the wall has come since the substep began.
    Vec3 shift;
    Vec3 local;
    uint32_t part = 0;
    const Isometry* placement = nullptr;

    Vec3 ToWorld(Vec3 own) const;
  };

  void Ask(Inquiry inquiry);
  void AskShape(const Inquiry& inquiry, const Shape& shape);
  void AskInnerWalls(const Inquiry& inquiry, const Shape& shape);
  void AskTriangles(const Inquiry& inquiry, const Surface& surface);
  void AskSheet(const Wall& wall, Vec3 point, float range, float time);
  void Offer(const Inquiry& inquiry, Proximity nearest);
  std::array<Vec3, 3> CornersOf(const WallContact& contact, float time) const;

  const Surroundings* around_ = nullptr;
  float grain_ = 0;
  std::vector<const Wall*> near_;
  std::vector<WallContact> found_;
};

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_WALLS_WALL_SEARCH_H_
