#include "core/deform/cage_coordinates.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>
#include <vector>

namespace kinema::deform {
namespace {

constexpr double kHalfTurn = std::numbers::pi;

bool MakeSumOne(std::span<double> weights) {
  const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight /= sum;
  return std::ranges::all_of(
      weights, [](double weight) { return std::isfinite(weight); });
}

// Every kind is linear along an edge.
bool WeighOnOutline(std::span<const Vec3d> spokes, std::span<double> weights) {
  for (size_t i = 0; i < spokes.size(); ++i) {
    const size_t next = (i + 1) % spokes.size();
    const Vec3d edge = spokes[next] - spokes[i];
    const double share =
        std::clamp(-Dot(spokes[i], edge) / Dot(edge, edge), 0.0, 1.0);
    if (Length(spokes[i] + edge * share) > 1e-6 * Length(edge)) continue;
    weights[i] = 1 - share;
    weights[next] = share;
    return true;
  }
  return false;
}

// Hormann and Floater, "Mean Value Coordinates for Arbitrary Planar Polygons",
// 2006.
bool FlatMeanValue(std::span<const Vec3d> spokes, std::span<double> weights) {
  for (size_t i = 0; i < spokes.size(); ++i) {
    const size_t next = (i + 1) % spokes.size();
    const Vec3d a = spokes[i], b = spokes[next];
    const double tangent = std::tan(std::atan2(Cross(a, b).z, Dot(a, b)) / 2);
    weights[i] += tangent / Length(a);
    weights[next] += tangent / Length(b);
  }
  return MakeSumOne(weights);
}

// Meyer et al., "Generalized Barycentric Coordinates on Irregular Polygons",
// 2002.
bool Wachspress(std::span<const Vec3d> spokes, std::span<double> weights) {
  const size_t count = spokes.size();
  for (size_t i = 0; i < count; ++i) {
    const Vec3d before = spokes[(i + count - 1) % count], here = spokes[i],
                after = spokes[(i + 1) % count];
    if (Cross(here, after).z <= 0) return false;
    weights[i] = Cross(here - before, after - here).z /
                 (Cross(before, here).z * Cross(here, after).z);
  }
  return MakeSumOne(weights);
}

bool Barycentric(std::span<const Vec3d> spokes, std::span<double> weights) {
  for (size_t i = 0; i < 3; ++i)
    weights[i] = Cross(spokes[(i + 1) % 3], spokes[(i + 2) % 3]).z;
  return MakeSumOne(weights);
}

// Lipman, Levin and Cohen-Or, "Green Coordinates", 2008, with each edge's
// integrals in closed form.
bool FlatGreen(std::span<const Vec3d> spokes, std::span<double> weights) {
  const size_t count = spokes.size();
  double winding = 0;
  for (size_t i = 0; i < count; ++i) {
    const size_t next = (i + 1) % count;
    const Vec3d a = spokes[i], b = spokes[next];
    const double length = Distance(a, b), height = Cross(a, b).z / length;
    const double start = Dot(a, b - a) / length,
                 angle = std::atan2(Cross(a, b).z, Dot(a, b));
    const double log_a = std::log(Length(a)), log_b = std::log(Length(b));
    const double toward_next =
        (height * (log_b - log_a) - start * angle) / (2 * kHalfTurn * length);
    weights[next] += toward_next;
    weights[i] += angle / (2 * kHalfTurn) - toward_next;
    weights[count + i] =
        (start * log_a - (start + length) * log_b + length - height * angle) /
        (2 * kHalfTurn);
    winding += angle / (2 * kHalfTurn);
  }
  return std::abs(winding - 1) < 1e-3;
}

// The same, with each face's integrals as in Ben-Chen, Weber and Gotsman,
// "Variational Harmonic Maps for Space Deformation", 2009.
bool SolidGreen(std::span<const Vec3d> spokes, std::span<const double> lengths,
                std::span<const Triangle> triangles,
                std::span<double> weights) {
  double winding = 0;
  for (size_t face = 0; face < triangles.size(); ++face) {
    const Triangle& corners = triangles[face];
    const std::array v = {spokes[corners[0]], spokes[corners[1]],
                          spokes[corners[2]]};
    const std::array r = {lengths[corners[0]], lengths[corners[1]],
                          lengths[corners[2]]};
    const Vec3d across = Cross(v[1] - v[0], v[2] - v[0]);
    const double area = Length(across);
    const Vec3d normal = across / area;
    const double height = Dot(normal, v[0]);
    // Van Oosterom and Strackee's solid angle.
    const double angle =
        2 * std::atan2(height * area,
                       r[0] * r[1] * r[2] + Dot(v[0], v[1]) * r[2] +
                           Dot(v[1], v[2]) * r[0] + Dot(v[2], v[0]) * r[1]);
    std::array<Vec3d, 3> inward;
    std::array<double, 3> areas = {};
    Vec3d rim;
    double potential = -height * angle;
    for (int i = 0; i < 3; ++i) {
      const int j = (i + 1) % 3, k = (i + 2) % 3;
      const double length = Distance(v[j], v[k]), reach = r[j] + r[k];
      const double along =
          std::log((reach + length) / (reach - length)) / length;
      inward[i] = Cross(normal, v[k] - v[j]);
      areas[i] = Dot(normal, Cross(v[j], v[k]));
      rim += inward[i] * along;
      potential += areas[i] * along;
    }
    for (int i = 0; i < 3; ++i)
      weights[corners[i]] += (areas[i] * angle + height * Dot(inward[i], rim)) /
                             (4 * kHalfTurn * area);
    weights[spokes.size() + face] = potential / (4 * kHalfTurn);
    winding += angle / (4 * kHalfTurn);
  }
  return std::abs(winding - 1) < 1e-3;
}

// Ju, Schaefer and Warren, "Mean Value Coordinates for Closed Triangular
// Meshes", 2005.
bool SolidMeanValue(std::span<const Vec3d> spokes,
                    std::span<const double> lengths,
                    std::span<const Triangle> triangles,
                    std::span<double> weights) {
  constexpr double kFlush = 1e-9;
  for (const Triangle& corners : triangles) {
    const std::array v = {spokes[corners[0]], spokes[corners[1]],
                          spokes[corners[2]]};
    const std::array sides = {Cross(v[1], v[2]), Cross(v[2], v[0]),
                              Cross(v[0], v[1])};
    const double volume = Dot(sides[0], v[0]);
    const Vec3d across = sides[0] + sides[1] + sides[2];
    const double scale =
        lengths[corners[0]] + lengths[corners[1]] + lengths[corners[2]];
    if (std::abs(volume) <= kFlush * scale * Length(across)) {
      const auto is_outside = [&](Vec3d side) {
        return Dot(side, across) < -kFlush * Dot(across, across);
      };
      if (std::ranges::any_of(sides, is_outside)) continue;
      std::ranges::fill(weights, 0);
      for (int i = 0; i < 3; ++i) weights[corners[i]] = Dot(sides[i], across);
      break;
    }
    Vec3d mean;
    for (int i = 0; i < 3; ++i) {
      const double sine = Length(sides[i]);
      mean += sides[i] *
              (std::atan2(sine, Dot(v[(i + 1) % 3], v[(i + 2) % 3])) / sine);
    }
    for (int i = 0; i < 3; ++i)
      weights[corners[i]] += Dot(sides[i], mean) / volume;
  }
  return MakeSumOne(weights);
}

// Green's do not pass through the cage, but have a limit there from inside.
std::vector<Vec3d> NudgedInward(std::span<const Vec3d> spokes) {
  const Vec3d middle = std::accumulate(spokes.begin(), spokes.end(), Vec3d()) /
                       static_cast<double>(spokes.size());
  std::vector<Vec3d> nudged(spokes.begin(), spokes.end());
  for (Vec3d& spoke : nudged) spoke = spoke - middle * 1e-6;
  return nudged;
}

}  // namespace

bool WeighInPolygon(Coordinates coordinates, std::span<const Vec3d> spokes,
                    std::span<double> weights) {
  std::ranges::fill(weights, 0);
  if (coordinates == Coordinates::kGreen)
    return FlatGreen(NudgedInward(spokes), weights);
  if (coordinates == Coordinates::kBarycentric)
    return Barycentric(spokes, weights);
  if (WeighOnOutline(spokes, weights)) return true;
  return coordinates == Coordinates::kWachspress
             ? Wachspress(spokes, weights)
             : FlatMeanValue(spokes, weights);
}

bool WeighInMesh(Coordinates coordinates, std::span<const Vec3d> spokes,
                 std::span<const Triangle> triangles,
                 std::span<double> weights) {
  std::ranges::fill(weights, 0);
  const bool is_green = coordinates == Coordinates::kGreen;
  const std::vector<Vec3d> nudged =
      is_green ? NudgedInward(spokes) : std::vector<Vec3d>();
  if (is_green) spokes = nudged;
  std::vector<double> lengths(spokes.size());
  std::ranges::transform(spokes, lengths.begin(),
                         [](Vec3d spoke) { return Length(spoke); });
  return (is_green ? SolidGreen : SolidMeanValue)(spokes, lengths, triangles,
                                                  weights) &&
         std::ranges::all_of(
             weights, [](double weight) { return std::isfinite(weight); });
}

}  // namespace kinema::deform
