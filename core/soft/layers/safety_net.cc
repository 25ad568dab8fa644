#include "core/soft/layers/safety_net.h"

#include <algorithm>
#include <map>
#include <utility>

#include "core/geometry/vec3d.h"

namespace kinema::soft {
namespace {

// One of the list, among its member's points.
struct OwnPoint {
  OwnPoint(const Courses& courses, uint32_t point)
      : points(courses.LayerOf(point).member->points),
        index(point - courses.LayerOf(point).first_point),
        start(courses.start_shifts[point]) {}

  Vec3 Clipped(Vec3 move, float seconds) const {
    return points.Clipped(index, start, move, seconds);
  }
  void MoveBy(Vec3 move, Vec3 velocity) const {
    points.shifts[index].xyz = start + move;
    points.SetBefore(index, start + move);
    if (points.shifts[index].w > 0) points.SetVelocity(index, velocity);
  }

  Points& points;
  size_t index;
  Vec3 start;
};

void HoldApart(const Press& pair, float& pushed, std::vector<PointRow>& moves) {
  float gap = pair.gap, give = 0;
  for (int i = 0; i < 4; ++i) {
    const PointRow& move = moves[pair.points[i]];
    gap += Dot(pair.normal, move.xyz) * pair.weights[i];
    give += move.w * pair.weights[i] * pair.weights[i];
  }
  if (give < 1e-12F) return;
  const float added = std::max(-gap / give, -pushed);
  pushed += added;
  for (int i = 0; i < 4; ++i) {
    PointRow& move = moves[pair.points[i]];
    move.xyz += pair.normal * (added * move.w * pair.weights[i]);
  }
}

}  // namespace

bool SafetyNet::Check(const Courses& courses, const PairFinder& finder,
                      Crew& crew) {
  const auto lots = finder.lots();
  if (found_.size() < lots.size()) found_.resize(lots.size());
  crew.ForEach(lots.size(), 1, [&](size_t i) {
    found_[i].clear();
    AddCrossing(lots[i].kind, courses.paths(), lots[i].pairs, found_[i]);
  });
  for (const auto& pairs : std::span(found_).first(lots.size())) {
    crossing_.insert(crossing_.end(), pairs.begin(), pairs.end());
  }
  return std::ranges::none_of(lots, &PairFinder::Lot::crowded);
}

bool SafetyNet::CheckMarked(const Courses& courses, PairAllowance& allowance,
                            Crew& crew) {
  if (std::ranges::find(marks_, 1) == marks_.end()) return true;
  strayed_.Find(courses.layers, courses.paths(), kLeastShareOfThickness, marks_,
                allowance, crew);
  return allowance.crowding == nullptr && Check(courses, strayed_, crew);
}

void SafetyNet::PushApart(Courses& courses, float seconds) {
  constexpr int kPasses = 8;
  std::vector<PointRow>& moves = courses.moves;
  for (const Press& pair : crossing_) {
    held_.emplace_back(pair, 0);
    for (const uint32_t point : pair.points) {
      if (std::exchange(is_caught_[point], 1) == 0) caught_.push_back(point);
    }
  }
  earlier_.clear();
  for (const uint32_t point : caught_) earlier_.push_back(moves[point].xyz);
  for (int pass = 0; pass < kPasses; ++pass) {
    for (auto& [pair, pushed] : held_) HoldApart(pair, pushed, moves);
    for (const uint32_t point : caught_) {
      if (moves[point].w == 0) continue;
      const Vec3 move = moves[point].xyz + courses.drift;
      moves[point].xyz +=
          OwnPoint(courses, point).Clipped(move, seconds) - move;
    }
  }
  std::ranges::fill(marks_, 0);
  for (size_t i = 0; i < caught_.size(); ++i) {
    const uint32_t point = caught_[i];
    const OwnPoint own(courses, point);
    const Vec3 change = moves[point].xyz - earlier_[i];
    marks_[point] = 1;
    own.MoveBy(moves[point].xyz + courses.drift,
               own.points.Velocity(own.index) + change / seconds);
  }
}

void SafetyNet::JoinZones(const Press& pair) {
  for (const uint32_t point : pair.points) {
    zones_.Join(point, pair.points[0]);
    if (std::exchange(is_caught_[point], 1) == 0) caught_.push_back(point);
  }
}

// A zone keeps its momentum, and does not turn, so nothing within it can cross.
void SafetyNet::MoveZones(Courses& courses, float seconds) {
  // A fixed point counts as this many kilograms.
  constexpr double kFixedMass = 1e6;
  struct Zone {
    double mass = 0;
    Vec3d moment, momentum;
    Vec3 move;
  };
  std::map<uint32_t, Zone> zones;
  for (const uint32_t point : caught_) {
    Zone& zone = zones[zones_.Find(point)];
    const OwnPoint own(courses, point);
    const auto [move, lightness] = courses.moves[point];
    const double mass = lightness > 0 ? 1 / lightness : kFixedMass;
    zone.mass += mass;
    zone.moment += Vec3d::From(move + courses.drift) * mass;
    zone.momentum += Vec3d::From(own.points.Velocity(own.index)) * mass;
  }
  for (auto& [root, zone] : zones)
    zone.move = (zone.moment / zone.mass).Rounded();
  for (const uint32_t point : caught_) {
    Zone& zone = zones[zones_.Find(point)];
    zone.move = OwnPoint(courses, point).Clipped(zone.move, seconds);
  }
  std::ranges::fill(marks_, 0);
  for (const uint32_t point : caught_) {
    const Zone& zone = zones[zones_.Find(point)];
    const Vec3 move = zone.move - courses.drift;
    marks_[point] =
        std::exchange(courses.moves[point].xyz, move) == move ? 0 : 1;
    OwnPoint(courses, point)
        .MoveBy(zone.move, (zone.momentum / zone.mass).Rounded());
  }
}

void SafetyNet::Catch(Courses& courses, const PairFinder& near, float seconds,
                      PairAllowance& allowance, Crew& crew) {
  constexpr int kMostPushes = 8, kMostGrowths = 32;
  const size_t count = courses.moves.size();
  marks_.resize(count);
  courses.ForEachPoint(crew, [&](const Member& member, size_t i, size_t point) {
    const Vec3 move = member.points.shifts[i].xyz -
                      courses.start_shifts[point] - courses.drift;
    const float spare =
        (kNearThicknesses - kLeastShareOfThickness) * member.layer_radius;
    marks_[point] =
        SquaredLength(move - courses.moves[point].xyz) > spare * spare ? 1 : 0;
    courses.moves[point].xyz = move;
  });
  crossing_.clear();
  bool listed =
      Check(courses, near, crew) && CheckMarked(courses, allowance, crew);
  const auto recheck = [&] {
    crossing_.clear();
    listed = CheckMarked(courses, allowance, crew);
  };
  const auto forget_caught = [&] {
    caught_.clear();
    is_caught_.assign(count, 0);
  };
  if (listed && crossing_.empty()) return;

  held_.clear();
  forget_caught();
  for (int push = 0; push < kMostPushes && listed && !crossing_.empty();
       ++push) {
    PushApart(courses, seconds);
    recheck();
  }

  zones_.Reset(count);
  forget_caught();
  for (int growth = 0; growth < kMostGrowths && listed && !crossing_.empty();
       ++growth) {
    for (const Press& pair : crossing_) JoinZones(pair);
    MoveZones(courses, seconds);
    recheck();
  }
  if (listed && crossing_.empty()) return;

  // All else failing, everything is one zone.
  for (uint32_t i = 0; i < count; ++i) JoinZones({.points = {0, i, i, i}});
  MoveZones(courses, seconds);
}

}  // namespace kinema::soft
