// The maps and fields that crowds share. They depend on nothing but the State,
// and are made again when what they were made from changes.

#ifndef KINEMA_CORE_AGENTS_GROUND_CHARTS_H_
#define KINEMA_CORE_AGENTS_GROUND_CHARTS_H_

#include <list>
#include <map>
#include <optional>
#include <tuple>

#include "core/agents/ground/travel_field.h"

namespace kinema::agents {

class Chart {
 public:
  Chart(const WalkMap::Plan& plan, const Facets& facets, Crew& crew)
      : map_(plan, facets, crew) {}

  const WalkMap& map() const { return map_; }
  // It lasts until `place` is asked for with another area.
  const TravelField& FieldTo(Place place, const Area& area);

 private:
  struct Kept {
    Area area;
    TravelField field;
  };

  WalkMap map_;
  std::map<std::tuple<int, Owner, int>, Kept> fields_;
};

class Charts {
 public:
  struct Need {
    Stature stature;
    std::optional<float> level;
    float spacing = 0;
    // Whether it is needed even where nothing is in the way.
    bool always = false;
  };

  // `interest` holds the starts and goals, of which there are `field_count`.
  void Begin(const Terrain& terrain, bool terrain_changed,
             const Bounds& interest, size_t field_count);
  // Null if every way is straight. It lasts until the Begin after next.
  Chart* Find(const Need& need, Crew& crew);

 private:
  WalkMap::Plan PlanFor(const Need& need) const;

  const Facets* facets_ = nullptr;
  Bounds interest_, everything_, walls_;
  double most_cells_ = 0;
  std::list<Chart> used_, unused_;
};

}  // namespace kinema::agents

#endif  // KINEMA_CORE_AGENTS_GROUND_CHARTS_H_
