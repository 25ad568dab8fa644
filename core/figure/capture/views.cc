#include "core/figure/capture/views.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "Eigen/LU"

namespace kinema::figure {
namespace {

// How far a spot may be from where its point should appear, in pixels.
constexpr float kSpotTolerance = 2.5F;
constexpr int kNoSpot = -1;

float Gap(Vec2 a, Vec2 b) { return std::hypot(a.x - b.x, a.y - b.y); }

struct Sighting {
  Vec3 point;
  // For each view.
  std::vector<int> spots;
  int count = 0;
  float error = 0;
};

// The point that is nearest to the rays of its spots, and how far from those it
// appears.
void Intersect(std::span<const View> views,
               std::span<const std::vector<Vec2>> spots, Sighting& sighting) {
  Eigen::Matrix3d sum = Eigen::Matrix3d::Identity() * 1e-12;
  Eigen::Vector3d pull = Eigen::Vector3d::Zero();
  for (size_t i = 0; i < views.size(); ++i) {
    if (sighting.spots[i] == kNoSpot) continue;
    const Vec3 ray = views[i].RayThrough(spots[i][sighting.spots[i]]),
               eye = views[i].pose.position;
    const Eigen::Vector3d along(ray.x, ray.y, ray.z);
    const Eigen::Matrix3d across =
        Eigen::Matrix3d::Identity() - along * along.transpose();
    sum += across;
    pull += across * Eigen::Vector3d(eye.x, eye.y, eye.z);
  }
  const Eigen::Vector3f point = (sum.inverse() * pull).cast<float>();
  sighting.point = {point.x(), point.y(), point.z()};
  sighting.count = 0;
  sighting.error = 0;
  for (size_t i = 0; i < views.size(); ++i) {
    if (sighting.spots[i] == kNoSpot) continue;
    ++sighting.count;
    sighting.error +=
        Gap(views[i].Project(sighting.point).value_or(Vec2{1e9F, 1e9F}),
            spots[i][sighting.spots[i]]);
  }
  sighting.error /= static_cast<float>(sighting.count);
}

// Adds the spot of each further view that is near where the point appears.
void GatherSpots(std::span<const View> views,
                 std::span<const std::vector<Vec2>> spots, Sighting& sighting) {
  for (size_t i = 0; i < views.size(); ++i) {
    const std::optional<Vec2> pixel = views[i].Project(sighting.point);
    if (sighting.spots[i] != kNoSpot || !pixel || spots[i].empty()) continue;
    const auto nearest = std::ranges::min_element(
        spots[i], {}, [&](Vec2 spot) { return Gap(spot, *pixel); });
    if (Gap(*nearest, *pixel) < kSpotTolerance)
      sighting.spots[i] = static_cast<int>(nearest - spots[i].begin());
  }
  Intersect(views, spots, sighting);
}

void AddSightings(std::span<const View> views,
                  std::span<const std::vector<Vec2>> spots, size_t a, size_t b,
                  std::vector<Sighting>& sightings) {
  const Vec3 baseline = views[b].pose.position - views[a].pose.position;
  std::vector<Vec3> rays(spots[b].size());
  std::ranges::transform(spots[b], rays.begin(),
                         [&](Vec2 spot) { return views[b].RayThrough(spot); });
  for (int i = 0; i < std::ssize(spots[a]); ++i) {
    // Both rays must lie in one plane with both cameras.
    const Vec3 normal =
        Normalized(Cross(baseline, views[a].RayThrough(spots[a][i])));
    for (int k = 0; k < std::ssize(rays); ++k) {
      if (std::abs(Dot(normal, rays[k])) * views[b].focal_length >
          kSpotTolerance)
        continue;
      Sighting sighting = {.spots = std::vector(views.size(), kNoSpot)};
      sighting.spots[a] = i;
      sighting.spots[b] = k;
      Intersect(views, spots, sighting);
      GatherSpots(views, spots, sighting);
      if (sighting.error < kSpotTolerance)
        sightings.push_back(std::move(sighting));
    }
  }
}

}  // namespace

std::optional<Vec2> View::Project(Vec3 point) const {
  const Vec3 own = pose.InversePoint(point);
  if (!(own.z > 1e-6F)) return std::nullopt;
  return Vec2{static_cast<float>(width) / 2 - focal_length * own.x / own.z,
              static_cast<float>(height) / 2 - focal_length * own.y / own.z};
}

Vec3 View::RayThrough(Vec2 pixel) const {
  return pose.Vector(
      Normalized(Vec3{static_cast<float>(width) / 2 - pixel.x,
                      static_cast<float>(height) / 2 - pixel.y, focal_length}));
}

std::vector<Vec2> FindSpots(std::vector<uint16_t> pixels, int width,
                            uint16_t threshold, size_t most) {
  std::vector<Vec2> spots;
  std::vector<int64_t> waiting;
  const int64_t height = std::ssize(pixels) / width;
  for (int64_t start = 0; start < std::ssize(pixels) && spots.size() < most;
       ++start) {
    if (pixels[start] <= threshold) continue;
    double sum = 0, x = 0, y = 0;
    const auto take = [&](int64_t column, int64_t row) {
      if (column < 0 || column >= width || row < 0 || row >= height ||
          pixels[row * width + column] <= threshold)
        return;
      const double weight =
          std::exchange(pixels[row * width + column], 0) - threshold;
      sum += weight;
      x += weight * (static_cast<double>(column) + 0.5);
      y += weight * (static_cast<double>(row) + 0.5);
      waiting.push_back(row * width + column);
    };
    for (take(start % width, start / width); !waiting.empty();) {
      const int64_t at = waiting.back();
      waiting.pop_back();
      for (int i = 0; i < 9; ++i)
        take(at % width + i % 3 - 1, at / width + i / 3 - 1);
    }
    spots.push_back({static_cast<float>(x / sum), static_cast<float>(y / sum)});
  }
  return spots;
}

std::vector<uint16_t> Film(const View& view, std::span<const Vec3> markers,
                           float noise, Random& random) {
  constexpr int kReach = 3;
  constexpr float kBlur = 0.8F;
  std::vector<uint16_t> pixels(static_cast<size_t>(view.width) * view.height);
  for (const Vec3 marker : markers) {
    // Box and Muller, 1958.
    const float off = noise * std::sqrt(-2 * std::log(1 - random.Uniform())),
                way = 2 * kPi * random.Uniform();
    const Vec2 seen = view.Project(marker).value_or(Vec2{-1e3F, 0}),
               spot = {seen.x + off * std::cos(way),
                       seen.y + off * std::sin(way)};
    if (!(spot.x > kReach && spot.y > kReach &&
          spot.x < static_cast<float>(view.width - kReach) &&
          spot.y < static_cast<float>(view.height - kReach)))
      continue;
    for (int row = static_cast<int>(spot.y) - kReach;
         row <= static_cast<int>(spot.y) + kReach; ++row) {
      for (int column = static_cast<int>(spot.x) - kReach;
           column <= static_cast<int>(spot.x) + kReach; ++column) {
        const float gap = Gap(spot, {static_cast<float>(column) + 0.5F,
                                     static_cast<float>(row) + 0.5F}) /
                          kBlur;
        uint16_t& pixel =
            pixels[static_cast<size_t>(row) * view.width + column];
        pixel = std::max(
            pixel, static_cast<uint16_t>(65535 * std::exp(-gap * gap / 2)));
      }
    }
  }
  return pixels;
}

std::vector<Vec3> Triangulate(std::span<const View> views,
                              std::span<const std::vector<Vec2>> spots) {
  std::vector<Sighting> sightings;
  std::vector<std::vector<uint8_t>> taken;
  for (size_t a = 0; a < views.size(); ++a) {
    taken.emplace_back(spots[a].size());
    for (size_t b = 0; b < a; ++b) AddSightings(views, spots, a, b, sightings);
  }
  std::ranges::stable_sort(sightings, {}, [](const Sighting& one) {
    return std::pair(-one.count, one.error);
  });
  std::vector<Vec3> points;
  // Among many views, two that agree alone are more likely a ghost than a
  // marker.
  const int fewest = views.size() > 3 ? 3 : 2;
  for (Sighting& sighting : sightings) {
    for (size_t i = 0; i < views.size(); ++i) {
      if (sighting.spots[i] == kNoSpot || taken[i][sighting.spots[i]] == 0)
        continue;
      sighting.spots[i] = kNoSpot;
      --sighting.count;
    }
    if (sighting.count < fewest) continue;
    Intersect(views, spots, sighting);
    points.push_back(sighting.point);
    for (size_t i = 0; i < views.size(); ++i) {
      if (sighting.spots[i] != kNoSpot) taken[i][sighting.spots[i]] = 1;
    }
  }
  return points;
}

}  // namespace kinema::figure
