// The wrappings of glTF: the binary container and data URIs.

#ifndef KINEMA_SERVER_FORMATS_GLTF_CONTAINER_H_
#define KINEMA_SERVER_FORMATS_GLTF_CONTAINER_H_

#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace kinema::formats::gltf {

struct Chunks {
  std::string_view json;
  std::optional<std::string_view> binary;
};

// Bytes that do not start as a GLB file does are all JSON.
absl::StatusOr<Chunks> SplitChunks(std::string_view bytes);

bool IsDataUri(std::string_view uri);
absl::StatusOr<std::string> DecodeDataUri(std::string_view uri);

}  // namespace kinema::formats::gltf

#endif  // KINEMA_SERVER_FORMATS_GLTF_CONTAINER_H_
