// The meshes of each joint, with their skins and morph targets.

#ifndef KINEMA_CLIENT_IMPORT_MESHES_H_
#define KINEMA_CLIENT_IMPORT_MESHES_H_

#include <cstddef>
#include <map>
#include <vector>

#include "absl/status/statusor.h"
#include "client/import/glb.h"
#include "client/import/materials.h"
#include "client/import/source.h"
#include "client/import/tree.h"

namespace kinema::importing {

// The morph target that each of Assimp's blend shapes became.
using TargetIndices = std::vector<size_t>;
// For the joints that have any.
using Morphs = std::map<size_t, TargetIndices>;

absl::StatusOr<Morphs> WriteMeshes(const Source& source, const Tree& tree,
                                   Materials& materials, Glb& glb);

}  // namespace kinema::importing

#endif  // KINEMA_CLIENT_IMPORT_MESHES_H_
