// Phong and Lambert materials in glTF's metallic-roughness model.

#ifndef KINEMA_CLIENT_IMPORT_MATERIALS_H_
#define KINEMA_CLIENT_IMPORT_MATERIALS_H_

#include <cstddef>
#include <map>
#include <tuple>

#include "client/import/glb.h"
#include "client/import/images.h"
#include "client/import/source.h"

namespace kinema::importing {

class Materials {
 public:
  struct Choice {
    size_t index = 0;
    // Beside a texture, they are more often a game's masks than colours.
    bool shows_vertex_colors = false;
  };

  Materials(const Source& source, Images& images, Glb& glb)
      : source_(source), images_(images), glb_(glb) {}

  // For a mesh that has Assimp's material `index`.
  Choice For(unsigned index, bool has_uvs, bool has_colors);

 private:
  Choice Write(const aiMaterial& material, bool has_uvs, bool has_colors);
  aiColor3D Linear(const aiColor3D& color) const;
  // Null if there is none.
  Json TextureOf(const aiMaterial& material, aiTextureType type);

  const Source& source_;
  Images& images_;
  Glb& glb_;
  std::map<std::tuple<unsigned, bool, bool>, Choice> written_;
};

}  // namespace kinema::importing

#endif  // KINEMA_CLIENT_IMPORT_MATERIALS_H_
