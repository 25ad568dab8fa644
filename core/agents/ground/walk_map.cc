#include "core/agents/ground/walk_map.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "core/base/disjoint_sets.h"

namespace kinema::agents {
namespace {

bool SegmentsCross(Flat a, Flat b, Flat c, Flat d) {
  const Flat across = (b - a).right(), other = (d - c).right();
  return Dot(across, c - a) * Dot(across, d - a) <= 0 &&
         Dot(other, a - c) * Dot(other, b - c) < 0;
}

}  // namespace

WalkMap::WalkMap(const Plan& plan, const Facets& facets, Crew& crew)
    : plan_(plan),
      facets_(facets),
      starts_(static_cast<size_t>(plan.columns) * plan.rows + 1) {
  std::vector<std::vector<Spot>> rows(plan.rows);
  crew.ForEach(rows.size(), 4, [&](size_t row) {
    for (int column = 0; column < plan.columns; ++column) {
      const size_t before = rows[row].size();
      AddColumn(plan.corner + Flat{static_cast<float>(column) + 0.5F,
                                   static_cast<float>(row) + 0.5F} *
                                  plan.spacing,
                rows[row]);
      starts_[row * plan.columns + column] =
          static_cast<SpotId>(rows[row].size() - before);
    }
  });
  std::exclusive_scan(starts_.begin(), starts_.end(), starts_.begin(), 0);
  spots_.reserve(starts_.back());
  for (std::vector<Spot>& row : rows) {
    spots_.insert(spots_.end(), row.begin(), row.end());
    row = std::vector<Spot>();
  }
  crew.ForEach(starts_.size() - 1, 4096, [&](size_t index) {
    const auto cell = static_cast<int>(index);
    if (cell % plan.columns > 0) Link(cell, cell - 1, 0);
    if (cell >= plan.columns) Link(cell, cell - plan.columns, 1);
  });
  MarkDropsAndIslands();
}

// A gap that is just wide enough need not have a cell's centre in its middle,
// so a spot may be anywhere in its cell.
std::optional<WalkMap::Spot> WalkMap::Stand(Flat center, float floor) const {
  const float radius = plan_.stature.radius, range = 2 * radius + plan_.spacing;
  if (facets_.IsInSolid(center.At(floor + 1.01F * plan_.stature.step)))
    return std::nullopt;
  Flat point = center;
  NearWalls walls;
  for (int attempt = 0; attempt < 3; ++attempt) {
    walls.clear();
    facets_.AddWallsNear(point.At(floor), plan_.stature, range, walls);
    if (walls.empty()) return Spot{point.At(floor), range};
    const NearWall& nearest =
        *std::ranges::min_element(walls, {}, &NearWall::distance);
    if (nearest.distance >= radius)
      return Spot{point.At(floor), nearest.distance};
    point += nearest.normal * (1.005F * radius - nearest.distance);
    if (std::max(std::abs(point.x - center.x), std::abs(point.z - center.z)) >
        0.52F * plan_.spacing)
      break;
  }
  return std::nullopt;
}

void WalkMap::AddColumn(Flat center, std::vector<Spot>& spots) const {
  absl::InlinedVector<float, 16> floors;
  if (plan_.level) floors.push_back(*plan_.level);
  facets_.ForEachFloor(center, [&](float height) { floors.push_back(height); });
  // The two sides of a crack make a floor over it.
  const auto is_known = [&](float height) {
    return std::ranges::any_of(floors, [&](float floor) {
      return std::abs(floor - height) <= plan_.stature.step;
    });
  };
  for (const Flat stride :
       {Flat{plan_.stature.radius, 0}, Flat{0, plan_.stature.radius}}) {
    facets_.ForEachFloor(center + stride, [&](float one) {
      if (is_known(one)) return;
      facets_.ForEachFloor(center - stride, [&](float other) {
        if (std::abs(one - other) <= plan_.stature.step &&
            !is_known(std::min(one, other)))
          floors.push_back(std::min(one, other));
      });
    });
  }
  std::ranges::sort(floors, std::greater());
  float above = kInfinity;
  for (const float floor : floors) {
    // One who came here would step up to the higher.
    if (std::exchange(above, floor) - floor <= plan_.stature.step) continue;
    if (const std::optional<Spot> spot = Stand(center, floor))
      spots.push_back(*spot);
  }
}

bool WalkMap::IsWalled(Vec3 from, Flat to) const {
  NearWalls walls;
  facets_.AddWallsNear(from, plan_.stature, Length(to - Flat::Of(from)), walls);
  return std::ranges::any_of(walls, [&](const NearWall& wall) {
    for (int i = 0, last = wall.count - 1; i < wall.count; last = i++) {
      if (SegmentsCross(Flat::Of(from), to, wall.corners[last],
                        wall.corners[i]))
        return true;
    }
    return false;
  });
}

void WalkMap::Link(int cell, int other, int axis) {
  // A coarse cell can span a stretch of slope, and then needs a floor half-way.
  const float step = 1.01F * plan_.stature.step,
              climb = std::max(step, plan_.spacing);
  const size_t lower = 2 * static_cast<size_t>(axis);
  for (SpotId a = starts_[cell]; a < starts_[cell + 1]; ++a) {
    for (SpotId b = starts_[other]; b < starts_[other + 1]; ++b) {
      const Vec3 from = spots_[a].position, to = spots_[b].position;
      const float rise = std::abs(from.y - to.y),
                  distance = Length(Flat::Of(to - from));
      bool steps = rise <= step;
      if (!steps && rise <= climb) {
        facets_.ForEachFloor(Flat::Of(from + to) * 0.5F, [&](float height) {
          steps |= std::abs(height - (from.y + to.y) / 2) < rise / 3;
        });
      }
      if (!steps || spots_[b].links[lower + 1] != kNoSpot ||
          (spots_[a].clearance + spots_[b].clearance <= distance &&
           IsWalled(from.y > to.y ? from : to,
                    Flat::Of(from.y > to.y ? to : from)))) {
        continue;
      }
      spots_[a].links[lower] = b;
      spots_[b].links[lower + 1] = a;
      break;
    }
  }
}

void WalkMap::MarkDropsAndIslands() {
  DisjointSets sets(spots_.size());
  const float radius = plan_.stature.radius;
  for (SpotId id = 0; std::cmp_less(id, spots_.size()); ++id) {
    Spot& spot = spots_[id];
    for (const SpotId other : spot.links) {
      if (other != kNoSpot && other < id) sets.Join(id, other);
      if (other == kNoSpot && spot.clearance > radius + plan_.spacing)
        spot.clearance = radius / 2;
    }
  }
  islands_ = sets.Numbered();
}

std::array<int, 2> WalkMap::CellOf(Flat point) const {
  const Flat cells = (point - plan_.corner) * (1 / plan_.spacing);
  const auto clamped = [](float at, int count) {
    return at > 0
               ? static_cast<int>(std::min(at, static_cast<float>(count - 1)))
               : 0;
  };
  return {clamped(cells.x, plan_.columns), clamped(cells.z, plan_.rows)};
}

bool WalkMap::Covers(Flat point) const {
  const Flat cells = (point - plan_.corner) * (1 / plan_.spacing);
  return cells.x >= 0 && cells.z >= 0 &&
         cells.x <= static_cast<float>(plan_.columns) &&
         cells.z <= static_cast<float>(plan_.rows);
}

SpotId WalkMap::SpotAt(Vec3 feet) const {
  const float rise = plan_.stature.step + plan_.spacing;
  const bool covered = Covers(Flat::Of(feet));
  SpotId best = kNoSpot;
  float least = kInfinity;
  for (const float cells : {0.0F, 1.5F}) {
    ForEachSpot(Bounds{feet, feet}.Padded(cells * plan_.spacing),
                [&](SpotId id) {
                  const Vec3 way = spots_[id].position - feet;
                  const float distance = Length(way);
                  if (distance >= least || (covered && std::abs(way.y) > rise))
                    return;
                  if (covered && distance > spots_[id].clearance &&
                      IsWalled(feet, Flat::Of(spots_[id].position)))
                    return;
                  least = distance;
                  best = id;
                });
    if (best != kNoSpot) break;
  }
  return best;
}

SpotId WalkMap::SpotNear(Vec3 point, float range) const {
  SpotId best = kNoSpot;
  float least = kInfinity;
  ForEachSpot(Bounds{point, point}.Padded(range), [&](SpotId id) {
    Vec3 way = spots_[id].position - point;
    // What is within reach of the hands counts as being on that floor.
    if (way.y < 0) way.y = std::min(way.y + plan_.stature.height, 0.1F * way.y);
    if (Length(way) >= least) return;
    least = Length(way);
    best = id;
  });
  return best;
}

bool WalkMap::IsStraight(SpotId from, SpotId to) const {
  const float needed = std::min({1.2F * plan_.stature.radius,
                                 spots_[from].clearance, spots_[to].clearance});
  const Flat start = Flat::Of(spots_[from].position),
             way = Flat::Of(spots_[to].position) - start;
  const int across =
      static_cast<int>(std::round(std::abs(way.x) / plan_.spacing));
  const int along =
      static_cast<int>(std::round(std::abs(way.z) / plan_.spacing));
  SpotId at = from;
  for (int64_t x = 0, z = 0; x < across || z < along;) {
    const bool sideways = (2 * x + 1) * along < (2 * z + 1) * across;
    ++(sideways ? x : z);
    at = spots_[at].links[sideways ? (way.x > 0 ? 1 : 0) : (way.z > 0 ? 3 : 2)];
    if (at == kNoSpot || spots_[at].clearance < needed) return false;
  }
  return std::abs(spots_[at].position.y - spots_[to].position.y) <=
         plan_.stature.step + plan_.spacing;
}

}  // namespace kinema::agents
