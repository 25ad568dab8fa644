#include "core/agents/crowd/crowds.h"

#include <algorithm>

#include "core/agents/crowd/itinerary.h"
#include "core/agents/crowd/placing.h"
#include "core/base/status.h"

namespace kinema::agents {

Crowds::Crowds(const Model& model, std::span<Herd> herds) : terrain_(model) {
  for (Herd& herd : herds) {
    if (const auto* crowd = herd.source.Find<Crowd>())
      crowds_.emplace_back(herd, *crowd);
  }
}

bool Crowds::UpdateTerrain(const Moment& moment, bool starting) {
  Bounds reach;
  for (Walking& walking : crowds_) {
    const Herd& herd = walking.herd;
    walking.walkers = &herd.state->pieces.Mutable<Walkers>();
    if (moment.interval.colliders.bounds().empty()) continue;
    Bounds own;
    if (starting || walking.crowd.source_rate)
      own = Area::Of(moment.model, moment.state, {herd.node}).bounds();
    for (const uint32_t agent : herd.members)
      own.Grow(herd.troop->positions[agent]);
    reach.Grow(own.Padded(2 * walking.crowd.height + 8 * walking.crowd.radius +
                          herd.Get(walking.crowd.top_speed) *
                              moment.interval.seconds));
  }
  return terrain_.Update(moment.interval, reach);
}

void Crowds::FindCharts(const Moment& moment, bool terrain_changed) {
  Bounds interest;
  size_t fields = 0;
  for (const Walking& walking : crowds_) {
    const Herd& herd = walking.herd;
    if (!terrain_.IsLively(herd.node))
      interest.Grow(Area::Of(moment.model, moment.state, {herd.node}).bounds());
    for (const Landmark& mark : herd.landmarks) {
      if (mark.herd == nullptr && !terrain_.IsLively(mark.place.node))
        interest.Grow(mark.area.bounds());
    }
    fields += herd.landmarks.size() * (walking.crowd.heeds_queues() ? 2 : 1);
  }
  if (interest.empty()) interest.Grow(Vec3());
  charts_.Begin(terrain_, terrain_changed, interest, fields);
  for (Walking& walking : crowds_) {
    const Crowd& crowd = walking.crowd;
    walking.routes.BeginStep(
        charts_.Find({crowd.stature(), walking.walkers->floor(),
                      crowd.map_spacing, crowd.heeds_queues()},
                     moment.crew),
        terrain_changed);
  }
}

void Crowds::PrepareItinerary(Walking& walking) const {
  for (const auto* places : {&walking.crowd.waypoints, &walking.crowd.goals}) {
    for (const int place : *places)
      walking.routes.Prepare(place, terrain_, *walking.walkers);
  }
}

absl::Status Crowds::Start(std::span<const int> added, const Moment& moment) {
  const auto is_new = [&](const Walking& walking) {
    return std::ranges::binary_search(added, walking.herd.node);
  };
  if (std::ranges::none_of(crowds_, is_new)) return absl::OkStatus();
  const bool changed = UpdateTerrain(moment, true);
  for (Walking& walking : crowds_) {
    if (!is_new(walking)) continue;
    KINEMA_RETURN_IF_ERROR(
        InNode(walking.herd.source.id,
               Placer(moment, terrain_, crowds_, walking).Fill()));
    FormFirstGroups(moment, walking);
  }
  FindCharts(moment, changed);
  for (Walking& walking : crowds_) {
    if (!is_new(walking)) continue;
    for (const int place : walking.crowd.Destinations())
      walking.routes.Prepare(place, terrain_, *walking.walkers);
    if (walking.crowd.count > 0) {
      NoteCutOff(
          walking,
          std::span(walking.herd.troop->positions).first(walking.crowd.count));
    } else {
      NoteCutOff(walking,
                 Placer(moment, terrain_, crowds_, walking).SampleStarts());
    }
  }
  return absl::OkStatus();
}

float Crowds::LongestSubstep() const {
  float longest = 0.1F;
  for (const Walking& walking : crowds_) {
    const Crowd& crowd = walking.crowd;
    const Herd& herd = walking.herd;
    float speed = herd.Get(crowd.speed);
    if (crowd.hunts || crowd.flees || crowd.mind)
      speed = std::max(speed, herd.Get(crowd.top_speed));
    speed *= 1 + crowd.speed_variation;
    const std::span<const uint8_t> overruled =
        herd.state->properties.Written(crowd.own_speed);
    for (uint32_t i = 0; i < overruled.size(); ++i)
      speed = std::max(speed, herd.Get(crowd.own_speed, i));
    longest =
        std::min(longest, kMostRadiiInSubstep * crowd.radius *
                              (1 - crowd.radius_variation) / (speed + 1e-9F));
  }
  return longest;
}

void Crowds::BeginStep(const Moment& moment) {
  if (!crowds_.empty()) FindCharts(moment, UpdateTerrain(moment, false));
}

void Crowds::TakeCensus(Walkers& walkers) const {
  walkers.census.clear();
  ++walkers.censuses;
  for (const Walking& walking : crowds_) {
    const Troop& troop = *walking.herd.troop;
    for (const uint32_t agent : walking.herd.members)
      walkers.census.push_back({Flat::Of(troop.positions[agent]),
                                Flat::Of(troop.velocities[agent])});
  }
}

void Crowds::Want(const Moment& moment) {
  constexpr double kCensusSeconds = 1;
  for (Walking& walking : crowds_) {
    const auto turn = static_cast<uint32_t>(walking.herd.source.id);
    if (walking.crowd.heeds_queues() &&
        (walking.walkers->censuses == 0 || moment.IsDue(turn, kCensusSeconds)))
      TakeCensus(*walking.walkers);
    PrepareItinerary(walking);
    FollowItinerary(moment, walking);
    grouping_.Keep(moment, walking);
  }
}

void Crowds::Move(const Moment& moment) {
  if (crowds_.empty()) return;
  for (Walking& walking : crowds_) {
    if (!walking.crowd.mind) continue;
    wanted_.assign(walking.herd.landmarks.size(), 0);
    for (const uint32_t agent : walking.herd.members) {
      const Wish& wish = walking.herd.wishes[agent];
      if (wish.kind == Wish::Kind::kPlace &&
          std::exchange(wanted_[wish.place], 1) == 0)
        walking.routes.Prepare(wish.place, terrain_, *walking.walkers);
    }
  }
  throng_.Walk(moment, terrain_, crowds_);
  for (Walking& walking : crowds_) {
    NoteArrivals(moment, walking);
    if (!walking.crowd.source_rate) continue;
    float& owed = walking.walkers->owed;
    owed += walking.herd.Get(walking.crowd.source_rate) * moment.h;
    if (owed >= 1) Placer(moment, terrain_, crowds_, walking).Admit();
  }
}

}  // namespace kinema::agents
