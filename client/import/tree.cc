#include "client/import/tree.h"

#include <algorithm>
#include <cmath>
#include <string_view>
#include <utility>

#include "fmt/core.h"

namespace kinema::importing {
namespace {

bool KeepsScale(const Joint& joint, std::span<const Take> takes) {
  const aiVector3D rest = joint.WrittenRest().scale;
  for (const Take& take : takes) {
    for (const aiNode* link : joint.chain) {
      const auto found = take.nodes.find(link->mName.C_Str());
      if (found == take.nodes.end()) continue;
      const aiVector3D usual =
          link == joint.node ? rest : PoseOf(link->mTransformation).scale;
      for (const aiVectorKey& key : std::span(found->second->mScalingKeys,
                                              found->second->mNumScalingKeys)) {
        if (!IsSameScale(key.mValue, usual)) return false;
      }
    }
  }
  return true;
}

}  // namespace

Pose PoseOf(const aiMatrix4x4& matrix) {
  Pose pose;
  matrix.Decompose(pose.scale, pose.rotation, pose.position);
  pose.rotation.Normalize();
  return pose;
}

Pose operator*(Pose outer, const Pose& inner) {
  return {outer.position +
              outer.rotation.Rotate(outer.scale.SymMul(inner.position)),
          outer.rotation * inner.rotation, outer.scale.SymMul(inner.scale)};
}

bool IsSameScale(const aiVector3D& a, const aiVector3D& b) {
  return (a - b).Length() <= 2e-5F * a.Length();
}

Pose Joint::WrittenRest() const {
  Pose pose;
  for (const aiNode* link : chain) pose = pose * PoseOf(link->mTransformation);
  return pose;
}

std::string_view PartOfTransform(const aiNode& node) {
  constexpr std::string_view kMark = "_$AssimpFbx$_";
  const std::string_view name = node.mName.C_Str();
  const size_t at = name.rfind(kMark);
  return at == std::string_view::npos ? "" : name.substr(at + kMark.size());
}

Tree::Tree(const Source& source, std::span<const Take> takes)
    : source_(source) {
  Gather();
  ChooseUnits(takes);
}

void Tree::Gather() {
  // Each has what lies between its `node` and the joint above.
  std::vector<Joint> waiting;
  const auto descend = [&](const aiNode& node, Joint begun) {
    for (unsigned i = node.mNumChildren; i-- > 0;) {
      begun.node = node.mChildren[i];
      waiting.push_back(begun);
    }
  };
  const aiNode& root = *source_.scene->mRootNode;
  if (root.mNumMeshes > 0) Add({.name = source_.path.stem(), .node = &root});
  descend(root, {});
  while (!waiting.empty()) {
    Joint joint = std::move(waiting.back());
    waiting.pop_back();
    const aiNode& node = *joint.node;
    const std::string_view part = PartOfTransform(node);
    if (!part.starts_with("Geometric")) {
      joint.chain.push_back(&node);
    } else if (!part.ends_with("Inverse")) {
      joint.geometric *= node.mTransformation;
    }
    if (!part.empty()) {
      descend(node, std::move(joint));
    } else if (IsEcho(joint)) {
      descend(node, {.parent = joint.parent});
    } else {
      joint.name = source_.NameOf(node.mName);
      Add(std::move(joint));
      descend(node, {.parent = joints_.size() - 1});
    }
  }
}

// For each further mesh, Mixamo hangs from a bone a namesake that stays put.
bool Tree::IsEcho(const Joint& joint) const {
  return joint.parent && joint.node->mNumMeshes == 0 &&
         joints_[*joint.parent].node->mName == joint.node->mName &&
         std::ranges::all_of(joint.chain, [](const aiNode* link) {
           return link->mTransformation.Equal(aiMatrix4x4(), 1e-4F);
         });
}

void Tree::Add(Joint joint) {
  // The first of a name keeps it, so that clips from other files find it.
  if (name_uses_[joint.name]++ > 0) {
    joint.name = fmt::format("{}#{}", joint.name, joints_.size());
  }
  by_id_.emplace(joint.node->mName.C_Str(), joints_.size());
  joints_.push_back(std::move(joint));
}

// An even scale that never changes goes into the lengths below it.
void Tree::ChooseUnits(std::span<const Take> takes) {
  std::vector<int> uses(source_.scene->mNumMeshes);
  for (const Joint& joint : joints_) {
    for (unsigned i = 0; i < joint.node->mNumMeshes; ++i) {
      ++uses.at(joint.node->mMeshes[i]);
    }
  }
  for (Joint& joint : joints_) {
    const aiVector3D scale = joint.WrittenRest().scale;
    const bool shares_mesh = std::ranges::any_of(
        std::span(joint.node->mMeshes, joint.node->mNumMeshes),
        [&](unsigned mesh) { return uses[mesh] > 1; });
    const bool absorbs = scale.x > 0 && !shares_mesh &&
                         IsSameScale(scale, aiVector3D(scale.x)) &&
                         KeepsScale(joint, takes);
    joint.unit = OuterUnit(joint) * (absorbs ? scale.x : 1);
  }
}

float Tree::OuterUnit(const Joint& joint) const {
  return joint.parent ? joints_[*joint.parent].unit : source_.unit;
}

std::optional<size_t> Tree::Find(const std::string& id) const {
  const auto found = by_id_.find(id);
  if (found == by_id_.end()) return std::nullopt;
  return found->second;
}

Pose Tree::Converted(const Joint& joint, Pose written) const {
  written.position *= OuterUnit(joint);
  written.scale *= OuterUnit(joint) / joint.unit;
  if (IsSameScale(written.scale, aiVector3D(1))) written.scale = aiVector3D(1);
  if (!joint.parent) written = PoseOf(source_.axes) * written;
  written.rotation.Normalize();
  return written;
}

void Tree::Write(Glb& glb) const {
  Json tops = Json::array();
  for (const Joint& joint : joints_) {
    const auto [p, q, s] = Converted(joint, joint.WrittenRest());
    const size_t index = glb.Add("nodes", {{"name", joint.name},
                                           {"translation", {p.x, p.y, p.z}},
                                           {"rotation", {q.x, q.y, q.z, q.w}},
                                           {"scale", {s.x, s.y, s.z}}});
    (joint.parent ? glb.At("nodes", *joint.parent)["children"] : tops)
        .push_back(index);
  }
  glb.Add("scenes", {{"nodes", std::move(tops)}});
}

}  // namespace kinema::importing
