#include "core/agents/crowd/routes.h"

#include <algorithm>
#include <cmath>

namespace kinema::agents {
namespace {

// In radii: a goal that moves gets a new field each time that it has gone this
// far.
constexpr float kGoalLattice = 5;

// A census, spread over cells of five radii.
class Congestion {
 public:
  struct Cell {
    // For people of the usual size, in 1/m².
    float density = 0;
    Flat flux;
  };

  Congestion(const WalkMap::Plan& plan, std::span<const Sample> census)
      : corner_(plan.corner),
        width_(std::max(5 * plan.stature.radius, plan.spacing)),
        columns_(static_cast<size_t>(static_cast<float>(plan.columns) *
                                     plan.spacing / width_) +
                 3),
        rows_(static_cast<size_t>(static_cast<float>(plan.rows) * plan.spacing /
                                  width_) +
              3),
        cells_(columns_ * rows_) {
    const float each = std::pow(5 * plan.stature.radius / width_, 2.0F);
    for (const Sample& sample : census) {
      Around(sample.position, [&](size_t i, float weight) {
        cells_[i].density += weight * each;
        cells_[i].flux += sample.velocity * (weight * each);
      });
    }
  }

  Cell At(Flat point) const {
    Cell sum;
    Around(point, [&](size_t i, float weight) {
      sum.density += cells_[i].density * weight;
      sum.flux += cells_[i].flux * weight;
    });
    return sum;
  }

 private:
  template <typename Visit>
  void Around(Flat point, const Visit& visit) const {
    const Flat at = (point - corner_) * (1 / width_);
    if (!(at.x >= 0 && at.z >= 0 && at.x < static_cast<float>(columns_ - 1) &&
          at.z < static_cast<float>(rows_ - 1)))
      return;
    const size_t first =
        static_cast<size_t>(at.z) * columns_ + static_cast<size_t>(at.x);
    const float x = at.x - std::floor(at.x), z = at.z - std::floor(at.z);
    visit(first, (1 - x) * (1 - z));
    visit(first + 1, x * (1 - z));
    visit(first + columns_, (1 - x) * z);
    visit(first + columns_ + 1, x * z);
  }

