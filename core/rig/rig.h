// A character or a prop as its file describes it. Whoever makes one sees to it
// that its numbers are finite and its indices in range.

#ifndef KINEMA_CORE_RIG_RIG_H_
#define KINEMA_CORE_RIG_RIG_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/math.h"
#include "core/base/names.h"
#include "core/base/transform.h"
#include "core/geometry/material.h"
#include "core/geometry/mesh.h"

namespace kinema {

inline constexpr int kNoJoint = -1;

// Joints, each after its parent. There may be several roots.
struct Skeleton {
  NameList names;
  std::vector<int> parents;
  // In the parent's space.
  std::vector<Transform> rest;
  // Where a last joint's bone ends, in the joint's space.
  std::vector<std::optional<Vec3>> tips;

  int size() const { return names.size(); }
};

struct Skin {
  // Indices into the skeleton.
  std::vector<int> joints;
  std::vector<Affine> inverse_binds;
};

// Consecutive triangles that look alike.
struct TriangleRun {
  uint32_t count = 0;
  Material material;
};

// A mesh that a joint carries or a skin deforms. Parts may share a mesh.
struct RigPart {
  std::shared_ptr<const Mesh> mesh;
  // Ignored if there is a skin.
  int joint = 0;
  // If set, the mesh has influences, whose joints are all within this skin.
  std::optional<int> skin;
  // Where the weights of the mesh's morph targets start among the rig's.
  int first_morph = 0;
  // These cover the mesh's triangles, in order.
  std::vector<TriangleRun> runs;
};

struct Rig {
  Skeleton skeleton;
  std::vector<Skin> skins;
  // In the file's order.
  std::vector<RigPart> parts;
  // One of each for every morph weight. Names may repeat, and an unnamed target
  // is called by its index in its mesh.
  std::vector<std::string> morph_names;
  std::vector<float> rest_morphs;
};

}  // namespace kinema

#endif  // KINEMA_CORE_RIG_RIG_H_
