#ifndef KINEMA_SERVER_FORMATS_GLTF_CLIPS_H_
#define KINEMA_SERVER_FORMATS_GLTF_CLIPS_H_

#include <cstddef>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "core/rig/clip_keys.h"
#include "core/rig/rig.h"
#include "server/formats/gltf/document.h"
#include "server/formats/reading.h"

namespace kinema::formats::gltf {

// Where a node went in the rig.
struct NodePlace {
  // None for a node outside the scene.
  int joint = kNoJoint;
  int first_morph = 0;
  size_t morphs = 0;
};

// A clip for every animation, so that they keep their indices.
absl::StatusOr<std::vector<ClipKeys>> ReadClips(
    const Document& document, std::span<const NodePlace> places,
    Reading& reading);

}  // namespace kinema::formats::gltf

#endif  // KINEMA_SERVER_FORMATS_GLTF_CLIPS_H_
