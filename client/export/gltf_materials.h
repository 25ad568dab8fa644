// Appearances as glTF materials, each written once.

#ifndef KINEMA_CLIENT_EXPORT_GLTF_MATERIALS_H_
#define KINEMA_CLIENT_EXPORT_GLTF_MATERIALS_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>

#include "client/export/gltf_document.h"

namespace kinema::exporting {

class GltfMaterials {
 public:
  explicit GltfMaterials(GltfDocument& document) : document_(document) {}

  // With `color`, which is linear, for the look's own, and with the textures
  // that the mesh has coordinates for.
  size_t Of(const Snapshot& snapshot, const v1::Appearance& look, Vec4 color,
            const footage::Mesh* mesh, const std::string& name);

 private:
  Json TextureOf(const Snapshot& snapshot, const v1::Texture& texture);
  size_t AddOnce(const char* list, Json item);

  GltfDocument& document_;
  std::map<std::string, size_t> known_;
  std::map<uint64_t, size_t> images_;
};

}  // namespace kinema::exporting

#endif  // KINEMA_CLIENT_EXPORT_GLTF_MATERIALS_H_
