#include "tests/core/rig/gltf_writer.h"

#include <array>
#include <cstddef>
#include <cstring>
#include <map>
#include <span>
#include <sstream>
#include <utility>

#include "core/rig/padded_affine.h"
#include "tiny_gltf.h"

namespace kinema::test {
namespace {

// Returns the accessor's index.
template <typename T>
int AddAccessor(tinygltf::Model& model, const std::vector<T>& values, int type,
                int component = TINYGLTF_COMPONENT_TYPE_FLOAT) {
  const size_t size = std::span(values).size_bytes();
  std::vector<unsigned char>& bytes = model.buffers[0].data;
  tinygltf::BufferView& view = model.bufferViews.emplace_back();
  view.buffer = 0;
  view.byteOffset = bytes.size();
  view.byteLength = size;
  bytes.resize(bytes.size() + size);
  std::memcpy(&bytes[view.byteOffset], values.data(), size);

  tinygltf::Accessor& accessor = model.accessors.emplace_back();
  accessor.bufferView = static_cast<int>(model.bufferViews.size()) - 1;
  accessor.type = type;
  accessor.componentType = component;
  accessor.count = size / tinygltf::GetNumComponentsInType(type) /
                   tinygltf::GetComponentSizeInBytes(component);
  return accessor.bufferView;
}

void AddNodes(const Skeleton& skeleton, tinygltf::Model& model) {
  std::vector<int>& roots = model.scenes.emplace_back().nodes;
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    const auto [p, q, s] = skeleton.rest[joint];
    tinygltf::Node& node = model.nodes.emplace_back();
    node.name = skeleton.names[joint];
    node.translation = {p.x, p.y, p.z};
    node.rotation = {q.x, q.y, q.z, q.w};
    node.scale = {s.x, s.y, s.z};
    const int parent = skeleton.parents[joint];
    (parent == kNoJoint ? roots : model.nodes[parent].children)
        .push_back(joint);
  }
}

void AddSkin(const Skin& skin, tinygltf::Model& model) {
  std::vector<PaddedAffine> matrices;
  for (const Affine& matrix : skin.inverse_binds) {
    matrices.push_back(Padded(matrix));
    matrices.back().numbers.back() = 1;
  }
  tinygltf::Skin& added = model.skins.emplace_back();
  added.joints = skin.joints;
  added.inverseBindMatrices = AddAccessor(model, matrices, TINYGLTF_TYPE_MAT4);
}

void AddPart(const Rig& rig, const RigPart& part, tinygltf::Model& model) {
  const Mesh& mesh = *part.mesh;
  const auto attributes = [&](const auto& vertices) {
    std::map<std::string, int> added = {
        {"POSITION",
         AddAccessor(model, vertices.positions, TINYGLTF_TYPE_VEC3)}};
    if (!vertices.normals.empty()) {
      added["NORMAL"] =
          AddAccessor(model, vertices.normals, TINYGLTF_TYPE_VEC3);
    }
    return added;
  };
  model.nodes[part.joint].mesh = static_cast<int>(model.meshes.size());
  tinygltf::Mesh& added = model.meshes.emplace_back();
  tinygltf::Primitive& primitive = added.primitives.emplace_back();
  primitive.mode = TINYGLTF_MODE_TRIANGLES;
  primitive.attributes = attributes(mesh);
  primitive.indices = AddAccessor(model, mesh.triangles, TINYGLTF_TYPE_SCALAR,
                                  TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT);
  if (part.skin) {
    model.nodes[part.joint].skin = *part.skin;
    primitive.attributes["JOINTS_0"] =
        AddAccessor(model, mesh.skin_joints, TINYGLTF_TYPE_VEC4,
                    TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT);
    primitive.attributes["WEIGHTS_0"] =
        AddAccessor(model, mesh.skin_weights, TINYGLTF_TYPE_VEC4);
  }
  tinygltf::Value::Array names;
  for (size_t i = 0; i < mesh.morph_targets.size(); ++i) {
    primitive.targets.push_back(attributes(mesh.morph_targets[i]));
    added.weights.push_back(rig.rest_morphs[i]);
    names.emplace_back(rig.morph_names[i]);
  }
  if (names.empty()) return;
  added.extras = tinygltf::Value(
      tinygltf::Value::Object{{"targetNames", tinygltf::Value(names)}});
}

void AddClip(const Rig& rig, const ClipKeys& clip, tinygltf::Model& model) {
  constexpr std::array kPaths = {"translation", "rotation", "scale", "weights"};
  constexpr std::array kTypes = {TINYGLTF_TYPE_VEC3, TINYGLTF_TYPE_VEC4,
                                 TINYGLTF_TYPE_VEC3, TINYGLTF_TYPE_SCALAR};
  constexpr std::array kInterpolations = {"STEP", "LINEAR", "CUBICSPLINE"};
  tinygltf::Animation& animation = model.animations.emplace_back();
  animation.name = clip.name;
  for (const Channel& channel : clip.channels) {
    const auto path = static_cast<size_t>(channel.path);
    tinygltf::AnimationChannel& added = animation.channels.emplace_back();
    added.sampler = static_cast<int>(animation.samplers.size());
    added.target_path = kPaths[path];
    added.target_node = channel.path == Channel::Path::kMorph
                            ? rig.parts[0].joint
                            : channel.target;
    tinygltf::AnimationSampler& sampler = animation.samplers.emplace_back();
    sampler.input = AddAccessor(model, *channel.times, TINYGLTF_TYPE_SCALAR);
    sampler.output = AddAccessor(model, channel.values, kTypes[path]);
    sampler.interpolation =
        kInterpolations[static_cast<size_t>(channel.interpolation)];
  }
}

}  // namespace

std::string WriteGlb(const Rig& rig, const std::vector<ClipKeys>& clips) {
  tinygltf::Model model;
  model.buffers.emplace_back();
  AddNodes(rig.skeleton, model);
  for (const Skin& skin : rig.skins) AddSkin(skin, model);
  for (const RigPart& part : rig.parts) AddPart(rig, part, model);
  for (const ClipKeys& clip : clips) AddClip(rig, clip, model);
  if (model.accessors.empty()) model.buffers.clear();
  std::ostringstream out;
  tinygltf::TinyGLTF().WriteGltfSceneToStream(
      &model, out, /*prettyPrint=*/false, /*writeBinary=*/true);
  return std::move(out).str();
}

}  // namespace kinema::test
