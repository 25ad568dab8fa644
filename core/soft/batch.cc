#include "core/soft/batch.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/status.h"

namespace kinema::soft {
namespace {

// In a second: rounds, at least; searches between layers, at least; and
// substeps, at most, unless the scene says otherwise.
constexpr float kRoundRate = 240, kLayerRate = 960, kMostSubstepRate = 24000;
// In a step, however long: nothing can interrupt one.
constexpr float kMostSubsteps = kMostSubstepRate;
// Fewer are not worth a thread.
constexpr size_t kPointsPerThread = 768;

// Rounding never adds a substep to an even division.
int WholeCount(float count, float most) {
  return static_cast<int>(
      std::fmax(1, std::fmin(std::ceil(count - 1e-3F), most)));
}

}  // namespace

Timing Batch::ChooseTiming(const Scenery& scenery,
                           const SolverSettings& settings, const State& state) {
  const float seconds = scenery.seconds;
  Timing timing = {.seconds = seconds,
                   .seeks_rest = scenery.purpose == Purpose::kSeekingRest};
  // The scene's bounds are for a step of its own length.
  const auto steps =
      static_cast<float>(seconds * scenery.model.settings().rate);
  const int least = WholeCount(settings.least_substeps * steps, kMostSubsteps);
  timing.most_substeps =
      settings.most_substeps > 0
          ? WholeCount(settings.most_substeps * steps, kMostSubsteps)
          : std::max(least,
                     WholeCount(kMostSubstepRate * seconds, kMostSubsteps));
  for (Member* member : members) {
    const Pace pace = member->law->Load(state.nodes[member->node]);
    const float rate = std::max(
        {pace.rate, 2 * member->forces.quickest,
         member->RateForLoad(state.nodes[member->node]),
         member->fastenings.RateToBear(Length(member->forces.acceleration)),
         layers_.empty() ? 0 : kLayerRate});
    timing.substeps = std::max(
        timing.substeps,
        pace.chosen > 0 ? WholeCount(pace.chosen * steps, kMostSubsteps)
                        : std::max(least, WholeCount(rate * seconds,
                                                     timing.most_substeps)));
  }
  return timing;
}

int Batch::ChooseRounds() const {
  const float rate = std::max(kRoundRate, layers_.RoundRate());
  return WholeCount(rate * timing_.seconds, timing_.substeps);
}

// Friction must see all other moves. The planes come after the tethers anyway,
// in the pass that ends the substep.
bool Batch::PullsTethersEarly(const Member& member) const {
  return member.points.tether_count > 0 &&
         (!member.touches.empty() || !layers_.empty());
}

void Batch::RunSubstep(int substep, float seconds_in_round, Crew& crew) {
  for (LooseBody& body : bodies) {
    body.BeginSubstep(timing_.ShareAfter(substep),
                      timing_.ShareAfter(substep + 1), timing_.h());
  }
  for (Member* member : members) {
    member->law->Integrate(substep, crew);
    member->fastenings.Draw(timing_.ShareAfter(substep + 1));
  }
  for (Member* member : members) {
    member->law->Relax(substep, crew);
    if (!PullsTethersEarly(*member)) continue;
    member->points.ForBlocks(crew, [&](Run blocks) {
      PullTethers(timing_.ShareAfter(substep + 1), blocks, member->points);
    });
  }
  layers_.Solve(timing_.h());
  for (Member* member : members) {
    member->fastenings.React();
    member->touches.Solve(timing_.h(), seconds_in_round);
  }
  for (LooseBody& body : bodies) body.EndSubstep(timing_.h());
}

void Batch::RunRound(const Scenery& scenery, int first, int end, Crew& crew) {
  const float h = timing_.h();
  const Round round = {timing_.ShareAfter(first), timing_.ShareAfter(end),
                       h * static_cast<float>(end - first)};
  float body_speed = 0;
  for (LooseBody& body : bodies) {
    body.BeginRound();
    body_speed = std::max(body_speed, body.speed());
  }
  for (Member* member : members) {
    if (!member->law->HasQuickPushes()) {
      member->SetPushes(h * first, round.seconds, crew);
    }
    if (!member->source.collide) continue;
    const float stirring = Length(VelocityBounds(member->points).size());
    member->obstacles.Find(scenery, round, member->skin,
                           1 + stirring / 2 + body_speed, crew);
    member->touches.BeginRound(member->fastenings.MeanFixedVelocity());
  }
  layers_.BeginRound(round.seconds, crew);
  if (layers_.crowding() != nullptr) return;

  // Between the beats at which something looks at the points, one pass ends a
  // substep and begins the next.
  const int count = end - first;
  const int beats =
      layers_.empty() ? 1 : WholeCount(kLayerRate * round.seconds, count);
  for (int beat = 0; beat < beats; ++beat) {
    const int from = first + count * beat / beats;
    const int to = first + count * (beat + 1) / beats;
    layers_.BeginBeat(h * static_cast<float>(to - from), crew);
    for (int substep = from; substep <= to; ++substep) {
      const Stride stride = {h, substep > from, substep < to,
                             h * static_cast<float>(substep - first),
                             timing_.ShareAfter(substep)};
      for (Member* member : members) {
        const auto advance = [&](bool ends, bool begins) {
          Stride part = stride;
          part.ends = ends;
          part.begins = begins;
          part.tethers = !PullsTethersEarly(*member);
          member->points.ForBlocks(crew, [&](Run blocks) {
            AdvancePoints(part, blocks, member->points);
          });
        };
        if (!member->law->HasQuickPushes() || !stride.begins) {
          advance(stride.ends, stride.begins);
          continue;
        }
        if (stride.ends) advance(true, false);
        member->SetPushes(h * substep, h, crew);
        advance(false, true);
      }
      if (stride.begins) RunSubstep(substep, stride.seconds_in_round + h, crew);
    }
  }
  layers_.EndRound(round.seconds, crew);
}

absl::Status Batch::Step(const Scenery& outside, const SolverSettings& settings,
                         State& state) {
  const auto all_bodies = outside.colliders.bodies();
  loose_.assign(bodies.empty() ? 0 : all_bodies.size(), nullptr);
  for (LooseBody& body : bodies)
    loose_[&body.body() - all_bodies.data()] = &body;
  Scenery scenery = outside;
  scenery.loose = loose_;

  size_t point_count = 0;
  for (Member* member : members) {
    point_count += member->points.count;
    body_of_pin_.clear();
    for (const int body : member->pulled) {
      body_of_pin_.push_back(scenery.Loose(body));
    }
    member->fastenings.CountOn(body_of_pin_);
  }
  for (Member* member : members) member->fastenings.ShareMass();
  layers_.Begin(members, settings.most_contact_bytes);
  timing_ = ChooseTiming(scenery, settings, state);

  Crew::Assemble(point_count / kPointsPerThread, [&](Crew& crew) {
    for (Member* member : members) member->law->Prepare(timing_, crew);
    const int64_t rounds = ChooseRounds(), substeps = timing_.substeps;
    for (int64_t round = 0; round < rounds && layers_.crowding() == nullptr;
         ++round) {
      RunRound(scenery, static_cast<int>(substeps * round / rounds),
               static_cast<int>(substeps * (round + 1) / rounds), crew);
    }
  });
  const auto fault = [&](const Member& member, absl::Status status) {
    return InNode(scenery.model.node(member.node).id, std::move(status));
  };
  if (const Member* crowded = layers_.crowding())
    return fault(
        *crowded,
        TooLarge("so many things that bend overlap that their contacts outgrow "
                 "the {} MB that a world may take; set them farther apart",
                 settings.most_contact_bytes / 1'000'000));
  for (Member* member : members) {
    if (!member->Store(timing_, state.nodes[member->node]))
      return fault(*member, Invalid("its points are no longer finite; try more "
                                    "substeps, or weaker forces"));
  }
  return absl::OkStatus();
}

}  // namespace kinema::soft
