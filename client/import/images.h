// Finds a model's textures, in it or near it, and embeds them as PNG or JPEG.

#ifndef KINEMA_CLIENT_IMPORT_IMAGES_H_
#define KINEMA_CLIENT_IMPORT_IMAGES_H_

#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "client/import/glb.h"
#include "client/import/source.h"

namespace kinema::importing {

class Images {
 public:
  Images(const Source& source, Glb& glb) : source_(source), glb_(glb) {}

  // Its index, or else a warning. If `opacity` names an image, that gives the
  // alpha.
  std::optional<size_t> Add(const std::string& name,
                            const std::string& opacity = "");

  const std::set<std::filesystem::path>& sought() const { return sought_; }

 private:
  // The bytes of an image that can be decoded, or else a warning.
  std::optional<std::string> Find(const std::string& name);
  std::optional<std::string> ReadNearby(const std::string& name);

  const Source& source_;
  Glb& glb_;
  std::map<std::pair<std::string, std::string>, std::optional<size_t>> added_;
  std::set<std::filesystem::path> sought_;
};

}  // namespace kinema::importing

#endif  // KINEMA_CLIENT_IMPORT_IMAGES_H_
