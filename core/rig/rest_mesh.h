#ifndef KINEMA_CORE_RIG_REST_MESH_H_
#define KINEMA_CORE_RIG_REST_MESH_H_

#include "core/base/transform.h"
#include "core/geometry/mesh.h"
#include "core/rig/rig.h"

namespace kinema {

// All parts as one triangle mesh in the rest pose, taken through `file_space`.
// It has normals, UVs and colours if every part does.
//
// Parts may share a mesh, so a small file can ask for a vast one: see
// CountVertices. Nested scales can also take its positions beyond a float.
Mesh RestMesh(const Rig& rig, const Transform& file_space);

}  // namespace kinema

#endif  // KINEMA_CORE_RIG_REST_MESH_H_
