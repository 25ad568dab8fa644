// Meshes, rigs and images on the wire: encoded once for a session, and sent
// once on each of its streams.

#ifndef KINEMA_SERVER_STREAM_RESOURCES_H_
#define KINEMA_SERVER_STREAM_RESOURCES_H_

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "absl/strings/cord.h"
#include "core/geometry/material.h"
#include "core/geometry/mesh.h"
#include "core/rig/rig.h"

namespace kinema::v1 {
class Appearance;
}  // namespace kinema::v1

namespace kinema::stream {

class Draft;

// By id, each as an entry of `Frame.resources`. A resource has a greater id
// than those that it refers to.
using Resources = std::map<uint64_t, absl::Cord>;

// Gives a session's resources their ids. Thread-safe.
class ResourceCatalog {
 public:
  // Each returns the id, and adds the resource and all that it refers to to
  // `used`.
  uint64_t Use(const std::shared_ptr<const Mesh>& mesh, Resources& used);
  uint64_t Use(const std::shared_ptr<const Rig>& rig, Resources& used);
  uint64_t Use(const std::shared_ptr<const EncodedImage>& image,
               Resources& used);

  // Fills in `appearance`, and adds its images to `used`.
  void Describe(const Material& material, v1::Appearance& appearance,
                Resources& used);

  // Frees the encodings of data that no longer exists.
  void Prune();

 private:
  struct Entry {
    // Tells the data that was encoded from later data at the same address.
    std::weak_ptr<const void> data;
    uint64_t id = 0;
    // Itself and all that it refers to.
    Resources needs;
  };

  template <typename T>
  uint64_t Intern(const std::shared_ptr<const T>& data, int field,
                  Resources& used);
  Draft Encode(const Rig& rig, Resources& needs);
  static Draft Encode(const Mesh& mesh, Resources& needs);
  static Draft Encode(const EncodedImage& image, Resources& needs);

  // Encoding a rig interns its meshes and images.
  std::recursive_mutex mutex_;
  std::map<std::pair<const void*, int>, Entry> entries_;
  uint64_t next_id_ = 1;
};

// The resources that one stream has sent and not released.
class ResourceLedger {
 public:
  // The fields of a Frame that leave the stream holding exactly `used`.
  absl::Cord Settle(const Resources& used);

 private:
  // In increasing order.
  std::vector<uint64_t> held_;
};

}  // namespace kinema::stream

#endif  // KINEMA_SERVER_STREAM_RESOURCES_H_
