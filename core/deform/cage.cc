#include "core/deform/cage.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/base/status.h"

namespace kinema::deform {

absl::Status Cage::CheckPolygon() {
  const Points& at = controls_.rest;
  const size_t count = at.size();
  if (count < 3) return Invalid("a polygon needs at least 3 points");
  Vec3 area;
  for (size_t i = 0; i < count; ++i)
    area += Cross(at[i] - at[0], at[(i + 1) % count] - at[0]);
  const float size = Length(BoundsOf(at).size());
  if (Length(area) <= 1e-6F * size * size)
    return Invalid("the polygon has no area");
  front_ = Normalized(area);
  const auto turn = [&](Vec3 a, Vec3 b, Vec3 c) {
    return Dot(front_, Cross(b - a, c - b));
  };
  for (size_t i = 0; i < count; ++i) {
    const Vec3 a = at[i], b = at[(i + 1) % count];
    if (a == b)
      return Invalid(
          "point {} is the same as the next; the polygon closes by itself", i);
    if (std::abs(Dot(front_, a - at[0])) > 1e-4F * size)
      return Invalid(
          "the points are not in one plane; give a cage in space as a `shape`");
    for (size_t j = i + 2; j < count && (j + 1) % count != i; ++j) {
      const Vec3 c = at[j], d = at[(j + 1) % count];
      if (turn(a, b, c) * turn(a, b, d) < 0 &&
          turn(c, d, a) * turn(c, d, b) < 0)
        return Invalid(
            "the polygon crosses itself, at the edges after points {} and {}",
            i, j);
    }
    if (coordinates_ == Coordinates::kWachspress &&
        turn(a, b, at[(i + 2) % count]) <= 1e-7F * size * size) {
      return Invalid(
          "wachspress needs a convex polygon, and this one is concave or "
          "straight at point {}; mean_value and green take any",
          (i + 1) % count);
    }
  }
  if (coordinates_ == Coordinates::kBarycentric && count != 3)
    return Invalid(
        "barycentric needs a triangle, not {} points; wachspress takes any "
        "convex polygon, and mean_value any at all",
        count);
  return absl::OkStatus();
}

absl::Status Cage::CheckMesh() {
  if (coordinates_ == Coordinates::kWachspress ||
      coordinates_ == Coordinates::kBarycentric)
    return Invalid(
        "wachspress and barycentric need a flat polygon of `points`; "
        "mean_value and green take a `shape`");
  const Points& at = controls_.rest;
  std::erase_if(triangles_, [&](const Triangle& t) {
    return t[0] == t[1] || t[1] == t[2] || t[2] == t[0];
  });
  const Mesh mesh = {.positions = at, .triangles = triangles_};
  if (!IsClosed(mesh) || EnclosedVolume(mesh) == 0)
    return Invalid(
        "the cage is open, and its coordinates need it closed; `handles` with "
        "`edges` take an open one");
  std::erase_if(triangles_, [&](const Triangle& t) {
    return Cross(at[t[1]] - at[t[0]], at[t[2]] - at[t[0]]) == Vec3();
  });
  if (EnclosedVolume(mesh) < 0) {
    for (Triangle& triangle : triangles_) std::swap(triangle[1], triangle[2]);
  }
  return absl::OkStatus();
}

absl::StatusOr<std::shared_ptr<const Cage>> Cage::Bind(
    ControlPoints controls, std::vector<Triangle> triangles,
    Coordinates coordinates, std::span<const Vec3> vertices,
    const Claim& claim) {
  auto cage = std::make_shared<Cage>();
  cage->controls_ = std::move(controls);
  cage->triangles_ = std::move(triangles);
  cage->coordinates_ = coordinates;
  const bool is_flat = cage->triangles_.empty();
  KINEMA_RETURN_IF_ERROR(is_flat ? cage->CheckPolygon() : cage->CheckMesh());
  const Points& corners = cage->controls_.rest;
  const size_t columns = cage->Terms(corners).size();
  KINEMA_RETURN_IF_ERROR(
      claim(static_cast<double>(RoundUpToLanes(vertices.size()) * columns),
            sizeof(float), "weights"));
  cage->weights_ = DenseWeights(vertices.size(), columns);
  const auto [across, up] =
      Perpendiculars(is_flat ? cage->front_ : Vec3::Axis(2));
  const std::array axes = {Vec3d::From(across), Vec3d::From(up)};
  std::vector<uint8_t> outside(vertices.size());
  ParallelFor(vertices.size(), 4 * kMaxLanes, [&](size_t begin, size_t end) {
    std::vector<Vec3d> spokes(corners.size());
    std::vector<double> weights(columns);
    for (size_t vertex = begin; vertex < end; ++vertex) {
      std::ranges::transform(corners, spokes.begin(), [&](Vec3 corner) {
        const Vec3d spoke = Vec3d::From(corner) - Vec3d::From(vertices[vertex]);
        return is_flat ? Vec3d{Dot(spoke, axes[0]), Dot(spoke, axes[1])}
                       : spoke;
      });
      const bool reached =
          is_flat ? WeighInPolygon(coordinates, spokes, weights)
                  : WeighInMesh(coordinates, spokes, cage->triangles_, weights);
      outside[vertex] = reached ? 0 : 1;
      for (size_t i = 0; reached && i < columns; ++i)
        cage->weights_.at(vertex, i) = static_cast<float>(weights[i]);
    }
  });
  cage->bound_.assign(vertices.begin(), vertices.end());
  cage->outside_ = std::move(outside);
  return cage;
}

Points Cage::Terms(const Points& posed) const {
  Points terms = posed;
  if (coordinates_ != Coordinates::kGreen) return terms;
  const Points& rest = controls_.rest;
  if (triangles_.empty()) {
    Vec3 area;
    for (size_t i = 0; i < rest.size(); ++i)
      area +=
          Cross(posed[i] - posed[0], posed[(i + 1) % rest.size()] - posed[0]);
    for (size_t i = 0; i < rest.size(); ++i) {
      const size_t next = (i + 1) % rest.size();
      terms.push_back(Cross(posed[next] - posed[i], Normalized(area, front_)) /
                      Distance(rest[i], rest[next]));
    }
  }
  for (const auto [a, b, c] : triangles_) {
    const Vec3d u = Vec3d::From(rest[b] - rest[a]),
                v = Vec3d::From(rest[c] - rest[a]);
    const Vec3d p = Vec3d::From(posed[b] - posed[a]),
                q = Vec3d::From(posed[c] - posed[a]);
    const double spread = Dot(p, p) * Dot(v, v) - 2 * Dot(p, q) * Dot(u, v) +
                          Dot(q, q) * Dot(u, u);
    terms.push_back(
        (Normalized(Cross(p, q), {}) *
         (std::sqrt(std::max(spread, 0.0) / 2) / Length(Cross(u, v))))
            .Rounded());
  }
  return terms;
}

Affine Cage::MeanChange(const Points& moves) const {
  const Points& rest = controls_.rest;
  const Vec3 middle = std::accumulate(rest.begin(), rest.end(), Vec3()) /
                      static_cast<float>(rest.size());
  const float size = Length(BoundsOf(rest).size());
  const auto add = [](Vec3 a, Vec3 b, Affine& sum) {
    sum = {sum.x + a * b.x, sum.y + a * b.y, sum.z + a * b.z};
  };
  Affine spread = {{}, {}, {}}, change = spread;
  // A polygon leaves depth alone.
  add(front_, front_, spread);
  for (size_t i = 0; i < rest.size(); ++i) {
    const Vec3 arm = (rest[i] - middle) / size;
    add(arm, arm, spread);
    add(moves[i] / size, arm, change);
  }
  return change * Inverse(spread).value_or(Affine());
}

void Cage::Apply(const Inputs& inputs, Points& points) const {
  const Points posed = controls_.Posed(inputs);
  if (posed == controls_.rest) return;
  Points moves = Terms(posed);
  std::ranges::transform(moves, Terms(controls_.rest), moves.begin(),
                         std::minus());
  if (points != bound_) {
    const Affine change = MeanChange(moves);
    ForEachIndex(points.size(), kPointsInChunk, [&](size_t i) {
      if (outside_[i] == 0) points[i] += change.Vector(points[i] - bound_[i]);
    });
  }
  AddWeightedMoves(weights_, moves, points);
}

}  // namespace kinema::deform
