#include "core/figure/capture/tracking.h"

#include <algorithm>
#include <numbers>
#include <numeric>
#include <tuple>
#include <utility>

#include "Eigen/Geometry"
#include "core/geometry/mesh.h"
#include "core/geometry/vec3d.h"

namespace kinema::figure {
namespace {

// Gives each expected place a point of its own within `gate`, the nearest pairs
// first.
std::vector<Vec3> Assigned(std::span<const Vec3> expected,
                           std::span<const Vec3> cloud, float gate) {
  std::vector<std::tuple<float, size_t, size_t>> pairs;
  for (size_t marker = 0; marker < expected.size(); ++marker) {
    for (size_t point = 0; point < cloud.size(); ++point) {
      if (const float gap = Distance(expected[marker], cloud[point]);
          gap < gate)
        pairs.emplace_back(gap, marker, point);
    }
  }
  std::ranges::sort(pairs);
  std::vector<Vec3> found(expected.size(), MarkerTake::kUnseen);
  std::vector<uint8_t> taken(cloud.size());
  for (const auto& [gap, marker, point] : pairs) {
    if (!IsFinite(found[marker]) && std::exchange(taken[point], 1) == 0)
      found[marker] = cloud[point];
  }
  return found;
}

// Markers that were already lost may have strayed, so they take the spare
// points from farther off.
void Reclaim(std::span<const Vec3> last, std::vector<Vec3> expected,
             std::vector<Vec3> spare, float gate, std::span<Vec3> found) {
  std::erase_if(
      spare, [&](Vec3 point) { return std::ranges::count(found, point) > 0; });
  for (size_t i = 0; i < found.size(); ++i) {
    if (IsFinite(last[i]) || IsFinite(found[i]))
      expected[i] = MarkerTake::kUnseen;
  }
  const std::vector<Vec3> again = Assigned(expected, spare, gate);
  for (size_t i = 0; i < found.size(); ++i) {
    if (IsFinite(again[i])) found[i] = again[i];
  }
}

Vec3 MeanOf(std::span<const Vec3> points) {
  return std::accumulate(points.begin(), points.end(), Vec3()) /
         static_cast<float>(std::max<size_t>(points.size(), 1));
}

// The layout, moved and turned onto the cloud from the best of several
// headings.
std::vector<Vec3> LaidOver(std::span<const Vec3> layout,
                           std::span<const Vec3> cloud, float gate) {
  constexpr int kHeadings = 12, kRefinements = 6;
  std::vector<Vec3> best, moved(layout.size());
  float least = kInfinity;
  for (int heading = 0; heading < kHeadings; ++heading) {
    Isometry motion = {
        .rotation = AxisAngle(
            {0, 1, 0}, 2 * kPi * static_cast<float>(heading) / kHeadings)};
    motion.position = MeanOf(cloud) - motion.Vector(MeanOf(layout));
    for (int i = 0; i < kRefinements; ++i) {
      std::ranges::transform(layout, moved.begin(),
                             [&](Vec3 point) { return motion.Point(point); });
      const std::vector<Vec3> found = Assigned(moved, cloud, gate);
      float cost = 0;
      for (size_t k = 0; k < found.size(); ++k)
        cost += IsFinite(found[k]) ? Distance(found[k], moved[k]) : gate;
      if (cost < least) std::tie(least, best) = std::pair(cost, moved);
      motion = BestRigidMotion(layout, found).value_or(motion);
    }
  }
  return best;
}

// Where an unseen marker has gone: with its group, or else with the nearest
// marker that is seen.
Vec3 Carried(size_t marker, std::span<const Vec3> before,
             std::span<const Vec3> found, std::span<const int> groups) {
  std::vector<Vec3> fellows(found.size(), MarkerTake::kUnseen);
  std::optional<size_t> nearest;
  const auto gap = [&](size_t other) {
    return std::pair(groups[other] != groups[marker],
                     Distance(before[other], before[marker]));
  };
  for (size_t other = 0; other < found.size(); ++other) {
    if (!IsFinite(found[other])) continue;
    if (groups[other] == groups[marker]) fellows[other] = found[other];
    if (!nearest || gap(other) < gap(*nearest)) nearest = other;
  }
  if (const std::optional<Isometry> motion = BestRigidMotion(before, fellows))
    return motion->Point(before[marker]);
  return before[marker] +
         (nearest ? found[*nearest] - before[*nearest] : Vec3());
}

// Lagrange's, through the frames that are `known`.
template <typename At>
Vec3 PolynomialAt(ptrdiff_t frame, std::span<const ptrdiff_t> known,
                  const At& at) {
  Vec3d sum;
  for (const ptrdiff_t one : known) {
    double weight = 1;
    for (const ptrdiff_t other : known) {
      if (other != one)
        weight *= static_cast<double>(frame - other) /
                  static_cast<double>(one - other);
    }
    sum += Vec3d::From(at(one)) * weight;
  }
  return sum.Rounded();
}

void FilterRun(double cutoff_share, std::vector<Vec3d>& run) {
  // Two passes would lower the cutoff by this factor.
  const double k = std::tan(std::numbers::pi * cutoff_share) / 0.802,
               scale = 1 + std::numbers::sqrt2 * k + k * k;
  const double a = k * k / scale, b1 = 2 * (1 - k * k) / scale,
               b2 = 1 - 4 * a - b1;
  // Mirrored through its ends, it starts without a jolt.
  const auto pad = static_cast<ptrdiff_t>(
      std::min(2 / cutoff_share, static_cast<double>(run.size() - 1)));
  for (int pass = 0; pass < 2; ++pass) {
    const auto in = [&](ptrdiff_t i) {
      return i < 0 ? run[0] * 2 - run[std::min(-i, pad)] : run[i];
    };
    std::vector<Vec3d> out(run.size());
    Vec3d last = in(-pad), earlier = last;
    for (ptrdiff_t i = -pad; i < std::ssize(run); ++i) {
      earlier = std::exchange(last, (in(i) + in(i - 1) * 2 + in(i - 2)) * a +
                                        last * b1 + earlier * b2);
      if (i >= 0) out[run.size() - 1 - i] = last;
    }
    run = std::move(out);
  }
}

}  // namespace

std::optional<Isometry> BestRigidMotion(std::span<const Vec3> from,
                                        std::span<const Vec3> to) {
  Eigen::Matrix3Xd a(3, from.size()), b(3, from.size());
  Eigen::Index count = 0;
  for (size_t i = 0; i < from.size(); ++i) {
    if (!IsFinite(from[i]) || !IsFinite(to[i])) continue;
    a.col(count) << from[i].x, from[i].y, from[i].z;
    b.col(count++) << to[i].x, to[i].y, to[i].z;
  }
  if (count < 3) return std::nullopt;
  const Eigen::Matrix4f motion =
      Eigen::umeyama(a.leftCols(count), b.leftCols(count),
                     /*with_scaling=*/false)
          .cast<float>();
  const auto column = [&](int i) {
    return Vec3{motion(0, i), motion(1, i), motion(2, i)};
  };
  return Isometry{column(3), RotationFromAxes(column(0), column(1), column(2))};
}

void LabelAndTrack(std::span<const std::vector<Vec3>> clouds,
                   std::span<const Vec3> layout, std::span<const int> groups,
                   MarkerTake& take) {
  const float size = Length(BoundsOf(layout).size()) + 1e-3F,
              gate = size * std::clamp(2 / static_cast<float>(take.rate), 0.03F,
                                       0.15F);
  std::vector<Vec3> places = LaidOver(layout, clouds[0], size / 8),
                    moves(layout.size()), expected(layout.size());
  take.points.clear();
  for (const std::vector<Vec3>& cloud : clouds) {
    const bool is_first = take.points.empty();
    std::ranges::transform(places, moves, expected.begin(), std::plus());
    std::vector<Vec3> found =
        Assigned(expected, cloud, is_first ? size / 8 : gate);
    if (!is_first)
      Reclaim(take.Frame(take.frame_count() - 1), expected, cloud, 4 * gate,
              found);
    const std::vector<Vec3> before = places;
    for (size_t marker = 0; marker < found.size(); ++marker) {
      places[marker] = IsFinite(found[marker])
                           ? found[marker]
                           : Carried(marker, before, found, groups);
      // The jump of one that is found again is no velocity.
      const bool was_seen =
          !is_first && IsFinite(take.Frame(take.frame_count() - 1)[marker]);
      if (was_seen || (!is_first && !IsFinite(found[marker])))
        moves[marker] = places[marker] - before[marker];
    }
    take.points.insert(take.points.end(), found.begin(), found.end());
  }
}

void FillGaps(double longest_seconds, MarkerTake& take) {
  const auto frames = static_cast<ptrdiff_t>(take.frame_count());
  for (int marker = 0; marker < take.labels.size(); ++marker) {
    const auto at = [&](ptrdiff_t frame) {
      return frame >= 0 && frame < frames ? take.Frame(frame)[marker]
                                          : MarkerTake::kUnseen;
    };
    for (ptrdiff_t last = -1, next = 0; next < frames; ++next) {
      if (!IsFinite(at(next))) continue;
      if (last >= 0 &&
          static_cast<double>(next - last - 1) <= longest_seconds * take.rate &&
          next > last + 1) {
        std::vector<ptrdiff_t> known = {last - 1, last, next, next + 1};
        std::erase_if(known,
                      [&](ptrdiff_t frame) { return !IsFinite(at(frame)); });
        for (ptrdiff_t frame = last + 1; frame < next; ++frame)
          take.Frame(frame)[marker] = PolynomialAt(frame, known, at);
      }
      last = next;
    }
  }
}

void FilterTake(double cutoff, MarkerTake& take) {
  for (int marker = 0; marker < take.labels.size(); ++marker) {
    std::vector<Vec3d> run;
    for (size_t frame = 0; frame <= take.frame_count(); ++frame) {
      if (frame < take.frame_count() && IsFinite(take.Frame(frame)[marker])) {
        run.push_back(Vec3d::From(take.Frame(frame)[marker]));
        continue;
      }
      if (run.size() > 2) FilterRun(cutoff / take.rate, run);
      for (size_t i = 0; i < run.size(); ++i)
        take.Frame(frame - run.size() + i)[marker] = run[i].Rounded();
      run.clear();
    }
  }
}

}  // namespace kinema::figure
