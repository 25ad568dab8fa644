// The file's nodes as joints in metres. Clips pass between files by the names
// and local poses of joints, so nothing of a format may remain in those: no
// root that carries the unit, no node for each FBX pivot, no armature scaled by
// a hundredth.

#ifndef KINEMA_CLIENT_IMPORT_TREE_H_
#define KINEMA_CLIENT_IMPORT_TREE_H_

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "assimp/scene.h"
#include "client/import/glb.h"
#include "client/import/source.h"
#include "client/import/takes.h"

namespace kinema::importing {

struct Pose {
  aiVector3D position;
  aiQuaternion rotation;
  aiVector3D scale{1};
};

Pose PoseOf(const aiMatrix4x4& matrix);
// Exact if `outer` scales evenly or `inner` does not turn.
Pose operator*(Pose outer, const Pose& inner);
// But for the rounding in a file.
bool IsSameScale(const aiVector3D& a, const aiVector3D& b);

struct Joint {
  std::string name;
  std::optional<size_t> parent;
  const aiNode* node = nullptr;
  // The parts of its FBX transform, outermost first, and then `node`.
  std::vector<const aiNode*> chain;
  // FBX's transform for its meshes alone.
  aiMatrix4x4 geometric;
  // Metres in one of the file's units, in its own space.
  float unit = 1;

  // The product of its chain, as the file has it.
  Pose WrittenRest() const;
};

// Which part of an FBX transform a node is, such as `PreRotation`, if any.
std::string_view PartOfTransform(const aiNode& node);

class Tree {
 public:
  Tree(const Source& source, std::span<const Take> takes);

  // Parents come first.
  const std::vector<Joint>& joints() const { return joints_; }
  // The first whose node has this name in Assimp's scene.
  std::optional<size_t> Find(const std::string& id) const;

  // From a pose as the file has it.
  Pose Converted(const Joint& joint, Pose written) const;

  // As the GLB's nodes, under the same indices.
  void Write(Glb& glb) const;

 private:
  void Gather();
  bool IsEcho(const Joint& joint) const;
  void Add(Joint joint);
  void ChooseUnits(std::span<const Take> takes);
  float OuterUnit(const Joint& joint) const;

  const Source& source_;
  std::vector<Joint> joints_;
  std::map<std::string, size_t> by_id_;
  std::map<std::string, int> name_uses_;
};

}  // namespace kinema::importing

#endif  // KINEMA_CLIENT_IMPORT_TREE_H_
