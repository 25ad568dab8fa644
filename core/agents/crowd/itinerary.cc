#include "core/agents/crowd/itinerary.h"

#include <algorithm>

namespace kinema::agents {
namespace {

constexpr uint32_t kGoalDraw = 1;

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
  if (area.DistanceTo(Flat::Of(feet)) > 10 * walking.crowd.radius) {
    wish.kind = Wish::Kind::kPlace;
    wish.place = place;
    return;
  }
  if (walker.arrived == kSettled || area.is_solid()) return;
  Random random = LotOf(moment.model, herd.source, Lot::kPlace, agent);
  const Flat spot = Flat::Of(area.center()) * 0.2F + area.Sample(random) * 0.8F;
  if (Length(spot - Flat::Of(feet)) < walking.crowd.radius ||
      walker.held_seconds > 1 || walker.way == Walker::Way::kNone) {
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
  walker.held_seconds = 0;
  if (crowd.on_arrival == Arrival::kLeave) herd.troop->present[agent] = 0;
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
  const Stature stature = crowd.stature();
  for (const uint32_t agent : herd.members) {
    Walker& walker = walkers.each[agent];
    const int place = BoundFor(crowd, walker);
    if (walker.arrived != 0 || place < 0 ||
        !herd.landmarks[place].is_present() ||
        !HasReached(herd.landmarks[place].area, herd.troop->positions[agent],
                    stature)) {
      continue;
    }
    walker.way = Walker::Way::kUnknown;
    // Without goals, the last waypoint is one.
    if (walker.leg + (crowd.goals.empty() ? 1U : 0U) < crowd.waypoints.size()) {
      ++walker.leg;
    } else {
      Arrive(moment, place, agent, walking);
    }
  }
  walkers.flow += (static_cast<float>(walkers.arrivals - before) -
                   walkers.flow * moment.h) /
                  kSmoothingSeconds;
}

void NoteCutOff(Walking& walking, std::span<const Vec3> starts) {
  const Crowd& crowd = walking.crowd;
  const auto is_cut_off = [&](int place, Vec3 start) {
    return walking.herd.landmarks[place].is_present() &&
           walking.routes.LengthTo(place, start, false) == kInfinity;
  };
  // A goal that serves only some is in order if the others have one too.
  const bool some_have_none = std::ranges::any_of(starts, [&](Vec3 start) {
    return std::ranges::all_of(
        crowd.goals, [&](int goal) { return is_cut_off(goal, start); });
  });
  size_t next = 0;
  for (const auto* places : {&crowd.waypoints, &crowd.goals}) {
    for (const int place : *places) {
      const auto count = std::ranges::count_if(
          starts, [&](Vec3 start) { return is_cut_off(place, start); });
      const bool matters = places == &crowd.waypoints || some_have_none ||
                           count == std::ssize(starts);
      walking.walkers->cut_off[next++] = count > 0 && matters ? 1 : 0;
    }
  }
}

}  // namespace kinema::agents
