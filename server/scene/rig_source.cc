#include "server/scene/rig_source.h"

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "core/base/names.h"
#include "core/base/status.h"
#include "core/figure/roles.h"
#include "core/rig/file_space.h"
#include "core/rig/posed_vertices.h"
#include "proto/wire/asset_names.h"
#include "server/scene/derived_rig.h"
#include "server/scene/values.h"

namespace kinema::scene {
namespace {

constexpr uint64_t kBytesPerRigJoint = 320;

struct SharedRigs {
  std::map<std::tuple<const formats::ModelFile*, float, v1::UpAxis>, RigSource>
      models;
  // By the message's bytes.
  std::map<std::string, RigSource> skeletons;
};

formats::PositionChannels ToPositionChannels(v1::PositionChannels channels) {
  switch (channels) {
    case v1::POSITION_CHANNELS_REPLACE:
      return formats::PositionChannels::kReplace;
    case v1::POSITION_CHANNELS_ADD:
      return formats::PositionChannels::kAdd;
    default:
      return formats::PositionChannels::kDetect;
  }
}

template <typename... Arrays>
size_t BytesOf(const Arrays&... arrays) {
  return (std::span(arrays).size_bytes() + ...);
}

size_t BytesOfRig(const Rig& rig) {
  size_t bytes = rig.skeleton.size() * kBytesPerRigJoint + BytesOf(rig.parts);
  for (const Skin& skin : rig.skins) {
    bytes += BytesOf(skin.joints, skin.inverse_binds);
  }
  std::set<const Mesh*> counted;
  for (const RigPart& part : rig.parts) {
    bytes += BytesOf(part.runs);
    const Mesh& mesh = *part.mesh;
    if (!counted.insert(&mesh).second) continue;
    bytes +=
        BytesOf(mesh.positions, mesh.triangles, mesh.normals,
                mesh.normal_indices, mesh.uvs, mesh.uv_indices, mesh.second_uvs,
                mesh.colors, mesh.skin_joints, mesh.skin_weights);
    for (const MorphTarget& target : mesh.morph_targets) {
      bytes += BytesOf(target.positions, target.normals);
    }
  }
  return bytes;
}

absl::Status InJoint(int joint, std::string_view field, absl::Status status) {
  return InField(JoinPath(Indexed("joints", joint), field), std::move(status));
}

// Each joint's parent, in the order written.
absl::StatusOr<std::vector<int>> FindParents(const v1::Skeleton& skeleton) {
  NameList names;
  for (const v1::SkeletonJoint& joint : skeleton.joints()) {
    if (joint.name().empty()) {
      return InJoint(names.size(), "name", Invalid("every joint needs a name"));
    }
    if (!names.Add(joint.name())) {
      return InJoint(
          names.size(), "name",
          Invalid("another joint is named {}", Quoted(joint.name())));
    }
  }
  std::vector<int> parents(names.size(), kNoJoint);
  for (int i = 0; i < names.size(); ++i) {
    const std::string& name = skeleton.joints(i).parent();
    if (name.empty()) continue;
    const std::optional<int> parent = names.Find(name);
    if (!parent) {
      return InJoint(i, "parent",
                     Invalid("no joint is named {}{}", Quoted(name),
                             SuggestName(name, names.all())));
    }
    parents[i] = *parent;
  }
  return parents;
}

// The order written, but with each joint's ancestors brought before it.
absl::StatusOr<std::vector<int>> OrderParentsFirst(
    const v1::Skeleton& skeleton, const std::vector<int>& parents) {
  constexpr int kUnreached = -1;
  std::vector<int> reached_from(parents.size(), kUnreached);
  std::vector<int> order, path;
  for (int start = 0; start < skeleton.joints_size(); ++start) {
    int at = start;
    for (; at != kNoJoint && reached_from[at] == kUnreached; at = parents[at]) {
      reached_from[at] = start;
      path.push_back(at);
    }
    if (at != kNoJoint && reached_from[at] == start) {
      return InJoint(at, "parent",
                     Invalid("the parents form a cycle: {} hangs from itself",
                             Quoted(skeleton.joints(at).name())));
    }
    order.insert(order.end(), path.rbegin(), path.rend());
    path.clear();
  }
  return order;
}

absl::StatusOr<Skeleton> MakeSkeleton(const v1::Skeleton& source) {
  KINEMA_ASSIGN_OR_RETURN(const std::vector<int> parents, FindParents(source));
  KINEMA_ASSIGN_OR_RETURN(const std::vector<int> order,
                          OrderParentsFirst(source, parents));
  Skeleton skeleton;
  for (const int index : order) {
    const v1::SkeletonJoint& joint = source.joints(index);
    ValueReader read;
    skeleton.rest.push_back({read.Vector("offset", joint.offset()),
                             read.Rotation("rotation", joint.rotation())});
    KINEMA_RETURN_IF_ERROR(InJoint(index, "", read.status()));
    skeleton.parents.push_back(
        skeleton.names.Find(joint.parent()).value_or(kNoJoint));
    skeleton.names.Add(joint.name());
  }
  skeleton.tips.resize(order.size());
  return skeleton;
}

}  // namespace

v1::UpAxis UpAxisOf(std::string_view file, v1::UpAxis given) {
  const std::optional<wire::AssetType> type = wire::TypeOfAsset(file);
  return given == v1::UP_AXIS_UNSPECIFIED && (type == wire::AssetType::kUrdf ||
                                              type == wire::AssetType::kC3d)
             ? v1::UP_AXIS_Z
             : given;
}

absl::StatusOr<const RigSource*> ReadModel(const v1::Model& model,
                                           CompileContext& context) {
  ValueReader read;
  RigSource source = {
      .options = {ToPositionChannels(model.position_channels())},
      .file_space = read.FileSpace(model.has_meters_per_unit()
                                       ? std::optional(model.meters_per_unit())
                                       : std::nullopt,
                                   UpAxisOf(model.file(), model.up_axis()))};
  KINEMA_RETURN_IF_ERROR(read.status());
  KINEMA_ASSIGN_OR_RETURN(
      source.file,
      InField("file", context.assets().Model(model.file(), source.options)));

  RigSource& shared = context.Shared<SharedRigs>().models[{
      source.file.get(), source.file_space.scale.x, model.up_axis()}];
  if (shared.posable) return ReshapeModel(model, shared, context);

  const Rig& rig = source.file->rig;
  KINEMA_RETURN_IF_ERROR(
      InField("file", context.Reserve(static_cast<double>(BytesOfRig(rig)), 1,
                                      "bytes of model")));
  source.vertex_count = CountVertices(rig);
  source.posable =
      std::make_shared<PosableRig>(FromFileSpace(rig, source.file_space));
  if (source.file->robot) {
    source.robot = std::make_shared<formats::Robot>(formats::FromFileSpace(
        *source.file->robot, source.file_space, source.posable->rig.skeleton));
  }
  shared = std::move(source);
  return ReshapeModel(model, shared, context);
}

absl::StatusOr<const RigSource*> ReadSkeleton(const v1::Skeleton& skeleton,
                                              CompileContext& context) {
  if (skeleton.joints().empty()) {
    return InField("joints", Invalid("needs at least one joint"));
  }
  RigSource& shared =
      context.Shared<SharedRigs>().skeletons[skeleton.SerializeAsString()];
  if (shared.posable) return &shared;
  KINEMA_RETURN_IF_ERROR(InField(
      "joints",
      context.Reserve(skeleton.joints_size(), kBytesPerRigJoint, "joints")));
  Rig rig;
  KINEMA_ASSIGN_OR_RETURN(rig.skeleton, MakeSkeleton(skeleton));
  shared.roles = {skeleton.humanoid().begin(), skeleton.humanoid().end()};
  if (!shared.roles.empty())
    KINEMA_RETURN_IF_ERROR(InField(
        "humanoid", figure::FindRoles(rig.skeleton, shared.roles).status()));
  shared.posable = std::make_shared<PosableRig>(std::move(rig));
  return &shared;
}

}  // namespace kinema::scene
