#ifndef KINEMA_SERVER_FORMATS_GLTF_PRIMITIVES_H_
#define KINEMA_SERVER_FORMATS_GLTF_PRIMITIVES_H_

#include <cstddef>

#include "absl/status/statusor.h"
#include "core/geometry/mesh.h"
#include "server/formats/gltf/document.h"
#include "server/formats/reading.h"

namespace kinema::formats::gltf {

// Every vertex of a primitive that has positions, with `morph_targets` targets,
// which must be at least as many as it has.
absl::StatusOr<Mesh> ReadPrimitive(const Document& document,
                                   const tinygltf::Primitive& primitive,
                                   size_t morph_targets, Reading& reading);

}  // namespace kinema::formats::gltf

#endif  // KINEMA_SERVER_FORMATS_GLTF_PRIMITIVES_H_
