#include "core/motion/path.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace kinema {
namespace {

constexpr int kEvenStations = 16;
constexpr int kMostHalvings = 8;
constexpr size_t kMostStationsPerSpan = 240;
constexpr double kMostTurn = Radians(3);

Vec3d InSpace(const Numbers& value) { return {value[0], value[1], value[2]}; }

std::vector<SplinePoint> Through(std::span<const Vec3d> positions) {
  std::vector<SplinePoint> points;
  points.reserve(positions.size());
  for (const auto [x, y, z] : positions) {
    points.push_back({static_cast<double>(points.size()), {x, y, z}});
  }
  return points;
}

Vec3d Reflected(Vec3d v, Vec3d mirror_normal) {
  const double squared = Dot(mirror_normal, mirror_normal);
  return v - mirror_normal * (2 * Dot(v, mirror_normal) / squared);
}

// The steady normal at `to`, by double reflection: Wang, Jüttler, Zheng and
// Liu, "Computation of Rotation Minimizing Frames", 2008. At a corner there is
// no chord, and the mean tangent in its place gives the least turn.
Vec3d Carry(const PathPoint& from, const PathPoint& to) {
  const Vec3d mean = from.tangent + to.tangent;
  if (Length(mean) < 1e-4) return NearestPerpendicular(to.tangent, from.steady);
  Vec3d chord = to.position - from.position;
  if (Length(chord) <= 1e-9 * Length(to.position) ||
      AngleBetween(chord, mean) > 2 * kMostTurn) {
    chord = mean;
  }
  const Vec3d normal = Reflected(from.steady, chord);
  const Vec3d tangent = Reflected(from.tangent, chord);
  return NearestPerpendicular(to.tangent,
                              Reflected(normal, to.tangent - tangent));
}

}  // namespace

double RollOf(const PathPoint& point, Vec3d direction) {
  return std::atan2(Dot(direction, Cross(point.tangent, point.steady)),
                    Dot(direction, point.steady));
}

Vec3d Rolled(const PathPoint& point, double roll) {
  return point.steady * std::cos(roll) +
         Cross(point.tangent, point.steady) * std::sin(roll);
}

Path::Path(std::span<const SplinePoint> points, const SplineOptions& options)
    : spline_(std::make_shared<const Spline>(points, options)),
      arc_length_(spline_),
      closed_(options.closed) {
  const int parts =
      options.interpolation == Interpolation::kLinear ? 1 : kEvenStations;
  const std::span<const double> knots = spline_->knots();
  for (size_t span = 0; span < spline_->span_count(); ++span) {
    const Station first = MakeStation({span, knots[span]});
    if (arc_length_.DistanceAt(knots[span + 1]) <= first.point.distance) {
      continue;
    }
    const size_t most = stations_.size() + kMostStationsPerSpan;
    stations_.push_back(first);
    for (int i = 1; i <= parts; ++i) {
      const double share = static_cast<double>(i) / parts;
      AddStations(
          MakeStation({span, std::lerp(knots[span], knots[span + 1], share)}),
          kMostHalvings, most);
    }
  }
  if (stations_.empty()) return;
  stations_.shrink_to_fit();
  MarkRoughStations();
  CarrySteadyNormal();
}

Path::Path(SurfaceRoute route, bool closed)
    : Path(Through(route.points), {.closed = closed}) {
  normals_ = std::move(route.normals);
}

PathPoint Path::Measure(ArcLength::Place place, double distance) const {
  SplineSample sample = spline_->InSpan(place.span, place.parameter);
  const Vec3d position = InSpace(sample.value);
  // Where the spline stops for an instant, its direction is that just beside.
  if (Length(InSpace(sample.first)) <= 1e-5 * Length(InSpace(sample.second))) {
    const std::span<const double> knots = spline_->knots();
    const double middle = (knots[place.span] + knots[place.span + 1]) / 2;
    const double nudge = 1e-4 * (knots[place.span + 1] - knots[place.span]);
    sample = spline_->InSpan(
        place.span,
        place.parameter + std::copysign(nudge, middle - place.parameter));
  }
  const Vec3d velocity = InSpace(sample.first);
  const double squared_speed = Dot(velocity, velocity);
  if (!(squared_speed > 1e-100)) return {distance, position};
  const Vec3d tangent = velocity / std::sqrt(squared_speed);
  return {distance, position, tangent,
          Across(InSpace(sample.second), tangent) / squared_speed};
}

