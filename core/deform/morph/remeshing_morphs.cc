#include <algorithm>
#include <map>
#include <numbers>
#include <utility>

#include "core/base/status.h"
#include "core/deform/implicit/sampling.h"
#include "core/deform/morph/closed_mesh.h"
#include "core/deform/morph/morphs.h"
#include "core/deform/shading.h"

namespace kinema::deform {
namespace {

// In between it is resampled, and at its ends it is those meshes themselves.
class RemeshingMorph : public Source {
 public:
  RemeshingMorph(const MorphPlan& plan, const Mesh& start)
      : amount_(plan.amount),
        ends_{std::make_shared<const Mesh>(Shading(start).mesh()),
              std::make_shared<const Mesh>(Shading(plan.target).mesh())} {}

  Form Make(const Inputs& inputs) const final {
    const float amount = inputs[amount_];
    if (amount > 0 && amount < 1) return Between(amount);
    const std::shared_ptr<const Mesh>& end = ends_[amount <= 0 ? 0 : 1];
    return {end->positions, end};
  }

 private:
  virtual Form Between(float amount) const = 0;

  Slot<float> amount_;
  std::array<std::shared_ptr<const Mesh>, 2> ends_;
};

// Payne and Toga, "Distance Field Manipulation of Surface Models", 1992.
class DistanceMorph final : public RemeshingMorph {
 public:
  DistanceMorph(const MorphPlan& plan, const Mesh& start, const Bounds& region,
                float spacing)
      : RemeshingMorph(plan, start),
        from_(start, region, spacing),
        to_(plan.target, region, spacing),
        spacing_(spacing) {}

  Form Between(float amount) const override {
    return SurfaceOf(Blend(*this, amount), spacing_);
  }

 private:
  struct Blend final : DistanceField {
    Blend(const DistanceMorph& owner, float share)
        : morph(owner), amount(share) {}
    float At(Vec3 point) const override {
      return Lerp(morph.from_.At(point), morph.to_.At(point), amount);
    }
    Bounds bounds() const override {
      Bounds both = morph.from_.bounds();
      both.Grow(morph.to_.bounds());
      return both;
    }

    const DistanceMorph& morph;
    float amount;
  };

  SampledMesh from_, to_;
  float spacing_;
};

// The one outline that a plane cuts, anticlockwise about its normal.
absl::StatusOr<std::vector<Vec3d>> OutlineAt(const ClosedMesh& mesh,
                                             Vec3d normal, double height) {
  using Edge = std::pair<uint32_t, uint32_t>;
  const auto above = [&](uint32_t vertex) {
    return Dot(mesh.positions[vertex], normal) - height;
  };
  // Each edge runs from its end below to its end above.
  std::map<Edge, Edge> next;
  for (const Triangle& face : mesh.faces) {
    std::optional<Edge> rising, falling;
    for (int i = 0; i < 3; ++i) {
      const uint32_t a = face[i], b = face[(i + 1) % 3];
      if (above(a) <= 0 && above(b) > 0) rising = {a, b};
      if (above(a) > 0 && above(b) <= 0) falling = {b, a};
    }
    if (rising && falling) next[*falling] = *rising;
  }
  std::vector<Vec3d> outline;
  for (auto edge = next.begin(); edge != next.end();) {
    const auto [low, high] = edge->first;
    outline.push_back(Lerp(mesh.positions[low], mesh.positions[high],
                           above(low) / (above(low) - above(high))));
    const Edge after = edge->second;
    next.erase(edge);
    edge = next.find(after);
  }
  if (outline.empty() || !next.empty())
    return Invalid(
        "has {} outline at {:.3g} along the axis; `method: distance` takes it",
        outline.empty() ? "no" : "more than one", height);
  return outline;
}

// Evenly along it, from where it passes its middle on the side of `side`.
void Resample(const std::vector<Vec3d>& outline, Vec3d normal, Vec3d side,
              int count, Points& points) {
  const size_t size = outline.size();
  std::vector<double> lengths = {0};
  Vec3d middle;
  for (size_t i = 0; i < size; ++i) {
    const Vec3d a = outline[i], b = outline[(i + 1) % size];
    lengths.push_back(lengths.back() + Distance(a, b));
    middle += (a + b) * (Distance(a, b) / 2);
  }
  const double whole = std::max(lengths.back(), 1e-30);
  middle = middle / whole;
  double start = 0, farthest = -kInfinity;
  for (size_t i = 0; i < size; ++i) {
    const Vec3d a = outline[i] - middle, b = outline[(i + 1) % size] - middle;
    const double here = TripleProduct(normal, side, a),
                 there = TripleProduct(normal, side, b);
    if (here > 0 || there <= 0 ||
        Dot(Lerp(a, b, here / (here - there)), side) <= farthest)
      continue;
    farthest = Dot(Lerp(a, b, here / (here - there)), side);
    start = std::lerp(lengths[i], lengths[i + 1], here / (here - there));
  }
  for (int k = 0; k < count; ++k) {
    const double along = std::fmod(start + whole * k / count, whole);
    const size_t i =
        std::min<size_t>(
            std::ranges::upper_bound(lengths, along) - lengths.begin(), size) -
        1;
    points.push_back(Lerp(outline[i], outline[(i + 1) % size],
                          (along - lengths[i]) /
                              std::max(lengths[i + 1] - lengths[i], 1e-30))
                         .Rounded());
  }
}

// A ring of points for each slice, and then the middles of the first and the
// last.
absl::StatusOr<Points> SlicesOf(const ClosedMesh& mesh, int axis, int slices,
                                int sides) {
  const Vec3d normal = Vec3d::From(Vec3::Axis(axis));
  const auto [lowest, highest] = std::ranges::minmax(
      mesh.positions, {}, [&](Vec3d point) { return Dot(point, normal); });
  Points points;
  for (int i = 0; i < slices; ++i) {
    // Closer toward the ends, where round shapes change fastest.
    const double share =
        0.5 - 0.49999 * std::cos(std::numbers::pi * i / (slices - 1));
    KINEMA_ASSIGN_OR_RETURN(
        const std::vector<Vec3d> outline,
        OutlineAt(mesh, normal, Dot(Lerp(lowest, highest, share), normal)));
    Resample(outline, normal, Vec3d::From(Vec3::Axis((axis + 1) % 3)), sides,
             points);
  }
  for (const int ring : {0, slices - 1}) {
    Vec3 sum;
    for (int i = 0; i < sides; ++i) sum += points[ring * sides + i];
    points.push_back(sum / static_cast<float>(sides));
  }
  return points;
}

// Chen and Parent, "Shape Averaging and Its Applications to Industrial Design",
// 1989.
class SliceMorph final : public RemeshingMorph {
 public:
  SliceMorph(const MorphPlan& plan, const Mesh& start,
             std::array<Points, 2> rings, uint32_t sides)
      : RemeshingMorph(plan, start), rings_(std::move(rings)) {
    const auto bottom = static_cast<uint32_t>(rings_[0].size() - 2);
    for (uint32_t i = 0; i < bottom; ++i) {
      const uint32_t next = i - i % sides + (i + 1) % sides;
      if (i < sides) triangles_.push_back({bottom, next, i});
      if (i + sides >= bottom) {
        triangles_.push_back({i, next, bottom + 1});
      } else {
        triangles_.insert(triangles_.end(), {{i, next, next + sides},
                                             {i, next + sides, i + sides}});
      }
    }
  }

