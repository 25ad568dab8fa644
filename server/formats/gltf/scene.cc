// A glTF scene as a rig: a joint for each node, a part for each primitive that
// a node shows.

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "server/formats/gltf/accessors.h"
#include "server/formats/gltf/clips.h"
#include "server/formats/gltf/document.h"
#include "server/formats/gltf/materials.h"
#include "server/formats/gltf/primitives.h"
#include "server/formats/readers.h"

namespace kinema::formats {
namespace gltf {
namespace {

constexpr int kNoNode = -1;

// The nodes' parents and roots, and an order in which parents come first.
struct Forest {
  std::vector<int> parents;
  std::vector<int> roots;
  std::vector<int> depth_first;
};

absl::StatusOr<Forest> MakeForest(const std::vector<tinygltf::Node>& nodes) {
  const int count = static_cast<int>(nodes.size());
  Forest forest = {.parents = std::vector<int>(nodes.size(), kNoNode),
                   .roots = std::vector<int>(nodes.size(), kNoNode)};
  for (int node = 0; node < count; ++node) {
    for (const int child : nodes[node].children) {
      const int earlier = std::exchange(forest.parents[child], node);
      if (earlier != kNoNode) {
        return InField(Element("nodes", child),
                       Invalid("it is a child of both nodes[{}] and nodes[{}]",
                               earlier, node));
      }
    }
  }
  std::vector<int> waiting;
  for (int root = 0; root < count; ++root) {
    if (forest.parents[root] == kNoNode) waiting.push_back(root);
    while (!waiting.empty()) {
      const int node = waiting.back();
      waiting.pop_back();
      forest.roots[node] = root;
      forest.depth_first.push_back(node);
      const std::vector<int>& children = nodes[node].children;
      waiting.insert(waiting.end(), children.rbegin(), children.rend());
    }
  }
  if (const auto stray = std::ranges::find(forest.roots, kNoNode);
      stray != forest.roots.end()) {
    return InField(Element("nodes", stray - forest.roots.begin()),
                   Invalid("its parents form a cycle"));
  }
  return forest;
}

template <typename Number>
Vec3 ToVec3(std::span<const Number> v) {
  return {static_cast<float>(v[0]), static_cast<float>(v[1]),
          static_cast<float>(v[2])};
}

// From 16 numbers, column by column.
template <typename Number>
Affine ToMatrix(std::span<const Number> m) {
  return {ToVec3(m), ToVec3(m.subspan(4)), ToVec3(m.subspan(8)),
          ToVec3(m.subspan(12))};
}

absl::StatusOr<Transform> RestOf(const tinygltf::Node& node, Reading& reading) {
  if (!node.matrix.empty()) {
    const Affine matrix = ToMatrix<double>(node.matrix);
    const Transform rest = Decompose(matrix);
    if (!IsFinite(ToAffine(rest))) {
      return InField("matrix", Invalid("its scale is out of range"));
    }
    if (HasShear(matrix)) reading.Warn("the shear of node matrices is dropped");
    return rest;
  }
  Transform rest;
  if (!node.translation.empty())
    rest.position = ToVec3<double>(node.translation);
  if (!node.scale.empty()) rest.scale = ToVec3<double>(node.scale);
  if (!node.rotation.empty()) {
    const auto [x, y, z] = ToVec3<double>(node.rotation);
    rest.rotation =
        Normalized(Quat{x, y, z, static_cast<float>(node.rotation[3])});
  }
  return rest;
}

// A primitive that has been read, for all the nodes that show its mesh.
struct Piece {
  std::shared_ptr<const Mesh> mesh;
  std::vector<TriangleRun> runs;
  // How many joints a skin must have for it.
  size_t joints_needed = 0;
};

struct MeshPieces {
  std::vector<Piece> pieces;
  size_t morphs = 0;
};

class RigReader {
 public:
  RigReader(const Document& document, Reading& reading)
      : document_(document),
        model_(document.model),
        reading_(reading),
        places_(model_.nodes.size()) {}

  absl::StatusOr<ModelFile> Read() && {
    if (model_.nodes.empty()) return Invalid("there are no nodes");
    KINEMA_ASSIGN_OR_RETURN(const Forest forest, MakeForest(model_.nodes));
    const std::vector<bool> shown = RootsOfScene(forest);
    KINEMA_RETURN_IF_ERROR(AddJoints(forest, WithRootsOfSkins(forest, shown)));
    for (size_t node = 0; node < model_.nodes.size(); ++node) {
      if (shown[forest.roots[node]] && model_.nodes[node].mesh >= 0) {
        KINEMA_RETURN_IF_ERROR(AddParts(node));
      }
    }
    KINEMA_ASSIGN_OR_RETURN(std::vector<ClipKeys> clips,
                            ReadClips(document_, places_, reading_));
    return ModelFile{.rig = std::move(rig_), .clips = std::move(clips)};
  }

