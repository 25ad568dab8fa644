#include "client/import/skin.h"

#include <algorithm>
#include <limits>
#include <optional>

#include "assimp/version.h"
#include "fmt/core.h"

namespace kinema::importing {
namespace {

aiMatrix4x4 EvenScaling(float factor) {
  aiMatrix4x4 matrix;
  return aiMatrix4x4::Scaling(aiVector3D(factor), matrix);
}

// Assimp 5.4 starts an FBX bone's offset from the local transform of the mesh's
// parent, where it should start from the mesh's place in the world.
aiMatrix4x4 OffsetCorrection(const Source& source, const Joint& owner) {
  if (source.format != Format::kFbx || aiGetVersionMajor() != 5 ||
      aiGetVersionMinor() < 4 || owner.chain.empty()) {
    return {};
  }
  const aiNode* root = source.scene->mRootNode;
  aiMatrix4x4 world, used;
  for (const aiNode* node = owner.node; node != root; node = node->mParent) {
    world = node->mTransformation * world;
  }
  const aiNode* parent = owner.chain.front()->mParent;
  if (parent != root) used = parent->mTransformation;
  return used.Inverse() * world * aiMatrix4x4(owner.geometric).Inverse();
}

}  // namespace

Skin::Skin(const Source& source, const Tree& tree, size_t owner)
    : tree_(tree),
      owner_(owner),
      to_bound_(OffsetCorrection(source, tree.joints()[owner]) *
                EvenScaling(1 / tree.joints()[owner].unit)) {}

uint16_t Skin::SlotOf(const aiBone* bone, Glb& glb) {
  const std::optional<size_t> found =
      bone == nullptr ? std::nullopt : tree_.Find(bone->mName.C_Str());
  if (bone != nullptr && !found) {
    glb.Warn(fmt::format("the skin's joint \"{}\" is not in the scene",
                         bone->mName.C_Str()));
  }
  const size_t joint = found.value_or(owner_);
  const size_t slot = std::ranges::find(joints_, joint) - joints_.begin();
  if (slot == joints_.size()) {
    joints_.push_back(joint);
    const aiMatrix4x4 matrix = found ? EvenScaling(tree_.joints()[joint].unit) *
                                           bone->mOffsetMatrix * to_bound_
                                     : aiMatrix4x4();
    for (unsigned column = 0; column < 4; ++column) {
      inverse_binds_.insert(inverse_binds_.end(),
                            {matrix[0][column], matrix[1][column],
                             matrix[2][column], column == 3 ? 1.0F : 0.0F});
    }
  }
  return static_cast<uint16_t>(slot);
}

void Skin::Bind(const aiMesh& mesh, Surface& surface, Json& attributes,
                Glb& glb) {
  if (surface.weights.numbers.empty()) {
    surface.bones = {4, std::vector<float>(4 * surface.size(),
                                           static_cast<float>(mesh.mNumBones))};
    surface.weights = {4, std::vector<float>(4 * surface.size())};
    for (size_t i = 0; i < surface.size(); ++i) {
      surface.weights.numbers[4 * i] = 1;
    }
  }
  std::vector<std::optional<uint16_t>> slots(mesh.mNumBones + 1);
  const auto slot_of = [&](size_t bone) {
    std::optional<uint16_t>& slot = slots[bone];
    if (!slot) {
      slot = SlotOf(bone < mesh.mNumBones ? mesh.mBones[bone] : nullptr, glb);
    }
    return *slot;
  };
  const size_t width = surface.weights.width;
  for (size_t set = 0; set < width / 4; ++set) {
    std::vector<uint16_t> joints;
    std::vector<float> weights;
    for (size_t i = 0; i < 4 * surface.size(); ++i) {
      const size_t at = i / 4 * width + 4 * set + i % 4;
      weights.push_back(surface.weights.numbers[at]);
      const auto bone = static_cast<size_t>(surface.bones.numbers[at]);
      joints.push_back(weights.back() > 0 ? slot_of(bone) : 0);
    }
    attributes[fmt::format("JOINTS_{}", set)] = glb.AddJoints(joints);
    attributes[fmt::format("WEIGHTS_{}", set)] =
        glb.AddFloats(weights, 4, Glb::Use::kVertices);
  }
}

absl::Status Skin::Write(Glb& glb) const {
  if (joints_.empty()) return absl::OkStatus();
  if (joints_.size() > std::numeric_limits<uint16_t>::max()) {
    return absl::ResourceExhaustedError("a skin has more than 65,535 joints");
  }
  const size_t skin = glb.Add(
      "skins", {{"joints", joints_},
                {"inverseBindMatrices", glb.AddFloats(inverse_binds_, 16)}});
  glb.At("nodes", owner_)["skin"] = skin;
  return absl::OkStatus();
}

}  // namespace kinema::importing
