// Where one can stand and step among the colliders that are still: a grid of
// columns, each with a spot on every floor that has room, so that a way can
// lead under a bridge and over it.

#ifndef KINEMA_CORE_AGENTS_GROUND_WALK_MAP_H_
#define KINEMA_CORE_AGENTS_GROUND_WALK_MAP_H_

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/agents/ground/terrain.h"
#include "core/base/crew.h"

namespace kinema::agents {

using SpotId = int32_t;
inline constexpr SpotId kNoSpot = -1;

class WalkMap {
 public:
  struct Plan {
    Stature stature;
    std::optional<float> level;
    // The first cell's corner.
    Flat corner;
    float spacing = 0;
    int columns = 0, rows = 0;

    friend bool operator==(const Plan&, const Plan&) = default;
  };
  struct Spot {
    Vec3 position;
    // To the nearest wall or drop, if that is near.
    float clearance = 0;
    // Toward -X, +X, -Z and +Z.
    std::array<SpotId, 4> links = {kNoSpot, kNoSpot, kNoSpot, kNoSpot};
  };

  // It keeps a reference to `facets`.
  WalkMap(const Plan& plan, const Facets& facets, Crew& crew);

  const Plan& plan() const { return plan_; }
  size_t size() const { return spots_.size(); }
  const Spot& operator[](SpotId id) const { return spots_[id]; }
  bool AreJoined(SpotId a, SpotId b) const {
    return islands_[a] == islands_[b];
  }

  bool Covers(Flat point) const;
  // The nearest that one who stands there can step to. Beyond the map, one on
  // its border.
  SpotId SpotAt(Vec3 feet) const;
  // The nearest within `range`, whatever lies between.
  SpotId SpotNear(Vec3 point, float range) const;
  // Whether a straight walk from one to the other keeps as clear of walls as
  // its ends are, or a little more than it needs to.
  bool IsStraight(SpotId from, SpotId to) const;

  // Calls `visit(spot)` for each in the cells that `box` meets, or the nearest
  // such.
  template <typename Visit>
  void ForEachSpot(const Bounds& box, const Visit& visit) const {
    const auto [left, back] = CellOf(Flat::Of(box.min));
    const auto [right, front] = CellOf(Flat::Of(box.max));
    for (int row = back; row <= front; ++row) {
      const int first = row * plan_.columns;
      for (SpotId id = starts_[first + left]; id < starts_[first + right + 1];
           ++id)
        visit(id);
    }
  }

 private:
  std::array<int, 2> CellOf(Flat point) const;
  std::optional<Spot> Stand(Flat center, float floor) const;
  void AddColumn(Flat center, std::vector<Spot>& spots) const;
  bool IsWalled(Vec3 from, Flat to) const;
  void Link(int cell, int other, int axis);
  void MarkDropsAndIslands();

  Plan plan_;
  const Facets& facets_;
  std::vector<SpotId> starts_;
  std::vector<Spot> spots_;
  std::vector<uint32_t> islands_;
};

}  // namespace kinema::agents

#endif  // KINEMA_CORE_AGENTS_GROUND_WALK_MAP_H_