Path::Station Path::MakeStation(ArcLength::Place place) const {
  return {Measure(place, arc_length_.DistanceAt(place.parameter)), place};
}

void Path::AddStations(const Station& end, int halvings_left, size_t most) {
  const Station& last = stations_.back();
  const double turn = AngleBetween(last.point.tangent, end.point.tangent);
  if (turn <= kMostTurn || halvings_left == 0 || stations_.size() >= most) {
    // What no halving smooths out is a cusp.
    if (turn <= kMostTurn) mean_curvature_ += turn / length();
    stations_.push_back(end);
    return;
  }
  const double middle = (last.place.parameter + end.place.parameter) / 2;
  AddStations(MakeStation({end.place.span, middle}), halvings_left - 1, most);
  AddStations(end, halvings_left - 1, most);
}

void Path::MarkRoughStations() {
  constexpr double kLeastJump = 0.02, kRoughShare = 0.2;
  const std::span<const double> knots = spline_->knots();
  const auto mark = [&](size_t at, int direction) {
    const auto [span, knot] = stations_[at].place;
    const double reach = kRoughShare * (knots[span + 1] - knots[span]);
    for (; std::abs(stations_[at].place.parameter - knot) < reach;
         at += direction) {
      stations_[at].rough = true;
    }
  };
  for (size_t after = closed_ ? 0 : 1; after < stations_.size(); ++after) {
    const size_t before = (after > 0 ? after : stations_.size()) - 1;
    if (after > 0 &&
        stations_[before].place.span == stations_[after].place.span) {
      continue;
    }
    const Vec3d a = stations_[before].point.curvature;
    const Vec3d b = stations_[after].point.curvature;
    if (Distance(a, b) >
        kLeastJump *
            std::max({Length(a), Length(b), mean_curvature_, 1 / length()})) {
      mark(before, -1);
      mark(after, 1);
    }
  }
}

void Path::CarrySteadyNormal() {
  PathPoint& start = stations_.front().point;
  start.steady = NearestPerpendicular(start.tangent, {0, 1, 0});
  for (size_t i = 1; i < stations_.size(); ++i) {
    stations_[i].point.steady =
        Carry(stations_[i - 1].point, stations_[i].point);
  }
  if (!closed_) return;
  twist_ = -RollOf(start, Carry(stations_.back().point, start)) / length();
  for (Station& station : stations_) {
    PathPoint& point = station.point;
    point.steady = Rolled(point, twist_ * point.distance);
  }
}

Path::Located Path::At(double distance) const {
  distance = std::clamp(distance, 0.0, length());
  const ArcLength::Place place = arc_length_.PlaceAt(distance);
  const auto next = std::ranges::upper_bound(
      stations_, std::pair(place.span, place.parameter), {},
      [](const Station& station) {
        return std::pair(station.place.span, station.place.parameter);
      });
  size_t index = std::max<ptrdiff_t>(next - stations_.begin(), 1) - 1;
  if (index + 1 == stations_.size() ||
      stations_[index + 1].place.span != stations_[index].place.span) {
    --index;
  }
  const PathPoint& before = stations_[index].point;
  PathPoint point = Measure(place, distance);
  point.steady = Carry(before, point);
  point.steady = Rolled(point, twist_ * (distance - before.distance));
  return {point, index};
}

Vec3d Path::SurfaceNormal(const Located& where) const {
  const Station& before = stations_[where.station];
  const double width =
      stations_[where.station + 1].point.distance - before.point.distance;
  const auto& [start, end] = normals_[before.place.span];
  return Normalized(
      Lerp(start, end, (where.point.distance - before.point.distance) / width),
      start);
}

std::vector<Vec3> Path::Trace() const {
  std::vector<Vec3> line = {InSpace(spline_->At(0).value).Rounded()};
  for (size_t i = 1; i < stations_.size(); ++i) {
    if (stations_[i].place.span != stations_[i - 1].place.span) continue;
    line.push_back(stations_[i].point.position.Rounded());
  }
  if (line.size() == 1) line.push_back(line.front());
  if (closed_) line.back() = line.front();
  return line;
}

}  // namespace kinema
