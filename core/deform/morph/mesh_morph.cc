#include <algorithm>
#include <map>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "core/base/status.h"
#include "core/deform/morph/morphs.h"
#include "core/deform/morph/sphere_map.h"
#include "core/deform/shading.h"
#include "core/geometry/bounding_tree.h"

namespace kinema::deform {
namespace {

struct MorphEnd {
  Vec3d Direction(uint32_t face, int corner) const {
    return map[closed.faces[face][corner]];
  }

  // Round the face as it bulges on the unit sphere.
  Bounds BoxOf(uint32_t face) const {
    std::array<Vec3d, 3> at;
    Bounds box;
    for (int i = 0; i < 3; ++i)
      box.Grow((at[i] = Normalized(Direction(face, i), {})).Rounded());
    const double longest =
        std::max({Distance(at[0], at[1]), Distance(at[1], at[2]),
                  Distance(at[2], at[0])});
    return box.Padded(static_cast<float>(longest * longest / 3 + 1e-6));
  }

  // The weights of its source triangle's corners, at a spot of a face.
  Vec3 OnSource(uint32_t face, Vec3d weights) const {
    const auto& [a, b, c] = closed.origins[face].weights;
    return Affine{a, b, c}.Vector(
        (weights / (weights.x + weights.y + weights.z)).Rounded());
  }

  const Mesh& mesh;
  // The same triangles, with a normal for each vertex.
  Shading shaded;
  ClosedMesh closed;
  SphereMap map;
};

absl::StatusOr<MorphEnd> LayOnSphere(const Mesh& mesh, MorphMethod method) {
  KINEMA_ASSIGN_OR_RETURN(ClosedMesh closed, ClosedMesh::From(mesh));
  KINEMA_RETURN_IF_ERROR(closed.CheckSpherical());
  absl::StatusOr<SphereMap> map;
  if (method == MorphMethod::kRays) map = MapByRays(closed);
  if (method == MorphMethod::kSphere) map = MapByRelaxing(closed);
  if (method == MorphMethod::kPatches) map = MapByPatches(closed);
  if (!map.ok()) return map.status();
  return MorphEnd{mesh, Shading(mesh), std::move(closed), *std::move(map)};
}

Vec3 Mixed(const Triangle& corners, Vec3 weights,
           std::span<const Vec3> values) {
  return values[corners[0]] * weights.x + values[corners[1]] * weights.y +
         values[corners[2]] * weights.z;
}

// A corner of where two faces overlap.
struct OverlapCorner {
  // Of the first face's corners.
  Vec3d weights;
  // What the edge from here lies along: side 0 to 2 of the first face, or 3
  // to 5.
  int side = 0;
};
using Overlap = absl::InlinedVector<OverlapCorner, 8>;

// Sutherland and Hodgman's clipping, by the planes through the sphere's centre.
Overlap OverlapOf(const MorphEnd& from, uint32_t first, const MorphEnd& to,
                  uint32_t second) {
  Overlap polygon = {{{1, 0, 0}, 0}, {{0, 1, 0}, 1}, {{0, 0, 1}, 2}};
  for (int side = 0; side < 3 && !polygon.empty(); ++side) {
    const Vec3d inward =
        Cross(to.Direction(second, side), to.Direction(second, (side + 1) % 3));
    const Vec3d heights = {Dot(inward, from.Direction(first, 0)),
                           Dot(inward, from.Direction(first, 1)),
                           Dot(inward, from.Direction(first, 2))};
    Overlap kept;
    for (size_t i = 0; i < polygon.size(); ++i) {
      const OverlapCorner &a = polygon[i],
                          &b = polygon[(i + 1) % polygon.size()];
      const double here = Dot(heights, a.weights),
                   there = Dot(heights, b.weights);
      if (here > 0) kept.push_back(a);
      if ((here > 0) != (there > 0))
        kept.push_back({Lerp(a.weights, b.weights, here / (here - there)),
                        here > 0 ? 3 + side : a.side});
    }
    polygon = std::move(kept);
  }
  return polygon;
}

// Each overlap has vertices of its own, so that creases of either end stay
// sharp.
class MeshMorph final : public Deformer {
 public:
  explicit MeshMorph(Slot<float> amount) : amount_(amount) {}

