// Poses a rig's meshes as the server would.

#ifndef KINEMA_CLIENT_FOOTAGE_SKINNING_H_
#define KINEMA_CLIENT_FOOTAGE_SKINNING_H_

#include <cstddef>
#include <span>
#include <vector>

#include "client/footage/mesh.h"

namespace kinema::footage {

// From each joint's space to the node's, in one of a drawable's poses.
std::vector<Matrix> JointsOf(const v1::SkeletonDrawable& skeleton,
                             const Rig& rig, size_t pose = 0);

// One for each of the part's morph targets.
std::vector<float> MorphWeightsOf(const v1::SkeletonDrawable& skeleton,
                                  const Rig::Part& part);

// Morphed and then skinned: in the node's space with a skin, and otherwise in
// that of the part's joint.
Vertices Deform(const v1::SkeletonDrawable& skeleton, const Rig& rig,
                const Rig::Part& part, std::span<const Matrix> joints);

}  // namespace kinema::footage

#endif  // KINEMA_CLIENT_FOOTAGE_SKINNING_H_
