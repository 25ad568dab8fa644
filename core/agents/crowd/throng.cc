#include "core/agents/crowd/throng.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "hwy/cache_control.h"

namespace kinema::agents {
namespace {

// In radii.
constexpr float kAgentRange = 25, kWallRange = 5;
// After how long at a stand one gives way, and for how long it then backs off.
constexpr float kDeadlockSeconds = 2, kYieldingSeconds = 6;

// Two streams that have brought each other to a stand take turns, as they do at
// a real door.
bool IsTurnToYield(const Moment& moment, Flat heading) {
  constexpr double kTurnSeconds = 20;
  // Any direction would do that passages seldom lie across.
  constexpr Flat kDivide = {0.92F, 0.39F};
  return (Dot(heading, kDivide) > 0) ==
         (std::fmod(moment.time, 2 * kTurnSeconds) < kTurnSeconds);
}

// Those who lag hurry and those who lead wait, and they close up to walk
// abreast.
void KeepWithGroup(Flat pull, float radius, Flat& heading, float& speed) {
  const float behind = Dot(pull, heading) / radius,
              aside = Dot(pull, heading.right()) / radius;
  speed *= 1 + std::clamp(0.08F * behind, -0.6F, 0.15F);
  const float turn = std::clamp(0.1F * (std::abs(aside) - 2), 0.0F, 0.5F);
  heading = Direction(heading + heading.right() * std::copysign(turn, aside));
}

// The models that press on would wedge an arch into a door, so one who is held
// up queues as people do.
Steering SteeringFor(const Crowd& crowd, const Wish& wish, float delay) {
  if (wish.closes_in) return Steering::kNone;
  return delay > 1 ? Steering::kAnticipation : crowd.steering;
}

// One who gets nowhere tries this way and that, which breaks an arch across a
// door.
Flat Fidget(const Moment& moment, const Herd& herd, uint32_t agent,
            float held_seconds, Flat heading) {
  constexpr float kPatience = 1.5F, kSecondsEach = 0.7F;
  if (held_seconds < kPatience) return heading;
  Random random(moment.model.settings().seed, herd.source.id,
                static_cast<uint64_t>(moment.time / kSecondsEach), agent);
  const float angle = random.Signed() * std::min(0.5F * held_seconds, 1.5F);
  return heading * std::cos(angle) + heading.right() * std::sin(angle);
}

// The floor within a step of `height`, or that on both sides of a crack.
std::optional<float> Foothold(const Terrain& terrain, const Walking& walking,
                              Flat point, float height) {
  const float step = 1.01F * walking.crowd.step_height,
              radius = walking.crowd.stature().radius;
  const auto at = [&](Flat where) {
    const auto floor =
        terrain.FloorUnder(where.At(height + step), walking.walkers->floor());
    return floor >= height - step ? floor : std::nullopt;
  };
  if (const auto floor = at(point)) return floor;
  for (const Flat stride : {Flat{radius, 0}, Flat{0, radius}}) {
    const auto toward = [&](float side) {
      const auto near = at(point + stride * side);
      return near ? near : at(point + stride * (2 * side));
    };
    if (const auto a = toward(1), b = a ? toward(-1) : a; a && b)
      return std::min(*a, *b);
  }
  return std::nullopt;
}

// Along a drop, if the whole move would go over it.
Vec3 StepOver(const Terrain& terrain, const Walking& walking, Vec3 feet,
              Flat move, float h) {
  constexpr float kFallingSpeed = 5;
  const Flat at = Flat::Of(feet), side = move.right();
  for (const Flat tried :
       {move, (move + side) * 0.5F, (move - side) * 0.5F, Flat()}) {
    if (const auto floor = Foothold(terrain, walking, at + tried, feet.y))
      return (at + tried).At(*floor);
  }
  // An edit has taken its floor away, or put it in the air.
  if (const auto floor = terrain.FloorUnder(feet, walking.walkers->floor()))
    return at.At(std::max(*floor, feet.y - kFallingSpeed * h));
  return (at + move).At(feet.y);
}

}  // namespace

// It turns along what its route does not know of.
void Throng::HeedWalls(const Terrain& terrain, size_t i, bool routed,
                       Flat& heading) {
  const auto [crowd, agent] = who_[i];
  const Walking& walking = *crowds_[crowd];
  const Vec3 feet = walking.herd.troop->positions[agent];
  Stature stature = walking.crowd.stature();
  stature.radius = walking.herd.RadiusOf(agent);
  walls_[i] = {};
  if (terrain.IsInSolid(feet + Vec3{0, 1.01F * stature.step, 0})) {
    heading = terrain.WayOut(feet, stature);
    intents_[i].urging.speed = intents_[i].urging.most_speed;
    intents_[i].urging.model = static_cast<float>(Steering::kNone);
    return;
  }
  NearWalls near;
  terrain.FindWalls(feet, stature, kWallRange * stature.radius, near);
  bool turned = false;
  for (size_t k = 0; k < std::min<size_t>(near.size(), kHeededWalls); ++k) {
    const NearWall& wall = near[k];
    walls_[i][k] = {wall.normal, wall.distance - stature.radius, wall.speed};
    if (heading == Flat() && wall.speed > 0 &&
        wall.distance < 2 * stature.radius) {
      heading = wall.normal;
      intents_[i].urging.speed = wall.speed;
    }
    const float into = -Dot(wall.normal, heading);
    if (turned || into <= 0 || (routed && wall.still)) continue;
    const float urgency = std::min(
        (kWallRange - wall.distance / stature.radius) / (kWallRange - 2), 1.0F);
    const Flat along = wall.normal.right();
    // Once it has taken a side it keeps to it.
    const float side =
        Dot(along, heading) +
        2 * Dot(along, Flat::Of(walking.herd.troop->facings[agent])) - 0.01F;
    heading = Direction(heading * (1 - urgency) +
                        along * std::copysign(urgency * into, side) +
                        (heading + wall.normal * into) * urgency);
    turned = true;
  }
}

void Throng::IntendAll(const Moment& moment, const Terrain& terrain,
                       size_t begin, size_t end, int member) {
  std::array<const Area*, kAgentsInChunk> areas;
  std::array<Approach, kAgentsInChunk> approaches;
  for (size_t i = begin; i < end; ++i) {
    const Herd& herd = crowds_[who_[i].crowd]->herd;
    const Wish& wish = herd.wishes[who_[i].agent];
    areas[i - begin] = wish.kind == Wish::Kind::kPlace
                           ? &herd.landmarks[wish.place].area
                           : nullptr;
    approaches[i - begin].nearest =
        Flat::Of(herd.troop->positions[who_[i].agent]);
  }
  FindApproaches(std::span(areas).first(end - begin), approaches);
  for (size_t i = begin; i < end; ++i)
    Intend(moment, terrain, i, approaches[i - begin], member);
}

void Throng::Intend(const Moment& moment, const Terrain& terrain, size_t i,
                    const Approach& approach, int member) {
  constexpr double kCornerSeconds = 0.4;
  const auto [number, agent] = who_[i];
  Walking& walking = *crowds_[number];
  const Herd& herd = walking.herd;
  const Crowd& crowd = walking.crowd;
  const Wish& wish = herd.wishes[agent];
  Walker& walker = walking.walkers->each[agent];
  const Vec3 feet = herd.troop->positions[agent];
  const float radius = herd.RadiusOf(agent);

  const bool due = !terrain.is_empty() && moment.IsDue(agent, kCornerSeconds);
  Flat heading = walking.routes.Heading(wish, feet, approach, due,
                                        workspaces_[member], walker);
  float speed = wish.speed;
  if (wish.kind == Wish::Kind::kPoint && !wish.closes_in) {
    const float left = Length(Flat::Of(wish.vector - feet));
    speed = left < radius / 4 ? 0 : std::min(speed, 2 * left + radius);
  }
  if (speed <= 0) heading = {};
  float& delay = herd.troop->delays[agent];
  delay += moment.h;
  walker.gained = std::max(
      walker.gained +
          Dot(Flat::Of(herd.troop->velocities[agent]), heading) * moment.h,
      -2 * radius);
  if (walker.gained > radius ||
      (heading == Flat() && walker.way != Walker::Way::kNone))
    walker.gained = delay = 0;
  if (!walking.pulls.empty() && !wish.urgent)
    KeepWithGroup(walking.pulls[agent], crowd.radius, heading, speed);
  // In the open a knot spills sideways, and mostly undoes itself.
  const bool may_yield =
      delay > kDeadlockSeconds * (terrain.has_walls() ? 1 : 4) &&
      IsTurnToYield(moment, heading);
  walker.yielding_seconds =
      may_yield ? std::max(walker.yielding_seconds - moment.h, 0.0F) : 0;
  intents_[i].yields = walker.yielding_seconds > 0;
  intents_[i].may_yield = may_yield && !intents_[i].yields;
  intents_[i].bound_for = wish.kind == Wish::Kind::kPlace
                              ? herd.landmarks[wish.place].place
                              : Place();

  heading = intents_[i].yields ? Direction(heading.right() - heading)
                               : Fidget(moment, herd, agent, delay, heading);

  intents_[i].urging = {
      .speed = speed,
      .room = wish.room,
      .horizon = herd.Get(crowd.time_horizon),
      .model = static_cast<float>(SteeringFor(crowd, wish, delay)),
      .acceleration = herd.Get(crowd.acceleration),
      .most_speed = std::min(std::max(1.3F * speed, herd.TopSpeedOf(agent)),
                             1.2F * kMostRadiiInSubstep * radius / moment.h),
      .height = 0.9F * crowd.height};
  if (!walls_.empty())
    HeedWalls(terrain, i, wish.kind != Wish::Kind::kDirection, heading);
  intents_[i].seen = {Flat::Of(feet), Flat::Of(herd.troop->velocities[agent]),
                      heading, radius, feet.y};
}

// Those who meet face to face on their way to one place are only a queue,
// unless the other is backing off.
bool Throng::IsOpposed(size_t i) const {
  const Seen& self = intents_[i].seen;
  for (int rank = 0; rank < kHeededAgents; ++rank) {
    const uint32_t found = nearest_.Ranked(rank)[places_[i]];
    if (found == nearest_.none()) break;
    const Intent& other = intents_[grid_.members()[found]];
    const Flat offset = other.seen.position - self.position;
    if (Length(offset) < 1.6F * (self.radius + other.seen.radius) &&
        Dot(Direction(offset), self.heading) > 0.3F &&
        Dot(other.seen.heading, self.heading) < -0.4F &&
        (other.yields || other.bound_for != intents_[i].bound_for)) {
      return true;
    }
  }
  return false;
}

void Throng::Commit(const Moment& moment, const Terrain& terrain, size_t i) {
  // In 1/s.
  constexpr float kTurning = 8;
  const auto [number, agent] = who_[i];
  const Walking& walking = *crowds_[number];
  Troop& troop = *walking.herd.troop;
  hwy::Prefetch(&steered_[places_[std::min(i + 8, places_.size() - 1)]]);
  Flat velocity = steered_[places_[i]].velocity;
  const Vec3 from = troop.positions[agent];
  Vec3 to = from + (velocity * moment.h).At(0);
  if (!terrain.is_empty()) {
    const Vec3 stepped =
        StepOver(terrain, walking, from, velocity * moment.h, moment.h);
    if (Flat::Of(stepped) != Flat::Of(to))
      velocity = Flat::Of(stepped - from) * (1 / moment.h);
    to = stepped;
  }
  troop.positions[agent] = to;
  troop.velocities[agent] = velocity.At(0);
  // It shuffles aside without turning from where it is bound.
  const Flat facing = Flat::Of(troop.facings[agent]);
  const Flat way =
      velocity * (0.5F / intents_[i].seen.radius) + intents_[i].seen.heading;
  const float eagerness = std::min(kTurning * moment.h, 1.0F);
  const Flat lean =
      Dot(way, facing) < 0
          ? facing.right() *
                std::copysign(Length(way), Dot(way, facing.right()))
          : way;
  troop.facings[agent] =
      Direction(facing * std::sqrt(std::max(Dot(way, way), 1.0F)) +
                lean * eagerness)
          .At(0);
  troop.phases[agent] = walking.crowd.figure.PhaseAfter(
      troop.phases[agent], Length(velocity), moment.h);
  Walker& walker = walking.walkers->each[agent];
  walker.density = steered_[places_[i]].density;
  if (intents_[i].may_yield && IsOpposed(i))
    walker.yielding_seconds = kYieldingSeconds;
}

void Throng::List(std::deque<Walking>& crowds) {
  size_t count = 0;
  crowds_.clear();
  for (Walking& walking : crowds) {
    crowds_.push_back(&walking);
    count += walking.herd.members.size();
  }
  who_.resize(count);
  for (uint32_t crowd = 0, next = 0; crowd < crowds_.size(); ++crowd) {
    const Herd& herd = crowds_[crowd]->herd;
    for (const uint32_t agent : herd.members) who_[next++] = {crowd, agent};
  }
  if (numbers_.size() == count) return;
  numbers_.resize(count);
  std::iota(numbers_.begin(), numbers_.end(), 0);
}

void Throng::Sort(float range) {
  positions_.resize(who_.size());
  std::ranges::transform(who_, positions_.begin(), [&](Who who) {
    return crowds_[who.crowd]->herd.troop->positions[who.agent];
  });
  grid_.Build(positions_, numbers_, range / 4, true);
  const std::span<const uint32_t> members = grid_.members();
  places_.resize(members.size());
  for (uint32_t i = 0; i < members.size(); ++i) places_[members[i]] = i;
}

void Throng::SteerAll(const Moment& moment, float largest) {
  const size_t count = who_.size();
  const float range = kAgentRange * largest;
  nearest_.Find(grid_, grid_, {kHeededAgents, range, true}, moment.crew);
  const std::span<const uint32_t> members = grid_.members();
  seen_.resize(count + 1);
  seen_.back() = {.radius = largest, .level = 1e30F};
  urgings_.resize(count);
  steered_.resize(count);
  moment.crew.ForEach(count, kAgentsInChunk, [&](size_t i) {
    seen_[i] = intents_[members[i]].seen;
    urgings_[i] = intents_[members[i]].urging;
  });
  const SteeringWork work = {nearest_, range,  moment.h, seen_,
                             urgings_, walls_, members,  steered_};
  moment.crew.For(count, kMostSteeredAtOnce,
                  [&](size_t begin, size_t end, int /*member*/) {
                    Steer(work, begin, end);
                  });
}

void Throng::Walk(const Moment& moment, const Terrain& terrain,
                  std::deque<Walking>& crowds) {
  List(crowds);
  float largest = 0;
  for (const Walking& walking : crowds)
    largest = std::max(largest, walking.crowd.stature().radius);
  const size_t count = who_.size();
  intents_.resize(count);
  walls_.resize(terrain.has_walls() ? count : 0);
  // The first chunk sorts, while the other threads begin on the agents.
  moment.crew.For(kAgentsInChunk + count, kAgentsInChunk,
                  [&](size_t begin, size_t end, int member) {
                    if (begin == 0) return Sort(kAgentRange * largest);
                    IntendAll(moment, terrain, begin - kAgentsInChunk,
                              end - kAgentsInChunk, member);
                  });
  SteerAll(moment, largest);
  moment.crew.ForEach(count, kAgentsInChunk,
                      [&](size_t i) { Commit(moment, terrain, i); });
}

}  // namespace kinema::agents
