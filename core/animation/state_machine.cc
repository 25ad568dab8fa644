#include "core/animation/state_machine.h"

#include <algorithm>
#include <cstddef>

namespace kinema {
namespace {

// The cursors in use, oldest first. The last is the present state's.
template <typename T>
std::span<T> VisitsIn(std::span<T> cursors) {
  const std::span<T> room = cursors.subspan(1);
  return {room.begin(), std::ranges::find(room, -1.0, &Cursor::state)};
}

double ShareOf(const Cursor& visit, double step) {
  return FadedIn(step - visit.began, visit.fade);
}

// The last visit that hides all those before it.
size_t FirstShown(std::span<const Cursor> visits, double step) {
  size_t first = visits.size() - 1;
  while (first > 0 && ShareOf(visits[first], step) < 1) --first;
  return first;
}

}  // namespace

bool Condition::Holds(const Posing& posing) const {
  const double value = posing.NumberOf(property);
  if (!above && !below) return value != 0;
  return (!above || value > *above) && (!below || value < *below);
}

const Transition* StateMachine::Choose(const Mixing& now,
                                       std::span<const Cursor> visits,
                                       bool at_end) const {
  const auto state = static_cast<int>(visits.back().state);
  if (now.step < visits.back().began - kSameStep) return nullptr;
  const auto holds = [&](const Condition& condition) {
    return condition.Holds(now.posing);
  };
  for (const Transition& way : transitions_) {
    if ((way.from ? *way.from == state : way.to != state) &&
        (at_end || !way.at_end) && std::ranges::all_of(way.when, holds)) {
      const int room = way.fade == 0 ? cursor_count() - 1 : kMostVisits;
      return std::ssize(visits) < room ? &way : nullptr;
    }
  }
  return nullptr;
}

void StateMachine::Enter(const Mixing& now, const Transition& transition,
                         double step, double phase, Cursor& cursor) const {
  const Layer& state = states_[transition.to];
  state.Start(step, phase, {&cursor, 1});
  state.Settle(now, {&cursor, 1});
  cursor.state = transition.to;
  cursor.fade = transition.fade;
}

void StateMachine::Start(double phase, std::span<Cursor> cursors) const {
  states_[0].Start(cursors[0].began, phase, cursors.subspan(1, 1));
  cursors[1].state = 0;
}

void StateMachine::Step(const Mixing& now, std::span<Cursor> cursors) const {
  std::span<Cursor> visits = VisitsIn(cursors);
  const auto hidden = static_cast<ptrdiff_t>(FirstShown(visits, now.step - 1));
  std::fill(std::shift_left(visits.begin(), visits.end(), hidden), visits.end(),
            Cursor());
  visits = VisitsIn(cursors);
  for (Cursor& visit : visits) {
    visit.tentative = 0;
    StateOf(visit).source->Step(now, {&visit, 1});
  }

  // What waits for a clip's end starts at that very moment, at any rate.
  const std::optional<double> end =
      StateOf(visits.back()).finite().EndInStep(now, visits.back());
  const Transition* way = end ? Choose(now, visits, true) : nullptr;
  if (way == nullptr || !way->at_end) return;
  Cursor& visit = cursors[1 + visits.size()];
  Mixing then = now;
  then.step = *end;
  Enter(then, *way, *end, 0, visit);
  StateOf(visit).source->Step(now, {&visit, 1});
}

void StateMachine::Shorten(const Moment& now, std::span<const Cursor> cursors,
                           Stretch& stretch) const {
  for (const Cursor& visit : VisitsIn(cursors)) {
    ShortenTo(visit.began, now, stretch);
    ShortenTo(visit.began + visit.fade, now, stretch);
  }
}

RootTravel StateMachine::TravelOver(const Mixing& now, Stretch stretch,
                                    const RootTravel& under,
                                    std::span<const Cursor> cursors) const {
  const double step = now.step - 1 + stretch.middle();
  const std::span<const Cursor> visits = VisitsIn(cursors);
  const size_t first = FirstShown(visits, step);
  RootTravel travel;
  for (size_t i = first; i < visits.size(); ++i) {
    const Cursor& visit = visits[i];
    travel = Lerp(travel,
                  StateOf(visit).TravelOver(now, stretch, under, {&visit, 1}),
                  i == first ? 1 : ShareOf(visit, step));
  }
  return travel;
}

void StateMachine::Settle(const Mixing& now, std::span<Cursor> cursors) const {
  if (Cursor& last = VisitsIn(cursors).back(); last.tentative != 0) last = {};
  const std::span<Cursor> visits = VisitsIn(cursors);
  for (Cursor& visit : visits) StateOf(visit).Settle(now, {&visit, 1});

  const FiniteSource& playing = StateOf(visits.back()).finite();
  const bool at_end = playing.IsHeldAtEnd(now, visits.back());
  const Transition* way = Choose(now, visits, at_end);
  if (way == nullptr) return;
  const double phase =
      way->in_phase && !at_end ? playing.Report(now, visits.last(1)).phase : 0;
  Cursor& visit = cursors[1 + visits.size()];
  Enter(now, *way, now.step, phase, visit);
  visit.tentative = 1;
}

bool StateMachine::Show(const Mixing& now, std::span<const Cursor> cursors,
                        Pose& pose) const {
  const std::span<const Cursor> visits = VisitsIn(cursors);
  const size_t first = FirstShown(visits, now.step);
  const auto show = [&](const Cursor& visit, Pose& over) {
    return StateOf(visit).Show(now, {&visit, 1}, over);
  };
  // Each step drops what was hidden, so a cut with visits under it is new.
  bool jumped = first > 0 && visits[first].fade == 0;
  if (first + 1 == visits.size()) return show(visits[first], pose) || jumped;
  const SparePoses::Copy under(now.spares, pose);
  jumped |= show(visits[first], pose);
  for (const Cursor& visit : visits.subspan(first + 1)) {
    const SparePoses::Copy over(now.spares, *under);
    jumped |= show(visit, *over);
    BlendPose(*over, static_cast<float>(ShareOf(visit, now.step)), {}, pose);
  }
  return jumped;
}

Readout StateMachine::Report(const Moment& now,
                             std::span<const Cursor> cursors) const {
  const Cursor& visit = VisitsIn(cursors).back();
  Readout readout = StateOf(visit).source->Report(now, {&visit, 1});
  readout.state = static_cast<int>(visit.state);
  readout.has_phase = true;
  return readout;
}

bool StateMachine::IsSound(const PropertyValues& values,
                           std::span<const Cursor> cursors) const {
  const std::span<const Cursor> visits = VisitsIn(cursors);
  const auto count = static_cast<double>(states_.size());
  const auto is_unused = [](const Cursor& each) { return each.state == -1; };
  const auto is_visit = [&](const Cursor& each) {
    return each.state >= 0 && each.state < count;
  };
  const auto is_sound = [&](const Layer& state) {
    return state.source->IsSound(values, {});
  };
  return !visits.empty() && visits[0].tentative == 0 &&
         std::ranges::all_of(visits, is_visit) &&
         std::ranges::all_of(cursors.subspan(1 + visits.size()), is_unused) &&
         std::ranges::all_of(
             visits.first(visits.size() - 1),
             [](double flag) { return flag == 0; }, &Cursor::tentative) &&
         std::ranges::all_of(states_, is_sound);
}

}  // namespace kinema
