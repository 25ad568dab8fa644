// Deformers that lead from one shape to others.

#include <algorithm>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "core/deform/fine_shapes.h"
#include "core/deform/morph/morphs.h"
#include "core/deform/warps.h"
#include "server/scene/deformer_kinds.h"

namespace kinema::scene {
namespace {

bool IsStretchOf(const v1::Shape& key, const Node& node) {
  return node.shape &&
         ((key.has_box() && node.shape->kind == ShapeKind::kBox) ||
          (key.has_cylinder() && node.shape->kind == ShapeKind::kCylinder) ||
          (key.has_sphere() && node.shape->kind == ShapeKind::kSphere));
}

deform::MorphMethod MethodOf(const v1::Morph& given) {
  return static_cast<deform::MorphMethod>(std::max<int>(given.method(), 1) - 1);
}

deform::MorphPlan ReadMorphPlan(DeformReader& read, const std::string& path,
                                const v1::Morph& given) {
  deform::MorphPlan plan = {
      MethodOf(given), read.MeshOf(path + ".to", given.to(), kUsualSegments),
      read.Number(path + ".amount", given.amount(), kZeroToOne)};
  const auto refuse = [&](const char* field, bool is_wrong, const char* use) {
    if (is_wrong)
      read.values().Fail(JoinPath(path, field), Invalid("is only for {}", use));
  };
  refuse("resolution", given.has_resolution() && !Remeshes(plan.method),
         "`method: slices` and `distance`");
  refuse("axis",
         given.axis() != v1::UP_AXIS_UNSPECIFIED &&
             plan.method != deform::MorphMethod::kSlices,
         "`method: slices`");
  refuse("moving_points",
         !given.moving_points().empty() && !given.to().has_curve(), "curves");
  refuse(
      "method",
      given.method() != v1::MORPH_METHOD_UNSPECIFIED && given.to().has_curve(),
      "surfaces");
  if (given.has_resolution())
    plan.resolution =
        read.Count(path + ".resolution", given.resolution(), 4, 192);
  if (given.axis() != v1::UP_AXIS_UNSPECIFIED) plan.axis = given.axis() - 1;
  return plan;
}

}  // namespace

DeformerPtr ReadKeyShapes(const Binding& at, const v1::KeyShapes& given) {
  auto shapes = std::make_shared<deform::KeyShapes>();
  const deform::Points& rest = at.rest.mesh.positions;
  for (const v1::KeyShape& key : given.keys()) {
    const std::string name = Indexed("keys", shapes->keys.size());
    deform::Points moves =
        at.read.MeshOf(at.Field(name + ".shape"), key.shape(), kUsualSegments)
            .positions;
    if (moves.size() != rest.size() &&
        IsStretchOf(key.shape(), at.read.node())) {
      // Its own cut depends on its proportions.
      const Vec3 to = BoundsOf(moves).size(),
                 from = Max(BoundsOf(rest).size(), Vec3::All(1e-9F));
      moves = rest;
      for (Vec3& point : moves)
        point = point * Vec3{to.x / from.x, to.y / from.y, to.z / from.z};
    }
    if (moves.size() != rest.size())
      at.Fail(name + ".shape", Invalid("has {} vertices, and the mesh {}; "
                                       "`morph` takes shapes that differ",
                                       moves.size(), rest.size()));
    if (!at.read.ok()) break;
    std::ranges::transform(moves, rest, moves.begin(), std::minus());
    shapes->keys.push_back(
        {std::move(moves),
         at.read.Number(at.Field(name + ".weight"), key.weight())});
  }
  return shapes;
}

DeformerPtr ReadMorph(const Binding& at, const v1::Morph& given) {
  if (Remeshes(MethodOf(given)))
    at.Fail("method",
            Invalid("makes a new mesh, and so must be the first deformer of a "
                    "`shape`; a model's file can be that, as `shape: {{mesh: "
                    "{{file: ...}}}}`"));
  const deform::MorphPlan plan = ReadMorphPlan(at.read, at.path, given);
  std::vector<deform::MovingPoint> moving;
  for (const v1::MovingPoint& point : given.moving_points()) {
    const std::string path = at.Field(Indexed("moving_points", moving.size()));
    const float from =
        at.read.values().Number(path + ".from", point.from(), kZeroToOne);
    deform::MovingPoint& made = moving.emplace_back(
        from, point.has_to() ? at.read.values().Number(path + ".to", point.to(),
                                                       kZeroToOne)
                             : from);
    for (const v1::Vec3& via : point.via())
      made.via.push_back(
          at.read.Vector(Indexed(path + ".via", made.via.size()), via));
  }
  if (!at.read.ok()) return nullptr;
  const bool has_curve =
      !plan.target.curve_sizes.empty() || !at.rest.mesh.curve_sizes.empty();
  return at.read.Take(
      at.path, has_curve
                   ? deform::BindCurveMorph(plan, std::move(moving), at.rest)
                   : deform::BindMeshMorph(plan, at.rest, at.read.claim()));
}

std::shared_ptr<const deform::Source> ReadMorphAsSource(DeformReader& read,
                                                        const std::string& path,
                                                        const v1::Morph& given,
                                                        const Mesh& start) {
  const deform::MorphPlan plan = ReadMorphPlan(read, path, given);
  return read.ok() ? read.Take(path, deform::MakeRemeshingMorph(plan, start,
                                                                read.claim()))
                   : nullptr;
}

bool MakesItsOwnMesh(const v1::Morph& given) {
  return Remeshes(MethodOf(given));
}

}  // namespace kinema::scene
