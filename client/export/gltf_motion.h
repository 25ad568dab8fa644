// The animation of glTF nodes. The format cannot hide a node, so one that is
// away has a scale of 0.

#ifndef KINEMA_CLIENT_EXPORT_GLTF_MOTION_H_
#define KINEMA_CLIENT_EXPORT_GLTF_MOTION_H_

#include <cstddef>
#include <cstdint>

#include "client/export/gltf_document.h"

namespace kinema::exporting {

class GltfMover {
 public:
  explicit GltfMover(size_t node) : node_(node) {}

  size_t node() const { return node_; }

  // It is away at each frame for which this is not called.
  void Place(GltfDocument& document, size_t frame, Pose pose,
             bool shown = true);
  // One that only carries others need not be scaled away.
  void Finish(GltfDocument& document, bool hides = true);

 private:
  void HideUntil(GltfDocument& document, size_t frame);

  size_t node_;
  Track translation_, rotation_, scale_;
  Pose last_;
  size_t next_frame_ = 0;
  bool was_away_ = false;
};

// Shows a node that does not move from its `first` frame to its `last`.
void ShowDuring(GltfDocument& document, size_t node, size_t first, size_t last);

// A track of floats gives a node its own value, and a channel if it changes.
void AddTrack(GltfDocument& document, size_t node, const char* path,
              const Track& track, bool steps = false);

}  // namespace kinema::exporting

#endif  // KINEMA_CLIENT_EXPORT_GLTF_MOTION_H_
