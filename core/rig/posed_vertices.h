// The vertices of a whole rig in a pose.

#ifndef KINEMA_CORE_RIG_POSED_VERTICES_H_
#define KINEMA_CORE_RIG_POSED_VERTICES_H_

#include <cstddef>
#include <cstdint>
#include <span>

#include "core/base/arena.h"
#include "core/base/math.h"
#include "core/base/transform.h"
#include "core/rig/rig.h"

namespace kinema {

// Over all parts, so a shared mesh counts each time that it is used.
size_t CountVertices(const Rig& rig);
size_t CountTriangles(const Rig& rig);

// How a vertex blends the joints that move it.
enum class Skinning : uint8_t { kLinear, kDualQuaternion };

// Those of every part, in order.
struct PosedVertices {
  std::span<Vec3> positions;
  // Not of unit length, and empty unless every part has one for each vertex.
  std::span<Vec3> normals;
};

// Morphs and skins every part, in parallel. `joints` take each joint's space to
// the model's, and `placement` takes that to the space of the result.
PosedVertices PoseVertices(const Rig& rig, std::span<const Affine> joints,
                           std::span<const float> morph_weights,
                           const Affine& placement, Arena& arena,
                           Skinning skinning = Skinning::kLinear);

}  // namespace kinema

#endif  // KINEMA_CORE_RIG_POSED_VERTICES_H_