  void AddOverlap(const MorphEnd& from, uint32_t first, const MorphEnd& to,
                  uint32_t second, const Rest& old, Rest& rest) {
    const Overlap polygon = OverlapOf(from, first, to, second);
    if (polygon.size() < 3) return;
    const uint32_t source = from.closed.origins[first].triangle,
                   target = to.closed.origins[second].triangle;
    const auto start = static_cast<uint32_t>(spots_.size());
    for (uint32_t i = 0; i < polygon.size(); ++i) {
      const Vec3d w = polygon[i].weights;
      const Vec3d ray = from.Direction(first, 0) * w.x +
                        from.Direction(first, 1) * w.y +
                        from.Direction(first, 2) * w.z;
      const Vec3d a = to.Direction(second, 0), b = to.Direction(second, 1),
                  c = to.Direction(second, 2);
      const Vec3 here = from.OnSource(first, w);
      const Vec3 there = to.OnSource(
          second, {TripleProduct(ray, b, c), TripleProduct(a, ray, c),
                   TripleProduct(a, b, ray)});
      const Spot spot = {
          from.mesh.triangles[source], here,
          Mixed(to.mesh.triangles[target], there, to.mesh.positions)};
      const int before =
          polygon[(i + polygon.size() - 1) % polygon.size()].side;
      // All overlaps that meet at a corner take the same bits for it, so the
      // mesh is closed.
      spots_.push_back(
          known_
              .emplace(NameOf(from.closed.faces[first], to.closed.faces[second],
                              before, polygon[i].side),
                       spot)
              .first->second);
      rest.mesh.positions.push_back(Mixed(
          spots_.back().corners, spots_.back().weights, from.mesh.positions));
      normals_.push_back({Mixed(from.shaded.mesh().triangles[source], here,
                                from.shaded.mesh().normals),
                          Mixed(to.shaded.mesh().triangles[target], there,
                                to.shaded.mesh().normals)});
      if (i >= 2)
        rest.mesh.triangles.push_back({start, start + i - 1, start + i});
      if (from.mesh.uvs.empty()) continue;
      Vec2& uv = rest.mesh.uvs.emplace_back();
      for (int k = 0; k < 3; ++k) {
        const Vec2 corner = from.mesh.uvs[(
            from.mesh.uv_indices.empty() ? from.mesh.triangles
                                         : from.mesh.uv_indices)[source][k]];
        uv = {uv.x + corner.x * here[k], uv.y + corner.y * here[k]};
      }
    }
    rest.mesh.face_sizes.push_back(polygon.size() - 2);
    if (!old.looks.empty())
      rest.looks.resize(rest.mesh.triangles.size(), old.looks[source]);
  }

  void EndBinding() { known_.clear(); }

  void Apply(const Inputs& inputs, Points& points) const override {
    const float amount = inputs[amount_];
    Points moved(spots_.size());
    ForEachIndex(moved.size(), kPointsInChunk, [&](size_t i) {
      moved[i] =
          Mixed(spots_[i].corners, spots_[i].weights, points) * (1 - amount) +
          spots_[i].target * amount;
    });
    points = std::move(moved);
  }

  Points Normals(const Inputs& inputs) const override {
    const float amount = inputs[amount_];
    Points normals(normals_.size());
    ForEachIndex(normals.size(), kPointsInChunk, [&](size_t i) {
      normals[i] = Normalized(Lerp(normals_[i][0], normals_[i][1], amount));
    });
    return normals;
  }

 private:
  struct Spot {
    Triangle corners;
    Vec3 weights, target;
  };
  // The ends of an edge of each mesh; or a vertex of one, twice, and none of
  // the other.
  using Name = std::array<uint32_t, 4>;

  static Name NameOf(const Triangle& first, const Triangle& second, int before,
                     int after) {
    constexpr uint32_t kNone = UINT32_MAX;
    const auto [low, high] = std::minmax(before, after);
    const auto shared = [&](const Triangle& face) {
      return face[high - low == 1 ? high % 3 : 0];
    };
    if (high < 3) return {shared(first), shared(first), kNone, kNone};
    if (low >= 3) return {kNone, kNone, shared(second), shared(second)};
    const auto [a, b] = std::minmax(first[low], first[(low + 1) % 3]);
    const auto [c, d] = std::minmax(second[high % 3], second[(high + 1) % 3]);
    return {a, b, c, d};
  }

  Slot<float> amount_;
  std::vector<Spot> spots_;
  std::vector<std::array<Vec3, 2>> normals_;
  std::map<Name, Spot> known_;
};

}  // namespace

absl::Status AboutEnd(bool is_target, const absl::Status& status) {
  if (status.ok()) return status;
  return Invalid("the shape that it {} {}",
                 is_target ? "turns into" : "starts from",
                 std::string(status.message()));
}

DeformerOr BindMeshMorph(const MorphPlan& plan, Rest& rest,
                         const Claim& claim) {
  constexpr uint64_t kBytesPerFace = 8000;
  KINEMA_RETURN_IF_ERROR(
      claim(static_cast<double>(rest.mesh.triangles.size() +
                                plan.target.triangles.size()),
            kBytesPerFace, "faces"));
  absl::StatusOr<MorphEnd> from = LayOnSphere(rest.mesh, plan.method);
  KINEMA_RETURN_IF_ERROR(AboutEnd(false, from.status()));
  absl::StatusOr<MorphEnd> to = LayOnSphere(plan.target, plan.method);
  KINEMA_RETURN_IF_ERROR(AboutEnd(true, to.status()));
  // A slight and odd stretch keeps any vertex from lying right on an edge of
  // the other.
  for (Vec3d& way : to->map)
    way += Vec3d{0.71 * way.y + 0.37 * way.z, 0.53 * way.z - 0.67 * way.x,
                 0.29 * way.x - 0.83 * way.y} *
           1e-4;
  std::vector<Bounds> boxes;
  boxes.reserve(to->closed.faces.size());
  for (uint32_t face = 0; face < to->closed.faces.size(); ++face)
    boxes.push_back(to->BoxOf(face));
  BoundingTree tree;
  tree.Build(boxes);
  auto morph = std::make_shared<MeshMorph>(plan.amount);
  Rest merged;
  for (uint32_t face = 0; face < from->closed.faces.size(); ++face)
    tree.ForEachOverlap(from->BoxOf(face), [&](uint32_t other) {
      morph->AddOverlap(*from, face, *to, other, rest, merged);
    });
  morph->EndBinding();
  rest = std::move(merged);
  return morph;
}

}  // namespace kinema::deform
