#include "core/soft/layers/layers.h"

#include <algorithm>
#include <cmath>

#include "core/soft/member.h"

namespace kinema::soft {

void Layers::Begin(std::span<Member* const> members, uint64_t most_bytes) {
  // With room for the lists to grow.
  allowance_ = {most_bytes /
                (2 * (sizeof(FeaturePair) + sizeof(Press) + sizeof(Touch)))};
  courses_.layers.clear();
  courses_.rests.clear();
  for (Member* member : members) {
    if (std::ranges::none_of(members, [&](const Member* other) {
          return CanMeet(*member, *other);
        })) {
      continue;
    }
    const auto number = static_cast<float>(courses_.layers.size());
    courses_.layers.push_back(
        {member, static_cast<uint32_t>(courses_.rests.size())});
    for (const Vec3 rest : member->structure.rest)
      courses_.rests.push_back({rest, number});
  }
  if (empty()) return;
  courses_.origin = courses_.layers[0].member->reach.center();
  for (auto* rows :
       {&courses_.starts, &courses_.moves, &positions_, &velocities_}) {
    rows->resize(courses_.rests.size());
  }
  courses_.start_shifts.resize(courses_.rests.size());
}

float Layers::RoundRate() const {
  Bounds velocities;
  float edge = kInfinity;
  for (const Layer& layer : courses_.layers) {
    velocities.Grow(VelocityBounds(layer.member->points));
    edge = std::min(edge, layer.member->structure.mean_edge);
  }
  return empty() ? 0 : Length(velocities.size()) / (4 * edge);
}

void Layers::BeginRound(float seconds, Crew& crew) {
  if (empty()) return;
  Bounds velocities;
  for (const Layer& layer : courses_.layers) {
    velocities.Grow(VelocityBounds(layer.member->points));
  }
  courses_.drift = Max(velocities.min, Min(velocities.max, {})) * seconds;
  courses_.ForEachPoint(crew, [&](const Member& member, size_t i,
                                  size_t point) {
    const Points& points = member.points;
    const Vec3 shift = courses_.start_shifts[point] = points.shifts[i].xyz;
    courses_.starts[point] = {points.origins[i].xyz - courses_.origin + shift,
                              member.layer_radius};
    courses_.moves[point] = {
        points.Clipped(i, shift, points.Velocity(i) * seconds, seconds) -
            courses_.drift,
        Lightness(points, i)};
  });
  near_.Find(courses_.layers, courses_.paths(), kNearThicknesses, {},
             allowance_, crew);
  if (lots_.size() < near_.lots().size()) lots_.resize(near_.lots().size());
}

Layers::Touch Layers::TouchOf(const Press& press) const {
  Touch touch = {.weights = press.weights, .normal = press.normal};
  float give = 0;
  for (int i = 0; i < 4; ++i) {
    const Layer& layer = courses_.LayerOf(press.points[i]);
    touch.shifts[i] =
        &layer.member->points.shifts[press.points[i] - layer.first_point];
    give += touch.shifts[i]->w * press.weights[i] * press.weights[i];
  }
  touch.last = touch.Spot();
  touch.level = Dot(press.normal, touch.last) - press.gap;
  touch.inverse_give = give > 1e-12F ? 1 / give : 0;
  touch.friction =
      PairFriction(courses_.LayerOf(press.points[0]).member->skin.friction,
                   courses_.LayerOf(press.points[3]).member->skin.friction);
  return touch;
}

void Layers::BeginBeat(float seconds, Crew& crew) {
  if (empty()) return;
  const auto lots = near_.lots();
  for (Lot& lot : lots_) lot.touches.clear();
  if (std::ranges::all_of(lots,
                          [](const auto& lot) { return lot.pairs.empty(); }))
    return;
  courses_.ForEachPoint(
      crew, [&](const Member& member, size_t i, size_t point) {
        const Points& points = member.points;
        positions_[point].xyz =
            points.origins[i].xyz - courses_.origin + points.shifts[i].xyz;
        velocities_[point].xyz = points.Velocity(i);
      });
  crew.ForEach(lots.size(), 1, [&](size_t i) {
    auto& [presses, touches] = lots_[i];
    presses.clear();
    AddPresses(lots[i].kind, positions_.data(), velocities_.data(), seconds,
               lots[i].pairs, presses);
    for (const Press& press : presses) touches.push_back(TouchOf(press));
  });
}

void Layers::Solve(float h) {
  // What is too close is pushed back by this many times as far as it has come,
  // and at this speed more, in m/s. A load then cannot sink it.
  constexpr float kRebound = 1.25F, kPartingSpeed = 0.1F;
  if (empty()) return;
  for (Lot& lot : lots_) {
    for (Touch& touch : lot.touches) {
      const Vec3 spot = touch.Spot(), moved = spot - touch.last;
      touch.last = spot;
      const float depth = touch.level - Dot(touch.normal, spot);
      if (!(depth > 0)) continue;
      const float rise = Dot(touch.normal, moved);
      const float press =
          std::min(depth, kRebound * std::max(-rise, 0.0F) + kPartingSpeed * h);
      const Vec3 slip = moved - touch.normal * rise;
      const Vec3 change =
          touch.normal * press -
          slip *
              std::min(touch.friction * press / (Length(slip) + 1e-20F), 1.0F);
      touch.last += change;
      for (int i = 0; i < 4; ++i) {
        PointRow& shift = *touch.shifts[i];
        shift.xyz += change * (touch.inverse_give * shift.w * touch.weights[i]);
      }
    }
  }
}

void Layers::EndRound(float seconds, Crew& crew) {
  if (!empty()) net_.Catch(courses_, near_, seconds, allowance_, crew);
}

}  // namespace kinema::soft
