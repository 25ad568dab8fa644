// A glTF file with its structure parsed and its bytes at hand.
//
// Throughout this folder an error carries the path of its field (see InField),
// and ReadGltf puts the name of the file before that.

#ifndef KINEMA_SERVER_FORMATS_GLTF_DOCUMENT_H_
#define KINEMA_SERVER_FORMATS_GLTF_DOCUMENT_H_

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "core/base/math.h"
#include "server/formats/reading.h"
#include "tiny_gltf.h"

namespace kinema::formats::gltf {

// A primitive's indices stand among its attributes under this name, because
// tinygltf refuses indices that are only sparse.
inline constexpr const char* kIndicesAttribute = "indices";

struct Document {
  // As KnownFields promises, and without buffers or images: tinygltf never sees
  // a URI, so it cannot open a file.
  tinygltf::Model model;
  // The bytes of each of `model.bufferViews`.
  std::vector<std::string_view> views;
  // The bytes of each image, or why there are none.
  std::vector<absl::StatusOr<std::string_view>> images;
  // For each mesh, the names that `extras.targetNames` gives its morph targets.
  std::vector<std::vector<std::string>> target_names;
  // As in ModelFile.
  Quat to_source_axes;
  // Owns what was decoded from data URIs.
  std::vector<std::unique_ptr<const std::string>> decoded;
};

// The document refers to `bytes` and to the side files.
absl::StatusOr<Document> ReadDocument(std::string_view bytes, Reading& reading);

// `list[index]`, for the path of a field.
inline std::string Element(std::string_view list, size_t index) {
  return fmt::format("{}[{}]", list, index);
}

}  // namespace kinema::formats::gltf

#endif  // KINEMA_SERVER_FORMATS_GLTF_DOCUMENT_H_
