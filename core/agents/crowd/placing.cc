#include "core/agents/crowd/placing.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/base/status.h"

namespace kinema::agents {
namespace {

constexpr uint32_t kPlacingDraw = 5;
constexpr float kRowShare = std::numbers::sqrt3_v<float> / 2;

}  // namespace

Placer::Placer(const Moment& moment, const Terrain& terrain,
               const std::deque<Walking>& crowds, Walking& walking)
    : moment_(moment),
      terrain_(terrain),
      walking_(walking),
      crowd_(walking.crowd),
      stature_(crowd_.stature()),
      area_(Area::Of(moment.model, moment.state, {walking.herd.node})),
      along_(Direction(Flat::Of(walking.herd.state->world.x))) {
  if (along_ == Flat()) along_ = {1, 0};
  if (area_.WidthAlong(along_.right()) > area_.WidthAlong(along_))
    along_ = along_.right();
  for (const Walking& other : crowds) {
    const Troop& troop = *other.herd.troop;
    const Bounds near =
        area_.bounds().Padded(stature_.radius + other.crowd.stature().radius);
    for (uint32_t i = 0; i < other.crowd.capacity; ++i) {
      const Vec3 at = Flat::Of(troop.positions[i]).At(near.min.y);
      if (troop.present[i] == 0 || !near.Overlaps({at, at})) continue;
      others_.push_back({troop.positions[i], other.herd.RadiusOf(i)});
      largest_ = std::max(largest_, others_.back().radius);
    }
  }
  std::ranges::sort(others_, {},
                    [](const Other& other) { return other.position.x; });
}

bool Placer::IsClear(Vec3 feet) const {
  const float reach = stature_.radius + largest_;
  for (auto other = std::ranges::lower_bound(
           others_, feet.x - reach, {},
           [](const Other& a) { return a.position.x; });
       other != others_.end() && other->position.x < feet.x + reach; ++other) {
    if (std::abs(other->position.y - feet.y) < stature_.height &&
        Length(Flat::Of(other->position - feet)) <
            stature_.radius + other->radius)
      return false;
  }
  if (terrain_.IsInSolid(feet + Vec3{0, 1.01F * stature_.step, 0}))
    return false;
  NearWalls walls;
  terrain_.FindWalls(feet, stature_, stature_.radius, walls);
  return walls.empty();
}

// Tells the steps of a stand from the top of a wall.
bool Placer::LeadsDown(Vec3 feet, float ground) const {
  constexpr int kDirections = 8, kMostPaces = 64;
  for (int i = 0; i < kDirections; ++i) {
    const float angle = 2 * kPi * static_cast<float>(i) / kDirections;
    const Flat pace = Flat{std::cos(angle), std::sin(angle)} * stature_.radius;
    Vec3 at = feet;
    for (int paces = 0; paces < kMostPaces; ++paces) {
      const Flat next = Flat::Of(at) + pace;
      const auto floor = terrain_.FloorUnder(next.At(at.y + stature_.step / 8),
                                             walking_.walkers->floor());
      if (!floor || *floor < at.y - 1.01F * stature_.step ||
          terrain_.IsInSolid(next.At(*floor + stature_.step)))
        break;
      at = next.At(*floor);
      if (at.y < std::max(ground + stature_.step / 8, feet.y - stature_.step))
        return true;
    }
  }
  return false;
}

// On the lowest floor within the shape's height that has room, or failing any
// there, the first below.
std::optional<Vec3> Placer::Stand(Flat point) const {
  if (area_.DistanceTo(point) > 1e-3F * stature_.radius) return std::nullopt;
  const float bottom = area_.bounds().min.y - stature_.step;
  std::optional<Vec3> lowest;
  float above = kInfinity;
  while (const auto floor = terrain_.FloorUnder(
             point.At(std::min(area_.bounds().max.y + stature_.step,
                               above - stature_.step)),
             walking_.walkers->floor())) {
    if (!(*floor < above) || (*floor < bottom && above < kInfinity)) break;
    if (IsClear(point.At(*floor))) lowest = point.At(*floor);
    above = *floor;
  }
  return lowest && (lowest->y == above || LeadsDown(*lowest, above))
             ? lowest
             : std::nullopt;
}

std::vector<Vec3> Placer::Lattice(float spacing, int fewer_rows) const {
  const bool ranks = crowd_.spacing.has_value();
  const float row_spacing = ranks ? spacing : kRowShare * spacing;
  const auto fit = [&](Flat axis, float step) {
    const float steps = area_.WidthAlong(axis) / step;
    // Ranks stand half a spacing in from the edges.
    return std::max(static_cast<int>(ranks ? steps + 1e-3F : steps + 1.001F),
                    1);
  };
  const int columns = fit(along_, spacing),
            rows = std::max(fit(along_.right(), row_spacing) - fewer_rows, 1);
  std::vector<Vec3> spots;
  for (int row = 0; row < rows; ++row) {
    const int in_row = !ranks && row % 2 == 1 ? columns + 1 : columns;
    for (int column = 0; column < in_row; ++column) {
      const Flat point =
          Flat::Of(area_.center()) +
          along_ * (static_cast<float>(2 * column + 1 - in_row) * spacing / 2) +
          along_.right() *
              (static_cast<float>(2 * row + 1 - rows) * row_spacing / 2);
      if (const std::optional<Vec3> feet = Stand(point)) spots.push_back(*feet);
    }
  }
  return spots;
}

// The widest spacing at which enough fit.
absl::StatusOr<float> Placer::FindSpots(std::vector<Vec3>& spots) const {
  const auto count = static_cast<float>(crowd_.count);
  const float length = area_.WidthAlong(along_),
              width = area_.WidthAlong(along_.right());
  // Finer than this, a vast shape that is mostly blocked would take too long to
  // search.
  const float finest = std::max(std::sqrt(length * width / (20 * count + 1e6F)),
                                length / (20 * count + 1e6F));
  const float least =
      std::max(crowd_.spacing.value_or(2.002F * stature_.radius), finest);
  float spacing = crowd_.spacing
                      ? least
                      : 1.2F * std::max({std::sqrt(length * width / count),
                                         length / count, least});
  size_t most = 0;
  for (;; spacing = std::max(spacing, least)) {
    for (const int fewer_rows : {1, 0}) {
      if (fewer_rows == 1 && crowd_.spacing) continue;
      spots = Lattice(spacing, fewer_rows);
      if (spots.size() >= crowd_.count) return spacing;
      most = std::max(most, spots.size());
    }
    if (spacing <= least) break;
    spacing *=
        std::clamp(std::sqrt(static_cast<float>(most) / count), 0.7F, 0.98F);
  }
  return InField(
      "crowd.count",
      Invalid("only {} of these {} agents fit in the shape of {}, {:.3g} m "
              "apart, on a floor, outside solids and clear of other crowds",
              most, crowd_.count, Quoted(walking_.herd.source.name), least));
}

void Placer::ChooseLevel() {
  constexpr int kProbes = 16;
  Random random = walking_.herd.Draw(moment_, 0, kPlacingDraw);
  int floored = 0;
  for (int i = 0; i < kProbes; ++i) {
    const Vec3 top =
        area_.Sample(random).At(area_.bounds().max.y + stature_.step);
    const auto floor = terrain_.FloorUnder(top, std::nullopt);
    floored += floor ? 1 : 0;
  }
  walking_.walkers->has_level = 2 * floored < kProbes ? 1 : 0;
  walking_.walkers->level = walking_.herd.state->world.origin.y;
}

void Placer::Enter(uint32_t agent, Vec3 feet) {
  Herd& herd = walking_.herd;
  const std::vector<int>& places =
      crowd_.waypoints.empty() ? crowd_.goals : crowd_.waypoints;
  Flat way = Flat::Of(herd.state->world.z);
  float nearest = kInfinity;
  for (const int place :
       std::span(places).first(crowd_.waypoints.empty() ? places.size() : 1)) {
    const Flat to =
        herd.landmarks[place].area.Nearest(Flat::Of(feet)) - Flat::Of(feet);
    if (Length(to) > 0 && Length(to) < nearest) nearest = Length(way = to);
  }
  crowd_.Enter(herd.View(moment_), agent, feet,
               Normalized(way.At(0), {0, 0, 1}), herd.state->pieces);
  walking_.walkers->each[agent] = {};
}

absl::Status Placer::Fill() {
  ChooseLevel();
  if (crowd_.count == 0) return absl::OkStatus();
  std::vector<Vec3> spots;
  KINEMA_ASSIGN_OR_RETURN(const float spacing, FindSpots(spots));
  const float room = std::max(spacing / 2 - stature_.radius, 0.0F) /
                     (crowd_.spacing ? 1 : std::numbers::sqrt2_v<float>);
  const float jitter = crowd_.jitter ? std::min(*crowd_.jitter, room)
                       : crowd_.spacing || spots.size() == 1 ? 0
                                                             : room;
  Random random = walking_.herd.Draw(moment_, 1, kPlacingDraw);
  uint32_t agent = 0;
  for (size_t i = 0; agent < crowd_.count; ++i) {
    if (!crowd_.spacing &&
        random.Bits() % (spots.size() - i) >= crowd_.count - agent)
      continue;
    const Flat shift = along_ * random.Signed();
    const Flat point = Flat::Of(spots[i]) +
                       (shift + along_.right() * random.Signed()) * jitter;
    Enter(agent++, Stand(point).value_or(spots[i]));
  }
  crowd_.EvenOutPaces(*walking_.herd.troop);
  return absl::OkStatus();
}

void Placer::Admit() {
  constexpr int kTries = 8;
  Walkers& walkers = *walking_.walkers;
  Random random = walking_.herd.Draw(moment_, 2, kPlacingDraw);
  const std::vector<uint8_t>& present = walking_.herd.troop->present;
  auto free = present.begin();
  for (int failures = 0; walkers.owed >= 1 && failures < kTries;) {
    free = std::find(free, present.end(), 0);
    if (free == present.end()) break;
    const std::optional<Vec3> feet = Stand(area_.Sample(random));
    failures = feet ? 0 : failures + 1;
    if (!feet) continue;
    Enter(static_cast<uint32_t>(free - present.begin()), *feet);
    others_.insert(
        std::ranges::lower_bound(others_, feet->x, {},
                                 [](const Other& a) { return a.position.x; }),
        {*feet, stature_.radius});
    largest_ = std::max(largest_, stature_.radius);
    ++walkers.entered;
    --walkers.owed;
  }
  // Those who found no room do not pile up.
  walkers.owed = std::min(walkers.owed, 1.0F);
}

std::vector<Vec3> Placer::SampleStarts() const {
  constexpr int kSamples = 32;
  Random random = walking_.herd.Draw(moment_, 3, kPlacingDraw);
  std::vector<Vec3> starts;
  for (int i = 0; i < kSamples; ++i) {
    if (const std::optional<Vec3> feet = Stand(area_.Sample(random)))
      starts.push_back(*feet);
  }
  return starts;
}

}  // namespace kinema::agents