 private:
  // The default scene, or else the first, or else all nodes.
  std::vector<bool> RootsOfScene(const Forest& forest) const {
    const int scene = std::max(model_.defaultScene, 0);
    const bool all =
        model_.scenes.empty() || model_.scenes[scene].nodes.empty();
    std::vector<bool> roots(model_.nodes.size(), all);
    if (all) return roots;
    for (const int node : model_.scenes[scene].nodes) {
      roots[forest.roots[node]] = true;
    }
    return roots;
  }

  // Some exporters leave a skin's joints out of the scene.
  std::vector<bool> WithRootsOfSkins(const Forest& forest,
                                     const std::vector<bool>& shown) const {
    std::vector<bool> roots = shown;
    std::vector<bool> visited(model_.skins.size());
    for (size_t node = 0; node < model_.nodes.size(); ++node) {
      const int skin = model_.nodes[node].skin;
      if (skin < 0 || visited[skin] || !shown[forest.roots[node]]) continue;
      visited[skin] = true;
      for (const int joint : model_.skins[skin].joints) {
        roots[forest.roots[joint]] = true;
      }
    }
    return roots;
  }

  absl::Status AddJoints(const Forest& forest, const std::vector<bool>& roots) {
    Skeleton& skeleton = rig_.skeleton;
    std::vector<WrittenName> names;
    for (const int node : forest.depth_first) {
      if (!roots[forest.roots[node]]) continue;
      if (names.size() == kMaxJoints) {
        return TooLarge("the scene has more than {} nodes", kMaxJoints);
      }
      places_[node].joint = static_cast<int>(names.size());
      names.push_back({model_.nodes[node].name, node});
      const int parent = forest.parents[node];
      skeleton.parents.push_back(parent == kNoNode ? kNoJoint
                                                   : places_[parent].joint);
      KINEMA_ASSIGN_OR_RETURN(skeleton.rest.emplace_back(),
                              InField(Element("nodes", node),
                                      RestOf(model_.nodes[node], reading_)));
    }
    skeleton.names = UniqueNames(names);
    skeleton.tips.resize(names.size());
    return absl::OkStatus();
  }

  absl::StatusOr<Skin> ReadSkin(const tinygltf::Skin& written) {
    const size_t count = written.joints.size();
    if (count == 0 || count > kMaxJoints) {
      return Invalid("a skin has 1 to {} joints, not {}", kMaxJoints, count);
    }
    KINEMA_RETURN_IF_ERROR(reading_.Reserve(count, sizeof(Affine)));
    Skin skin = {.inverse_binds = std::vector<Affine>(count)};
    for (const int node : written.joints) {
      skin.joints.push_back(places_[node].joint);
    }
    if (written.inverseBindMatrices < 0) return skin;
    KINEMA_ASSIGN_OR_RETURN(
        const std::vector<float> numbers,
        InField(
            "inverseBindMatrices",
            ReadFloats(document_, written.inverseBindMatrices, 16, reading_)));
    if (numbers.size() < 16 * count) {
      return Invalid("it has {} inverse bind matrices for {} joints",
                     numbers.size() / 16, count);
    }
    for (size_t i = 0; i < count; ++i) {
      skin.inverse_binds[i] = ToMatrix(std::span(numbers).subspan(16 * i));
    }
    return skin;
  }

  // The index in the rig of the file's skin `index`.
  absl::StatusOr<int> SkinFor(int index) {
    const auto [entry, is_new] =
        skins_.try_emplace(index, static_cast<int>(rig_.skins.size()));
    if (is_new) {
      KINEMA_ASSIGN_OR_RETURN(
          rig_.skins.emplace_back(),
          InField(Element("skins", index), ReadSkin(model_.skins[index])));
    }
    return entry->second;
  }

  Material MaterialFor(int index, const Mesh& mesh) {
    if (index < 0) {
      return mesh.colors.empty() ? Material{} : Material{.color = {1, 1, 1, 1}};
    }
    const auto [entry, is_new] = materials_.try_emplace(index);
    if (is_new) entry->second = ReadMaterial(document_, index, reading_);
    return entry->second;
  }

