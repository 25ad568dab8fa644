// A frame that stands on its own.

#ifndef KINEMA_CLIENT_FOOTAGE_SNAPSHOT_H_
#define KINEMA_CLIENT_FOOTAGE_SNAPSHOT_H_

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "client/footage/mesh.h"

namespace kinema::footage {

using Image = v1::EncodedImage;

// Every array in it has the size that it should, and every id is known. What
// has not changed since the snapshot before has the same address. An image
// drawable has become a mesh with a texture.
struct Snapshot {
  v1::Frame frame;
  std::map<uint64_t, std::shared_ptr<const Mesh>> meshes;
  std::map<uint64_t, std::shared_ptr<const Rig>> rigs;
  std::map<uint64_t, std::shared_ptr<const Image>> images;
};

enum TextureUse : uint8_t {
  kColorMap,
  kMetalMap,
  kNormalMap,
  kOcclusionMap,
  kGlowMap
};

// By TextureUse, with null for each that it lacks.
std::array<const v1::Texture*, 5> TexturesOf(const v1::Appearance& look);

// `channels` bytes a pixel, in rows from the top.
std::string EncodePng(int width, int height, int channels, const void* pixels);

// Takes the plain frames of one session or one stream, in order.
class SnapshotReader {
 public:
  // `is_whole` says that the frame brings all of its resources, as a reply
  // does. DATA_LOSS if it is malformed.
  absl::StatusOr<Snapshot> Take(v1::Frame frame, bool is_whole);

 private:
  // What an image drawable became.
  struct Canvas {
    v1::ImageDrawable source;
    uint64_t mesh = 0, image = 0;
  };

  bool TakeResources(const v1::Frame& frame, bool is_whole);
  void Paint(Canvas canvas, uint64_t node, v1::Drawable& drawable,
             Snapshot& snapshot);

  // Without a frame.
  Snapshot held_;
  Snapshot painted_;
  std::map<uint64_t, Canvas> canvases_;
  // Ids of its own count down from the top, where a server's never come.
  uint64_t own_id_ = UINT64_MAX;
};

}  // namespace kinema::footage

#endif  // KINEMA_CLIENT_FOOTAGE_SNAPSHOT_H_
