// One posed rig in a glTF file: a node for each joint, with its skins.

#ifndef KINEMA_CLIENT_EXPORT_GLTF_FIGURE_H_
#define KINEMA_CLIENT_EXPORT_GLTF_FIGURE_H_

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "client/export/gltf_materials.h"
#include "client/export/gltf_meshes.h"
#include "client/export/gltf_motion.h"

namespace kinema::exporting {

// What the nodes of one file share.
struct GltfStock {
  explicit GltfStock(Job& job) : document(job) {}

  GltfDocument document;
  GltfMaterials materials{document};
  GltfMeshes meshes{document};
};

class GltfFigure {
 public:
  // Its joints hang from the node `root`. `tint` is linear.
  GltfFigure(GltfStock& stock, const Snapshot& snapshot,
             const v1::Drawable& drawable, const std::string& name, size_t root,
             Vec3 tint);

  void Place(GltfDocument& document, size_t frame,
             const v1::SkeletonDrawable& skeleton, size_t pose);
  void Finish(GltfDocument& document);

 private:
  struct Morphing {
    size_t node = 0;
    const footage::Rig::Part* part = nullptr;
    Track weights;
  };

  std::vector<size_t> AddSkins(GltfDocument& document) const;

  std::string name_;
  std::shared_ptr<const footage::Rig> rig_;
  std::vector<GltfMover> joints_;
  std::vector<Morphing> morphing_;
};

}  // namespace kinema::exporting

#endif  // KINEMA_CLIENT_EXPORT_GLTF_FIGURE_H_