 private:
  Form Between(float amount) const override {
    Mesh mesh = {.positions = rings_[0], .triangles = triangles_};
    for (size_t i = 0; i < mesh.positions.size(); ++i)
      mesh.positions[i] = Lerp(rings_[0][i], rings_[1][i], amount);
    auto shaded = std::make_shared<const Mesh>(Shading(std::move(mesh)).mesh());
    return {shaded->positions, shaded};
  }

  std::array<Points, 2> rings_;
  std::vector<Triangle> triangles_;
};

}  // namespace

absl::StatusOr<std::shared_ptr<const Source>> MakeRemeshingMorph(
    const MorphPlan& plan, const Mesh& start, const Claim& claim) {
  const int sides = 2 * plan.resolution;
  const bool slices = plan.method == MorphMethod::kSlices;
  KINEMA_RETURN_IF_ERROR(InField(
      "resolution",
      slices
          ? claim(static_cast<double>(plan.resolution) * sides, 400, "vertices")
          : claim(std::pow(plan.resolution + 6, 3), 40, "cells")));
  std::array<Points, 2> rings;
  for (const bool is_target : {false, true}) {
    const absl::StatusOr<ClosedMesh> closed =
        ClosedMesh::From(is_target ? plan.target : start);
    KINEMA_RETURN_IF_ERROR(AboutEnd(is_target, closed.status()));
    if (!slices) continue;
    absl::StatusOr<Points> points =
        SlicesOf(*closed, plan.axis, plan.resolution, sides);
    KINEMA_RETURN_IF_ERROR(AboutEnd(is_target, points.status()));
    rings[is_target ? 1 : 0] = *std::move(points);
  }
  if (slices)
    return std::make_shared<const SliceMorph>(plan, start, std::move(rings),
                                              sides);
  Bounds region = BoundsOf(start.positions);
  region.Grow(BoundsOf(plan.target.positions));
  auto morph = std::make_shared<const DistanceMorph>(
      plan, start, region,
      region.size()[LargestAxis(region.size())] /
          static_cast<float>(plan.resolution));
  if (morph->Between(0.5F).positions.empty())
    return Invalid(
        "comes to nothing half-way: the shapes must overlap by more than a "
        "cell, which is {:.3g}; move them together, raise the `resolution`, or "
        "use `method: sphere`",
        region.size()[LargestAxis(region.size())] /
            static_cast<float>(plan.resolution));
  return morph;
}

}  // namespace kinema::deform
