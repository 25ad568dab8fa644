#include "core/agents/crowd/itinerary.h"

#include <algorithm>

namespace kinema::agents {
namespace {

constexpr uint32_t kGoalDraw = 1;
// In radii: how near to a waypoint that is a point one in company has to come.
constexpr float kPassing = 4;

// The goal that it has is kept unless another is clearly better, or else it
// would dither.
void ChooseGoal(const Moment& moment, const Walking& walking, uint32_t agent,
                Walker& walker) {
  const Crowd& crowd = walking.crowd;
  const bool quickest = crowd.goal_choice == GoalChoice::kQuickest;
  const bool by_lot = crowd.goal_choice == GoalChoice::kRandom;
  const bool moves_on = crowd.waypoints.empty() && crowd.goals.size() > 1;
  Random random = walking.herd.Draw(moment, agent, kGoalDraw);
  float least = kInfinity;
  uint16_t best = Walker::kNoGoal;
  for (size_t i = 0; i < crowd.goals.size(); ++i) {
    float cost = walking.routes.LengthTo(
        crowd.goals[i], walking.herd.troop->positions[agent], quickest);
    if (cost == kInfinity || (moves_on && i == walker.last_goal)) continue;
    if (by_lot) cost = random.Uniform();
    if (i == walker.goal)
      cost = by_lot ? -1 : cost * (quickest ? 0.75F : 0.98F);
    if (cost >= least) continue;
    least = cost;
    best = static_cast<uint16_t>(i);
  }
  if (best == Walker::kNoGoal && walker.goal == Walker::kNoGoal)
    best = walker.last_goal == 0 && moves_on ? 1 : 0;
  if (best == Walker::kNoGoal || best == walker.goal) return;
  walker.goal = best;
  walker.way = Walker::Way::kUnknown;
}

// The reference of where it is bound, or -1.
int BoundFor(const Crowd& crowd, const Walker& walker) {
  if (walker.leg < crowd.waypoints.size()) return crowd.waypoints[walker.leg];
  return walker.goal == Walker::kNoGoal ? -1 : crowd.goals[walker.goal];
}

// How far beyond a goal those who stay there reach, once it is full.
float Overflow(const Walking& walking, const Area& goal) {
  if (walking.crowd.on_arrival != Arrival::kStay) return 0;
  const Vec3 size = goal.is_solid() ? Vec3() : goal.bounds().size();
  const float taken = static_cast<float>(walking.walkers->arrivals) *
                      std::pow(3 * walking.crowd.radius, 2.0F);
  return std::sqrt(std::max(taken - size.x * size.z, 0.0F));
}

// Without goals, the last waypoint is one.
bool IsPassing(const Crowd& crowd, const Walker& walker) {
  return walker.leg + (crowd.goals.empty() ? 1U : 0U) < crowd.waypoints.size();
}

bool IsThere(const Walking& walking, uint32_t agent) {
  const Walker& walker = walking.walkers->each[agent];
  const int place = BoundFor(walking.crowd, walker);
  if (walker.arrived != 0 || place < 0) return false;
  const Landmark& mark = walking.herd.landmarks[place];
  const Stature stature = walking.crowd.stature();
  const Vec3 feet = walking.herd.troop->positions[agent];
  const float delay = walking.herd.troop->delays[agent];
  // Most are far off, and only a delay lets those count.
  const Bounds near = mark.area.bounds().Padded((kMostRadiiOfReach + kPassing) *
                                                stature.radius);
  if (delay <= 1 && (feet.x < near.min.x || feet.x > near.max.x ||
                     feet.z < near.min.z || feet.z > near.max.z))
    return false;
  const bool passing = IsPassing(walking.crowd, walker);
  if (!mark.is_present()) return false;
  if (HasReached(mark.area, feet, stature, 0)) return true;
  float slack = SlackAfter(delay, mark.area, stature);
  if (passing && walker.density > 0 && ReachOf(mark.area, stature) > 0)
    slack += kPassing * stature.radius;
  if (!passing && delay > 1) slack += Overflow(walking, mark.area);
  // It must not be on the wrong side of a wall.
  return slack > 0 && HasReached(mark.area, feet, stature, slack) &&
         walking.routes.LengthTo(place, feet, false) <
             1.5F * slack + 3 * stature.radius;
}

// It makes room for those behind it by going on to a spot of its own, as far as
// it gets.
void Settle(const Moment& moment, const Walking& walking, uint32_t agent,
            Walker& walker, Wish& wish) {
  constexpr uint8_t kSettled = 2;
  const Herd& herd = walking.herd;
  const int place = BoundFor(walking.crowd, walker);
  if (place < 0) return;
  const Area& area = herd.landmarks[place].area;
  const Vec3 feet = herd.troop->positions[agent];
  if (area.DistanceTo(Flat::Of(feet)) >
      10 * walking.crowd.radius + Overflow(walking, area)) {
    wish.kind = Wish::Kind::kPlace;
    wish.place = place;
    return;
  }
  if (walker.arrived == kSettled || area.is_solid()) return;
  Random random = LotOf(moment.model, herd.source, Lot::kPlace, agent);
  const Flat spot = Flat::Of(area.center()) * 0.2F + area.Sample(random) * 0.8F;
  if (Length(spot - Flat::Of(feet)) < walking.crowd.radius ||
      herd.troop->delays[agent] > 1 || walker.way == Walker::Way::kNone) {
    walker.arrived = kSettled;
    walker.way = Walker::Way::kUnknown;
    return;
  }
  wish.kind = Wish::Kind::kPoint;
  wish.vector = spot.At(feet.y);
}

void Arrive(const Moment& moment, int place, uint32_t agent, Walking& walking) {
  const Crowd& crowd = walking.crowd;
  Herd& herd = walking.herd;
  Walker& walker = walking.walkers->each[agent];
  const Place goal = herd.landmarks[place].place;
  ++walking.walkers->arrivals;
  moment.events.push_back(
      {moment.state.step, herd.PlaceOf(agent),
       LastingPlace::Of(moment.model.node(goal.node).id, goal.member),
       EventKind::kArrival, herd.troop->positions[agent]});
  if (crowd.on_arrival == Arrival::kRepeat) {
    walker.leg = 0;
    walker.last_goal = std::exchange(walker.goal, Walker::kNoGoal);
    return;
  }
  walker.arrived = 1;
  herd.troop->delays[agent] = 0;
  if (crowd.on_arrival == Arrival::kLeave) herd.Remove(agent);
}

}  // namespace

void FollowItinerary(const Moment& moment, Walking& walking) {
  constexpr double kChoosingSeconds = 2;
  const Crowd& crowd = walking.crowd;
  Herd& herd = walking.herd;
  herd.ForEach(moment, [&](uint32_t agent) {
    Walker& walker = walking.walkers->each[agent];
    Wish& wish = herd.wishes[agent] = {.speed = herd.SpeedOf(agent)};
    if (walker.arrived != 0)
      return Settle(moment, walking, agent, walker, wish);
    if (walker.leg == crowd.waypoints.size() && !crowd.goals.empty() &&
        (walker.goal == Walker::kNoGoal ||
         (crowd.goals.size() > 1 && moment.IsDue(agent, kChoosingSeconds)))) {
      ChooseGoal(moment, walking, agent, walker);
    }
    wish.place = BoundFor(crowd, walker);
    if (wish.place >= 0 && herd.landmarks[wish.place].is_present())
      wish.kind = Wish::Kind::kPlace;
  });
}

void NoteArrivals(const Moment& moment, Walking& walking) {
  constexpr float kSmoothingSeconds = 5;
  const Crowd& crowd = walking.crowd;
  const Herd& herd = walking.herd;
  Walkers& walkers = *walking.walkers;
  const uint64_t before = walkers.arrivals;
  walking.is_there.resize(walkers.each.size());
  herd.ForEach(moment, [&](uint32_t agent) {
    walking.is_there[agent] = IsThere(walking, agent) ? 1 : 0;
  });
  for (const uint32_t agent : herd.members) {
    if (walking.is_there[agent] == 0) continue;
    Walker& walker = walkers.each[agent];
    walker.way = Walker::Way::kUnknown;
    if (IsPassing(crowd, walker)) {
      herd.troop->delays[agent] = 0;
      ++walker.leg;
    } else {
      Arrive(moment, BoundFor(crowd, walker), agent, walking);
    }
  }
  walkers.flow += (static_cast<float>(walkers.arrivals - before) -
                   walkers.flow * moment.h) /
                  kSmoothingSeconds;
}

void NoteCutOff(Walking& walking, std::span<const Vec3> starts) {
  const Crowd& crowd = walking.crowd;
  const auto is_cut_off = [&](int place, Vec3 start) {
    return walking.herd.landmarks[place].herd == nullptr &&
           walking.routes.LengthTo(place, start, false) == kInfinity;
  };
  walking.walkers->cut_off.assign(walking.herd.landmarks.size(), 0);
  // A goal that serves only some is in order if the others have one too.
  const bool some_have_none = std::ranges::any_of(starts, [&](Vec3 start) {
    return std::ranges::all_of(
        crowd.goals, [&](int goal) { return is_cut_off(goal, start); });
  });
  for (const int place : crowd.Destinations()) {
    const auto count = std::ranges::count_if(
        starts, [&](Vec3 start) { return is_cut_off(place, start); });
    const bool all_need_it =
        std::ranges::count(crowd.waypoints, place) > 0 ||
        (some_have_none && std::ranges::count(crowd.goals, place) > 0);
    walking.walkers->cut_off[place] =
        count > 0 && (all_need_it || count == std::ssize(starts)) ? 1 : 0;
  }
  walking.walkers->has_room = starts.empty() ? 0 : 1;
}

}  // namespace kinema::agents
