#include "client/import/meshes.h"

#include <algorithm>
#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "client/import/skin.h"
#include "client/import/surface.h"
#include "fmt/core.h"

namespace kinema::importing {
namespace {

// Without the deformer's name before each, as in `blendShape1.jawOpen`, unless
// that is all that tells two apart.
std::vector<std::string> Shortened(std::vector<std::string> names) {
  const auto last_part = [](const std::string& name) {
    return name.substr(name.rfind('.') + 1);
  };
  std::map<std::string, int> uses;
  for (const std::string& name : names) ++uses[last_part(name)];
  for (std::string& name : names) {
    const std::string last = last_part(name);
    if (uses[last] == 1 && !last.empty() && !absl::ascii_isdigit(last[0]))
      name = last;
  }
  return names;
}

// Assimp 5.4 gives blend shapes in another order on each run.
TargetIndices SortNames(std::vector<std::string>& names) {
  const std::vector<std::string> given = names;
  std::ranges::sort(names);
  TargetIndices indices;
  indices.reserve(given.size());
  for (const std::string& name : given) {
    indices.push_back(std::ranges::lower_bound(names, name) - names.begin());
  }
  return indices;
}

class MeshWriter {
 public:
  MeshWriter(const Source& source, const Tree& tree, Materials& materials,
             Glb& glb)
      : source_(source), tree_(tree), materials_(materials), glb_(glb) {}

  absl::StatusOr<TargetIndices> Write(size_t index) {
    const Joint& joint = tree_.joints()[index];
    const std::vector<unsigned> parts(
        joint.node->mMeshes, joint.node->mMeshes + joint.node->mNumMeshes);
    const bool may_share = joint.geometric == aiMatrix4x4() &&
                           std::ranges::none_of(parts, [&](unsigned part) {
                             return source_.scene->mMeshes[part]->HasBones();
                           });
    std::vector<std::string> names = TargetNames(parts);
    TargetIndices targets = SortNames(names);
    if (const auto known = shared_.find({parts, joint.unit});
        may_share && known != shared_.end()) {
      glb_.At("nodes", index)["mesh"] = known->second;
      return targets;
    }

    std::vector<std::pair<const aiMesh*, Surface>> surfaces;
    for (const unsigned part : parts) {
      const aiMesh& mesh = *source_.scene->mMeshes[part];
      Surface surface = Shape(mesh, joint, names);
      if (surface.corners.empty()) continue;
      surfaces.emplace_back(&mesh, std::move(surface));
    }
    if (surfaces.empty()) return TargetIndices();
    const bool is_skinned = std::ranges::any_of(surfaces, [](const auto& one) {
      return !one.second.weights.numbers.empty();
    });
    Skin skin(source_, tree_, index);
    Json mesh;
    for (auto& [part, surface] : surfaces) {
      Json primitive = Primitive(*part, surface);
      if (is_skinned) skin.Bind(*part, surface, primitive["attributes"], glb_);
      mesh["primitives"].push_back(std::move(primitive));
    }
    if (!names.empty()) mesh["extras"]["targetNames"] = Shortened(names);
    const size_t added = glb_.Add("meshes", std::move(mesh));
    glb_.At("nodes", index)["mesh"] = added;
    if (may_share) shared_[{parts, joint.unit}] = added;
    if (absl::Status written = skin.Write(glb_); !written.ok()) return written;
    return targets;
  }

 private:
  static std::string NameOf(const aiAnimMesh& shape) {
    return shape.mName.C_Str();
  }

  std::vector<std::string> TargetNames(std::span<const unsigned> parts) const {
    std::vector<std::string> names;
    for (const unsigned part : parts) {
      const aiMesh& mesh = *source_.scene->mMeshes[part];
      for (const aiAnimMesh* shape :
           std::span(mesh.mAnimMeshes, mesh.mNumAnimMeshes)) {
        if (std::ranges::find(names, NameOf(*shape)) == names.end()) {
          names.push_back(NameOf(*shape));
        }
      }
    }
    return names;
  }

  // In-between shapes share the name of the full one, which comes last.
  std::vector<const aiAnimMesh*> ShapesOf(const aiMesh& mesh,
                                          std::span<const std::string> names) {
    std::vector<const aiAnimMesh*> shapes(names.size());
    for (const aiAnimMesh* shape :
         std::span(mesh.mAnimMeshes, mesh.mNumAnimMeshes)) {
      if (shape->HasPositions() && shape->mNumVertices == mesh.mNumVertices) {
        shapes[std::ranges::find(names, NameOf(*shape)) - names.begin()] =
            shape;
      } else {
        glb_.Warn(fmt::format(
            "the blend shape \"{}\" does not fit its mesh, and is left out",
            NameOf(*shape)));
      }
    }
    return shapes;
  }

  Surface Shape(const aiMesh& mesh, const Joint& joint,
                std::span<const std::string> names) {
    if (!mesh.HasPositions()) return {};
    aiMatrix4x4 placement;
    aiMatrix4x4::Scaling(aiVector3D(joint.unit), placement);
    Surface surface =
        SurfaceOf(mesh, placement * joint.geometric, ShapesOf(mesh, names));
    if (source_.format != Format::kPly) {
      if (surface.corners.empty()) glb_.Warn("lines and points are left out");
      Weld(surface);
      return surface;
    }
    if (!surface.corners.empty()) return surface;
    constexpr size_t kMostSpecks = 500'000;
    const size_t stride = (surface.size() + kMostSpecks - 1) / kMostSpecks;
    if (stride > 1) {
      glb_.Warn(fmt::format("of its {} points, one in {} is kept",
                            surface.size(), stride));
    }
    return SpecksAt(surface, stride);
  }

  Json Primitive(const aiMesh& mesh, const Surface& surface) {
    const Materials::Choice material =
        materials_.For(mesh.mMaterialIndex, !surface.uvs.numbers.empty(),
                       !surface.colors.numbers.empty());
    Json primitive = {{"indices", glb_.AddIndices(surface.corners)},
                      {"material", material.index}};
    const auto add = [&](const char* name, const Attribute& attribute) {
      if (attribute.numbers.empty()) return;
      primitive["attributes"][name] = glb_.AddFloats(
          attribute.numbers, attribute.width, Glb::Use::kVertices);
    };
    add("POSITION", surface.positions);
    add("NORMAL", surface.normals);
    add("TEXCOORD_0", surface.uvs);
    if (material.shows_vertex_colors) add("COLOR_0", surface.colors);
    for (const auto& [positions, normals] : surface.targets) {
      Json target = {{"POSITION", glb_.AddOffsets(positions.numbers)}};
      if (!normals.numbers.empty()) {
        target["NORMAL"] = glb_.AddOffsets(normals.numbers);
      }
      primitive["targets"].push_back(std::move(target));
    }
    return primitive;
  }

  const Source& source_;
  const Tree& tree_;
  Materials& materials_;
  Glb& glb_;
  // By Assimp's meshes and their unit.
  std::map<std::pair<std::vector<unsigned>, float>, size_t> shared_;
};

}  // namespace

absl::StatusOr<Morphs> WriteMeshes(const Source& source, const Tree& tree,
                                   Materials& materials, Glb& glb) {
  MeshWriter writer(source, tree, materials, glb);
  Morphs morphs;
  for (size_t joint = 0; joint < tree.joints().size(); ++joint) {
    const absl::StatusOr<TargetIndices> targets = writer.Write(joint);
    if (!targets.ok()) return targets.status();
    if (!targets->empty()) morphs[joint] = *targets;
  }
  return morphs;
}

}  // namespace kinema::importing