  absl::StatusOr<MeshPieces> ReadMesh(const tinygltf::Mesh& written) {
    MeshPieces result;
    for (const tinygltf::Primitive& primitive : written.primitives) {
      result.morphs = std::max(result.morphs, primitive.targets.size());
    }
    for (size_t i = 0; i < written.primitives.size(); ++i) {
      const tinygltf::Primitive& primitive = written.primitives[i];
      const auto positions = primitive.attributes.find("POSITION");
      if (positions == primitive.attributes.end() ||
          model_.accessors[positions->second].count == 0) {
        reading_.Warn("primitives with no positions are left out");
        continue;
      }
      KINEMA_ASSIGN_OR_RETURN(
          Mesh mesh, InField(Element("primitives", i),
                             ReadPrimitive(document_, primitive, result.morphs,
                                           reading_)));
      Piece& piece = result.pieces.emplace_back();
      if (!mesh.triangles.empty()) {
        piece.runs.push_back({static_cast<uint32_t>(mesh.triangles.size()),
                              MaterialFor(primitive.material, mesh)});
      }
      if (mesh.influences > 0) {
        piece.joints_needed = size_t{std::ranges::max(mesh.skin_joints)} + 1;
      }
      piece.mesh = std::make_shared<const Mesh>(std::move(mesh));
    }
    return result;
  }

  // Each node that shows a mesh has its own weights for it.
  absl::Status AddMorphs(const tinygltf::Node& node, size_t count) {
    const std::vector<std::string>& names = document_.target_names[node.mesh];
    const std::vector<double>& weights =
        node.weights.empty() ? model_.meshes[node.mesh].weights : node.weights;
    for (size_t i = 0; i < count; ++i) {
      std::string name =
          i < names.size() && !names[i].empty() ? names[i] : std::to_string(i);
      KINEMA_RETURN_IF_ERROR(
          reading_.Reserve(1, 2 * sizeof(std::string) + name.size()));
      rig_.morph_names.push_back(std::move(name));
      rig_.rest_morphs.push_back(
          i < weights.size() ? static_cast<float>(weights[i]) : 0);
    }
    return absl::OkStatus();
  }

  absl::Status CountPart(const Mesh& mesh) {
    vertices_ += mesh.positions.size();
    triangles_ += mesh.triangles.size();
    if (vertices_ > kMaxVertices || triangles_ > kMaxTriangles) {
      return TooLarge("the scene shows more than {} vertices or {} triangles",
                      kMaxVertices, kMaxTriangles);
    }
    return reading_.Reserve(1, 2 * sizeof(RigPart) + sizeof(TriangleRun));
  }

  absl::Status AddParts(size_t index) {
    const tinygltf::Node& node = model_.nodes[index];
    const auto [entry, is_new] = meshes_.try_emplace(node.mesh);
    MeshPieces& mesh = entry->second;
    if (is_new) {
      KINEMA_ASSIGN_OR_RETURN(mesh,
                              InField(Element("meshes", node.mesh),
                                      ReadMesh(model_.meshes[node.mesh])));
    }
    NodePlace& place = places_[index];
    place.first_morph = static_cast<int>(rig_.rest_morphs.size());
    place.morphs = mesh.morphs;
    KINEMA_RETURN_IF_ERROR(AddMorphs(node, mesh.morphs));
    for (const Piece& piece : mesh.pieces) {
      KINEMA_RETURN_IF_ERROR(CountPart(*piece.mesh));
      RigPart part = {.mesh = piece.mesh,
                      .joint = place.joint,
                      .first_morph = place.first_morph,
                      .runs = piece.runs};
      if (node.skin >= 0 && piece.joints_needed == 0) {
        reading_.Warn("meshes[{}] has a skin but no weights, so it is rigid",
                      node.mesh);
      } else if (node.skin >= 0) {
        KINEMA_ASSIGN_OR_RETURN(part.skin, SkinFor(node.skin));
        const size_t joints = model_.skins[node.skin].joints.size();
        if (piece.joints_needed > joints) {
          return InField(
              Element("nodes", index),
              Invalid("meshes[{}] uses joint {}, but skins[{}] has {}",
                      node.mesh, piece.joints_needed - 1, node.skin, joints));
        }
      }
      rig_.parts.push_back(std::move(part));
    }
    return absl::OkStatus();
  }

  const Document& document_;
  const tinygltf::Model& model_;
  Reading& reading_;
  Rig rig_;
  std::vector<NodePlace> places_;
  size_t vertices_ = 0;
  size_t triangles_ = 0;
  // What has been read, by its index in the file.
  std::map<int, MeshPieces> meshes_;
  std::map<int, Material> materials_;
  std::map<int, int> skins_;
};

}  // namespace
}  // namespace gltf

absl::StatusOr<ModelFile> ReadGltf(std::string_view bytes, Reading& reading) {
  const absl::StatusOr<gltf::Document> document =
      gltf::ReadDocument(bytes, reading);
  absl::StatusOr<ModelFile> model =
      document.ok() ? gltf::RigReader(*document, reading).Read()
                    : document.status();
  if (model.ok()) {
    model->to_source_axes = document->to_source_axes;
    return model;
  }
  const std::string field = FieldOf(model.status());
  return At(reading.name(),
            field.empty() ? model.status() : At(field, model.status()));
}

}  // namespace kinema::formats
