#include "core/deform/sources.h"

#include <utility>

#include "core/rig/posed_vertices.h"
#include "core/rig/rest_mesh.h"

namespace kinema::deform {
namespace {

struct StretchedShape final : Source {
  Form Make(const Inputs& inputs) const override {
    Form form = {rest};
    if (shape.surface) return form;
    Vec3 stretch = BoundsOf(shape.At(inputs.values)).size();
    for (int axis = 0; axis < 3; ++axis)
      stretch[axis] = size[axis] > 0 ? stretch[axis] / size[axis] : 1;
    for (Vec3& point : form.positions) point = point * stretch;
    return form;
  }

  Points rest;
  NodeShape shape;
  Vec3 size;
};

struct Drawn final : Source {
  Form Make(const Inputs& inputs) const override {
    if (inputs.drawn == nullptr) return {rest};
    if (const auto* skeleton =
            std::get_if<SkeletonDrawable>(&inputs.drawn->kind)) {
      Arena arena;
      const PosedVertices posed = PoseVertices(
          *skeleton->rig, skeleton->joints, skeleton->morph_weights, {}, arena,
          skeleton->dual_quaternion ? Skinning::kDualQuaternion
                                    : Skinning::kLinear);
      return {{posed.positions.begin(), posed.positions.end()}};
    }
    const auto& [mesh, vertices] = std::get<MeshDrawable>(inputs.drawn->kind);
    // Cloth that has torn is another mesh.
    Form form = {Points(vertices.positions.size()),
                 vertices.positions.size() == rest.size() ? nullptr : mesh};
    const Affine inverse = Inverse(inputs.state->world).value_or(Affine());
    std::ranges::transform(vertices.positions, form.positions.begin(),
                           [&](Vec3 point) { return inverse.Point(point); });
    return form;
  }

  Points rest;
};

}  // namespace

std::shared_ptr<const Source> ShapeSource(Points rest, const NodeShape& shape,
                                          Vec3 rest_size) {
  auto source = std::make_shared<StretchedShape>();
  source->rest = std::move(rest);
  source->shape = shape;
  source->size = rest_size;
  return source;
}

std::shared_ptr<const Source> DrawnSource(const Mesh& rest) {
  auto source = std::make_shared<Drawn>();
  source->rest = rest.positions;
  return source;
}

Rest RestOfRig(const Rig& rig, std::vector<Material>& materials) {
  Rest rest = {RestMesh(rig, {})};
  // RestMesh leaves them out unless every part has them.
  const bool lacks_uvs = rest.mesh.uvs.empty();
  for (const RigPart& part : rig.parts) {
    for (const TriangleRun& run : part.runs) {
      rest.looks.insert(rest.looks.end(), run.count, materials.size());
      materials.push_back(run.material);
    }
    if (!lacks_uvs) continue;
    const Mesh& mesh = *part.mesh;
    const auto first = static_cast<uint32_t>(rest.mesh.uvs.size());
    rest.mesh.uvs.insert(rest.mesh.uvs.end(), mesh.uvs.begin(), mesh.uvs.end());
    if (mesh.uvs.empty()) rest.mesh.uvs.emplace_back();
    for (const auto [a, b, c] :
         mesh.uv_indices.empty() ? mesh.triangles : mesh.uv_indices)
      rest.mesh.uv_indices.push_back(
          mesh.uvs.empty() ? Triangle{first, first, first}
                           : Triangle{first + a, first + b, first + c});
  }
  return rest;
}

}  // namespace kinema::deform
