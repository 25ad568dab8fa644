// Meshes as glTF primitives.

#ifndef KINEMA_CLIENT_EXPORT_GLTF_MESHES_H_
#define KINEMA_CLIENT_EXPORT_GLTF_MESHES_H_

#include <cstddef>
#include <map>
#include <memory>
#include <string>
#include <tuple>

#include "client/export/gltf_document.h"

namespace kinema::exporting {

// Without a material. It is of points if there is no `mesh` to join the
// vertices.
Json AddPrimitive(GltfDocument& document, const footage::Mesh* mesh,
                  const footage::Vertices& vertices, bool skinned = false);

// Of displacements.
Json AddMorphTarget(GltfDocument& document, const footage::Vertices& moves,
                    size_t count);

footage::Vertices Transformed(footage::Vertices vertices, const Matrix& matrix);

// Writes each mesh that does not deform once, however many nodes show it.
class GltfMeshes {
 public:
  explicit GltfMeshes(GltfDocument& document) : document_(document) {}

  // With its morph targets, and stretched along its axes.
  Json PrimitiveOf(const std::shared_ptr<const footage::Mesh>& mesh,
                   size_t material, Vec3 stretch = Vec3(1),
                   bool skinned = false);
  size_t MeshOf(Json primitives, const std::string& name);

 private:
  // A weak pointer tells meshes apart without keeping their vertices.
  using Variants = std::map<std::tuple<float, float, float, bool>, Json>;

  GltfDocument& document_;
  std::map<std::weak_ptr<const footage::Mesh>, Variants, std::owner_less<>>
      primitives_;
  std::map<std::string, size_t> meshes_;
};

}  // namespace kinema::exporting

#endif  // KINEMA_CLIENT_EXPORT_GLTF_MESHES_H_
