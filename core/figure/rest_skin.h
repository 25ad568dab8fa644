// All of a rig's vertices at rest, in the model's space, and rigs that differ
// from it there.

#ifndef KINEMA_CORE_FIGURE_REST_SKIN_H_
#define KINEMA_CORE_FIGURE_REST_SKIN_H_

#include <algorithm>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/rig/rig.h"

namespace kinema::figure {

using Influences = std::vector<std::pair<int, float>>;

struct NewMorph {
  std::string name;
  // For each vertex.
  std::vector<Vec3> moves;
};

// Vertices are numbered through the parts in order. The rig must outlive it.
class RestSkin {
 public:
  explicit RestSkin(const Rig& rig);

  const std::vector<Affine>& joints() const { return joints_; }
  const std::vector<Vec3>& points() const { return mesh_.positions; }
  // It has only positions and triangles.
  const Mesh& mesh() const { return mesh_; }
  // Joints, each with its weight.
  Influences InfluencesOf(size_t vertex) const;
  // The morph targets that move it, each with its move.
  std::vector<std::pair<int, Vec3>> MorphsOf(size_t vertex) const;

  // Each goes to the parts that it moves.
  Rig WithMorphs(std::span<const NewMorph> morphs) const;
  // With each vertex and each joint moved.
  Rig Moved(std::span<const Vec3> vertex_moves,
            std::span<const Vec3> joint_moves) const;

 private:
  // The vertex's part, and its number there.
  std::pair<const RigPart*, size_t> Locate(size_t vertex) const;
  // From its mesh's space to the model's.
  Affine MatrixOf(size_t vertex) const;
  // In the meshes' spaces: the moves themselves, and how they turn the normals.
  MorphTarget AsTarget(std::span<const Vec3> moves) const;

  const Rig& rig_;
  std::vector<Affine> joints_;
  Mesh mesh_;
  // Of each part, and then the end.
  std::vector<size_t> firsts_ = {0};
};

// A rig with that skeleton, and the meshes of `model` as they are at rest,
// skinned by `influences`.
Rig Skinned(const Rig& model, Skeleton skeleton,
            std::span<const Influences> influences);

inline int FirstOfItsName(const Rig& rig, int morph) {
  return static_cast<int>(
      std::ranges::find(rig.morph_names, rig.morph_names[morph]) -
      rig.morph_names.begin());
}

}  // namespace kinema::figure

#endif  // KINEMA_CORE_FIGURE_REST_SKIN_H_
