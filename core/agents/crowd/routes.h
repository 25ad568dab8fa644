#ifndef KINEMA_CORE_AGENTS_CROWD_ROUTES_H_
#define KINEMA_CORE_AGENTS_CROWD_ROUTES_H_

#include <optional>
#include <vector>

#include "core/agents/crowd/approach.h"
#include "core/agents/crowd/crowd.h"
#include "core/agents/ground/charts.h"
#include "core/agents/ground/path_finder.h"
#include "core/agents/herd.h"

namespace kinema::agents {

// Weidmann's share of the free speed at a density in 1/m² ("Transporttechnik
// der Fussgänger", 1993).
float WeidmannShare(float density);

// One crowd's ways to its places. It is Scratch.
class Routes {
 public:
  struct Workspace {
    PathFinder finder;
    std::vector<SpotId> path;
  };

  Routes(const Herd& herd, const Crowd& crowd) : herd_(herd), crowd_(crowd) {}

  // `chart` may be null.
  void BeginStep(Chart* chart, bool terrain_changed);
  // Readies the fields to a place, on one thread.
  void Prepare(int place, const Terrain& terrain, const Walkers& walkers);

  // Infinite if there is no way. With `queues`, a crowded metre counts for
  // more.
  float LengthTo(int place, Vec3 feet, bool queues) const;
  // The way to go now, of unit length or zero. It looks again for a corner if
  // `due`. The approach is to the wish's place, if it has one.
  Flat Heading(const Wish& wish, Vec3 feet, const Approach& approach, bool due,
               Workspace& workspace, Walker& walker) const;

 private:
  struct Fields {
    // Null if the way is straight, or the place is off the map.
    const TravelField* plain = nullptr;
    // Without a map, whether it is too far above or below the ground.
    bool off_ground = false;
    std::optional<TravelField> crowded;
    // What that was made from.
    Area area;
    uint64_t censuses = 0;
  };

  std::vector<float> SlownessFrom(std::span<const Sample> census,
                                  const TravelField& plain) const;
  void FindCorner(Vec3 point, Vec3 feet, Workspace& workspace,
                  Walker& walker) const;
  Flat Descend(const Fields& fields, Vec3 feet, bool due, Workspace& workspace,
               Walker& walker) const;

  const Herd& herd_;
  const Crowd& crowd_;
  Chart* chart_ = nullptr;
  WalkMap::Plan plan_;
  std::vector<Fields> fields_;
};

}  // namespace kinema::agents

#endif  // KINEMA_CORE_AGENTS_CROWD_ROUTES_H_
