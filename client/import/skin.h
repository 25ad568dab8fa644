// The one skin that all the meshes of a joint share.

#ifndef KINEMA_CLIENT_IMPORT_SKIN_H_
#define KINEMA_CLIENT_IMPORT_SKIN_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/status/status.h"
#include "client/import/glb.h"
#include "client/import/source.h"
#include "client/import/surface.h"
#include "client/import/tree.h"

namespace kinema::importing {

class Skin {
 public:
  // `owner` is the joint that has the meshes.
  Skin(const Source& source, const Tree& tree, size_t owner);

  // Gives a primitive its joints and weights. What has no bone goes with the
  // owner.
  void Bind(const aiMesh& mesh, Surface& surface, Json& attributes, Glb& glb);

  // Does nothing if no mesh was bound.
  absl::Status Write(Glb& glb) const;

 private:
  uint16_t SlotOf(const aiBone* bone, Glb& glb);

  const Tree& tree_;
  size_t owner_;
  // From the converted vertices to the space that bones' offsets start from.
  aiMatrix4x4 to_bound_;
  std::vector<size_t> joints_;
  std::vector<float> inverse_binds_;
};

}  // namespace kinema::importing

#endif  // KINEMA_CLIENT_IMPORT_SKIN_H_