  Flat corner_;
  float width_;
  size_t columns_, rows_;
  std::vector<Cell> cells_;
};

}  // namespace

float WeidmannShare(float density) {
  return std::max(
      1 - std::exp(-1.913F * (1 / std::max(density, 1e-3F) - 1 / 5.4F)), 0.0F);
}

void Routes::BeginStep(Chart* chart, bool terrain_changed) {
  chart_ = chart;
  if (chart == nullptr || terrain_changed || chart->map().plan() != plan_)
    fields_.clear();
  if (chart != nullptr) plan_ = chart->map().plan();
  fields_.resize(herd_.landmarks.size());
}

// Those who go the same way are less in the way, and those who come against it
// more. After Treuille, Cooper and Popović, "Continuum Crowds", 2006.
std::vector<float> Routes::SlownessFrom(std::span<const Sample> census,
                                        const TravelField& plain) const {
  constexpr float kLeastShare = 0.03F, kUsualSpeedInRadii = 6.7F;
  const WalkMap& map = chart_->map();
  const Congestion congestion(plan_, census);
  std::vector<float> slowness(map.size(), 1);
  for (SpotId id = 0; std::cmp_less(id, map.size()); ++id) {
    const auto [density, flux] = congestion.At(Flat::Of(map[id].position));
    if (density == 0 || plain[id] == kInfinity) continue;
    const float along = Dot(flux, plain.DirectionAt(map, id)) /
                        (kUsualSpeedInRadii * crowd_.radius);
    const float free =
        WeidmannShare(density - 0.8F * std::clamp(along, -density, density));
    // From two people a square metre on, it can only go as they do.
    const float caught = std::clamp(density - 1.5F, 0.0F, 1.0F);
    slowness[id] =
        1 / std::max(Lerp(free, std::min(along / density, free), caught),
                     kLeastShare);
  }
  return slowness;
}

void Routes::Prepare(int place, const Terrain& terrain,
                     const Walkers& walkers) {
  const Landmark& mark = herd_.landmarks[place];
  Fields& fields = fields_[place];
  if (chart_ == nullptr) {
    const auto floor = terrain.FloorUnder(
        Flat::Of(mark.area.center())
            .At(mark.area.bounds().max.y + 2 * crowd_.step_height),
        walkers.floor());
    fields.off_ground =
        mark.herd == nullptr && !terrain.IsLively(mark.place.node) &&
        !(floor && IsAtHeightOf(mark.area, *floor, crowd_.stature()));
    return;
  }
  Area area = mark.area;
  if (terrain.IsLively(mark.place.node) || mark.herd != nullptr) {
    const float unit = kGoalLattice * plan_.stature.radius;
    Vec3 center = area.center();
    for (int axis = 0; axis < 3; ++axis)
      center[axis] = std::round(center[axis] / unit) * unit;
    area = Area::Disc(
        center,
        std::max(unit, area.is_solid()
                           ? unit + Length(Flat::Of(area.bounds().size())) / 2
                           : 0));
  }
  fields.plain = chart_->map().Covers(Flat::Of(area.center()))
                     ? &chart_->FieldTo(mark.place, area)
                     : nullptr;
  if (fields.plain == nullptr || !crowd_.heeds_queues()) return;
  if (fields.crowded && fields.area == area &&
      fields.censuses == walkers.censuses)
    return;
  fields.crowded.emplace(chart_->map(), area,
                         SlownessFrom(walkers.census, *fields.plain));
  fields.area = area;
  fields.censuses = walkers.censuses;
}

float Routes::LengthTo(int place, Vec3 feet, bool queues) const {
  const Fields& fields = fields_[place];
  if (!herd_.landmarks[place].is_present() || fields.off_ground)
    return kInfinity;
  if (fields.plain == nullptr)
    return herd_.landmarks[place].area.DistanceTo(Flat::Of(feet));
  const SpotId spot = chart_->map().SpotAt(feet);
  if (spot == kNoSpot) return kInfinity;
  return queues && fields.crowded ? (*fields.crowded)[spot]
                                  : (*fields.plain)[spot];
}

void Routes::FindCorner(Vec3 point, Vec3 feet, Workspace& workspace,
                        Walker& walker) const {
  const WalkMap& map = chart_->map();
  const SpotId from = map.SpotAt(feet),
               to = map.SpotNear(point, 4 * plan_.spacing);
  walker.way = Walker::Way::kStraight;
  if (from == kNoSpot || to == kNoSpot) return;
  if (!map.AreJoined(from, to)) {
    walker.way = Walker::Way::kNone;
  } else if (!map.IsStraight(from, to)) {
    workspace.finder.Find(map, from, to, workspace.path);
    walker.corner = Flat::Of(map[FirstCorner(map, workspace.path)].position);
    walker.way = Walker::Way::kByCorner;
  }
}

// Zero where the rest of the way is straight.
Flat Routes::Descend(const Fields& fields, Vec3 feet, bool due,
                     Workspace& workspace, Walker& walker) const {
  constexpr size_t kLongestTrace = 400;
  const WalkMap& map = chart_->map();
  const bool by_corners = crowd_.routing == Routing::kShortestPath;
  if (by_corners && !due && walker.way == Walker::Way::kByCorner)
    return Direction(walker.corner - Flat::Of(feet));
  const TravelField& field = crowd_.skirts_queues() && fields.crowded
                                 ? *fields.crowded
                                 : *fields.plain;
  const SpotId spot = map.SpotAt(feet);
  walker.way = spot != kNoSpot && field[spot] == kInfinity
                   ? Walker::Way::kNone
                   : Walker::Way::kStraight;
  if (spot == kNoSpot || walker.way == Walker::Way::kNone || field[spot] == 0)
    return {};
  const Flat to_spot = Flat::Of(map[spot].position - feet);
  if (Length(to_spot) > 2 * plan_.spacing) return Direction(to_spot);
  if (!by_corners) return field.DirectionAt(map, spot);
  field.Trace(map, spot, kLongestTrace, workspace.path);
  walker.corner = Flat::Of(map[FirstCorner(map, workspace.path)].position);
  walker.way = Walker::Way::kByCorner;
  return Direction(walker.corner - Flat::Of(feet));
}

Flat Routes::Heading(const Wish& wish, Vec3 feet, const Approach& approach,
                     bool due, Workspace& workspace, Walker& walker) const {
  using Way = Walker::Way;
  if (wish.kind == Wish::Kind::kNothing ||
      wish.kind == Wish::Kind::kDirection) {
    walker.way = Way::kUnknown;
    return wish.kind == Wish::Kind::kNothing ? Flat()
                                             : Direction(Flat::Of(wish.vector));
  }
  const Flat at = Flat::Of(feet);
  due = due || walker.way == Way::kUnknown ||
        (walker.way == Way::kByCorner &&
         Length(walker.corner - at) < crowd_.radius);
  Vec3 point = wish.vector;
  if (wish.kind == Wish::Kind::kPlace) {
    if (fields_[wish.place].off_ground) {
      walker.way = Way::kNone;
      return {};
    }
    const Area& area = herd_.landmarks[wish.place].area;
    const auto [edge, straight] = approach;
    if (chart_ == nullptr) {
      walker.way = Way::kStraight;
      return straight;
    }
    // A little inside, since its edge would only ever be neared.
    point = (edge + straight * (crowd_.radius / 8)).At(area.center().y);
    if (fields_[wish.place].plain != nullptr) {
      const Flat way =
          Descend(fields_[wish.place], feet, due, workspace, walker);
      return way != Flat() || walker.way == Way::kNone
                 ? way
                 : Direction(Flat::Of(point) - at);
    }
  }
  if (chart_ == nullptr) {
    walker.way = Way::kStraight;
  } else if (due) {
    FindCorner(point, feet, workspace, walker);
  }
  if (walker.way == Way::kNone) return {};
  return Direction(
      (walker.way == Way::kByCorner ? walker.corner : Flat::Of(point)) - at);
}

}  // namespace kinema::agents
