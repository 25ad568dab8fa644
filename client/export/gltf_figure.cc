#include "client/export/gltf_figure.h"

#include <map>
#include <optional>
#include <tuple>

#include "client/footage/skinning.h"

namespace kinema::exporting {

std::vector<size_t> GltfFigure::AddSkins(GltfDocument& document) const {
  std::vector<size_t> skins;
  for (const v1::Skin& skin : rig_->message.skins()) {
    Json joints;
    std::vector<Matrix> binds;
    for (int i = 0; i < skin.joints_size(); ++i) {
      joints.push_back(joints_[skin.joints(i)].node());
      binds.push_back(footage::MatrixAt(skin.inverse_bind_matrices(), i));
    }
    const size_t matrices = document.AddFloats(footage::BytesOf(binds), 16);
    skins.push_back(document.Add("skins", {{"name", name_},
                                           {"joints", joints},
                                           {"inverseBindMatrices", matrices}}));
  }
  // A skin is what makes an importer take bare joints for a skeleton.
  if (rig_->parts.empty() && skins.empty() && !joints_.empty()) {
    Json joints;
    for (const GltfMover& joint : joints_) joints.push_back(joint.node());
    document.Add("skins", {{"name", name_}, {"joints", joints}});
  }
  return skins;
}

GltfFigure::GltfFigure(GltfStock& stock, const Snapshot& snapshot,
                       const v1::Drawable& drawable, const std::string& name,
                       size_t root, Vec3 tint)
    : name_(name), rig_(snapshot.rigs.at(drawable.skeleton().rig())) {
  GltfDocument& document = stock.document;
  for (const v1::RigJoint& joint : rig_->message.joints()) {
    joints_.emplace_back(document.AddNode(
        joint.name(),
        joint.parent() < 0 ? root : joints_[joint.parent()].node()));
    if (joint.tip().empty()) continue;
    const size_t tip =
        document.AddNode(joint.name() + "_end", joints_.back().node());
    document.At("nodes", tip)["translation"] =
        JsonOf(footage::Vec3At(joint.tip()));
  }
  const std::vector<size_t> skins = AddSkins(document);

  // Parts that move alike are the primitives of one mesh.
  using Kinship =
      std::tuple<uint32_t, std::optional<uint32_t>, uint32_t, size_t>;
  std::map<Kinship, std::pair<const footage::Rig::Part*, Json>> meshes;
  for (const footage::Rig::Part& part : rig_->parts) {
    if (part.mesh->indices.empty()) continue;
    const v1::Appearance& look =
        drawable.has_appearance() ? drawable.appearance() : part.appearance;
    const size_t material = stock.materials.Of(
        snapshot, look, footage::LinearColor(look.color()) * Vec4(tint, 1),
        part.mesh.get(), name);
    const size_t morphs = part.mesh->morphs.size();
    auto& [first, primitives] = meshes[{
        part.joint, part.skin, morphs == 0 ? 0 : part.first_morph, morphs}];
    first = &part;
    primitives.push_back(stock.meshes.PrimitiveOf(part.mesh, material, Vec3(1),
                                                  part.skin.has_value()));
  }
  for (const auto& [kinship, entry] : meshes) {
    const auto& [part, primitives] = entry;
    // A skinned mesh takes no notice of its parents, so it has none.
    size_t node = joints_[part->joint].node();
    if (part->skin || document.At("nodes", node).contains("mesh") ||
        !skins.empty())
      node = document.AddNode(name + " mesh",
                              part->skin ? std::nullopt : std::optional(node));
    const size_t mesh = stock.meshes.MeshOf(primitives, name);
    document.At("nodes", node)["mesh"] = mesh;
    if (part->skin) document.At("nodes", node)["skin"] = skins[*part->skin];
    if (part->mesh->morphs.empty()) continue;
    morphing_.push_back({node, part});
    const auto& names = rig_->message.morph_names();
    if (const size_t end = part->first_morph + part->mesh->morphs.size();
        std::cmp_less_equal(end, names.size()))
      document.At("meshes", mesh)["extras"]["targetNames"] =
          std::vector<std::string>(names.begin() + part->first_morph,
                                   names.begin() + static_cast<int>(end));
  }
}

void GltfFigure::Place(GltfDocument& document, size_t frame,
                       const v1::SkeletonDrawable& skeleton, size_t pose) {
  const std::vector<Matrix> joints = footage::JointsOf(skeleton, *rig_, pose);
  for (int i = 0; i < rig_->size(); ++i) {
    const int parent = rig_->parent(i);
    const Matrix local =
        parent < 0 ? joints[i]
                   : Matrix(glm::dmat4(footage::InverseOf(joints[parent])) *
                            glm::dmat4(joints[i]));
    if (footage::HasShear(local))
      document.job().Warn("shear is left out; USD keeps it", name_);
    joints_[i].Place(document, frame, Pose::Of(local));
  }
  for (Morphing& mesh : morphing_)
    document.spool().Set(
        mesh.weights, frame,
        footage::BytesOf(footage::MorphWeightsOf(skeleton, *mesh.part)));
}

void GltfFigure::Finish(GltfDocument& document) {
  for (GltfMover& joint : joints_) joint.Finish(document, /*hides=*/false);
  for (const Morphing& mesh : morphing_)
    AddTrack(document, mesh.node, "weights", mesh.weights);
}

}  // namespace kinema::exporting
