// Every frame is the path's steady normal, rolled about the tangent. Where a
// rule gives no sound roll, it eases from the last sound one to the next.

#include "core/motion/frames.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>

#include "core/base/smooth_step.h"
#include "core/motion/path.h"

namespace kinema {
namespace {

constexpr double kHalfTurn = std::numbers::pi;
// The sine of the least angle from the vertical at which level means anything.
constexpr double kOffVertical = 0.25;

// An exact half turn, as at an inflection, always goes the same way round.
double ShortWay(double angle) {
  constexpr double kBias = 0.01;
  return std::remainder(angle - kBias, 2 * kHalfTurn) + kBias;
}

struct FrenetRule {
  double least_curvature;

  static double Roll(const PathPoint& point) {
    return RollOf(point, point.curvature);
  }
  bool IsSound(const Path::Station& station) const {
    return !station.rough && Length(station.point.curvature) > least_curvature;
  }
};

struct FixedUpRule {
  Vec3d up;

  double Roll(const PathPoint& point) const { return RollOf(point, up); }
  bool IsSound(const Path::Station& station) const {
    return Length(Across(up, station.point.tangent)) > kOffVertical;
  }
};

struct BankingRule {
  FixedUpRule level;
  double gravity, speed, bank;

  // What the seat must give a rider, per unit of mass.
  Vec3d Support(const PathPoint& point) const {
    return point.curvature * (speed * speed) +
           Across(level.up, point.tangent) * gravity;
  }
  double Lean(const PathPoint& point) const {
    return ShortWay(RollOf(point, Support(point)) - level.Roll(point));
  }
  double Roll(const PathPoint& point) const {
    return level.Roll(point) + bank * Lean(point);
  }
  bool IsSound(const Path::Station& station) const {
    if (station.rough || Length(Support(station.point)) <=
                             std::max(kOffVertical * gravity, 1e-6)) {
      return false;
    }
    // A share of the lean needs a level to measure from, and a side to lean to.
    return bank == 1 || (level.IsSound(station) &&
                         std::abs(Lean(station.point)) < 0.75 * kHalfTurn);
  }
};

struct Abutment {
  double distance, roll;
};

// The first sound station from `index` on, by steps of 1 or -1. On a loop its
// distance counts on past the seam.
template <typename Rule>
std::optional<Abutment> FindAbutment(const Path& path, const Rule& rule,
                                     ptrdiff_t index, int step) {
  const auto stations = path.stations();
  const ptrdiff_t count = std::ssize(stations);
  double laps = 0;
  for (ptrdiff_t left = count; left > 0; --left, index += step) {
    if (index < 0 || index == count) {
      if (!path.closed()) break;
      index -= step * count;
      laps += step;
    }
    if (!rule.IsSound(stations[index])) continue;
    const PathPoint& point = stations[index].point;
    return Abutment{point.distance + laps * path.length(), rule.Roll(point)};
  }
  return std::nullopt;
}

// Empty if the rule is sound nowhere.
template <typename Rule>
std::optional<double> BridgedRoll(const Path& path, const Path::Located& where,
                                  const Rule& rule) {
  const auto index = static_cast<ptrdiff_t>(where.station);
  const auto before = FindAbutment(path, rule, index, -1);
  const auto after = FindAbutment(path, rule, index + 1, 1);
  if (!before && !after) return std::nullopt;
  if (!before || !after) return (before ? before : after)->roll;
  const double turn = ShortWay(after->roll - before->roll);
  if (before->distance == path.stations()[index].point.distance &&
      after->distance == path.stations()[index + 1].point.distance &&
      std::abs(turn) < kHalfTurn / 2) {
    return rule.Roll(where.point);
  }
  const double width = after->distance - before->distance;
  const double share =
      width > 0 ? (where.point.distance - before->distance) / width : 0;
  return before->roll + turn * kinema::SmoothStep(share);
}

std::optional<double> RollAt(const Path& path, const Path::Located& where,
                             const Steering& steering) {
  const FixedUpRule level = {Normalized(steering.up, {0, 1, 0})};
  switch (steering.orient) {
    case Orient::kFrenet:
      if (path.mean_curvature() * path.length() < 1e-3) return std::nullopt;
      return BridgedRoll(path, where, FrenetRule{0.1 * path.mean_curvature()});
    case Orient::kBanking:
      if (const std::optional<double> roll =
              BridgedRoll(path, where,
                          BankingRule{level, steering.gravity, steering.speed,
                                      steering.bank})) {
        return roll;
      }
      [[fallthrough]];
    case Orient::kFixedUp:
      return BridgedRoll(path, where, level);
    default:
      return std::nullopt;
  }
}

}  // namespace

PathFrame FrameAt(const Path& path, double distance, const Steering& steering) {
  const Path::Located where = path.At(distance);
  const PathPoint& point = where.point;
  const Vec3d position =
      point.position + point.tangent * (distance - point.distance);
  if (steering.orient == Orient::kSurface) {
    const Vec3d normal = path.SurfaceNormal(where);
    return {position, NearestPerpendicular(normal, point.tangent), normal};
  }
  std::optional<double> roll = RollAt(path, where, steering);
  if (!roll) {
    const PathPoint& start = path.stations().front().point;
    roll = RollOf(start, NearestPerpendicular(start.tangent, steering.up));
  }
  return {position, point.tangent, Rolled(point, *roll)};
}

}  // namespace kinema
