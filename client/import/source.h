// A file as Assimp reads it, and the conventions that it was written in.

#ifndef KINEMA_CLIENT_IMPORT_SOURCE_H_
#define KINEMA_CLIENT_IMPORT_SOURCE_H_

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "assimp/Importer.hpp"
#include "assimp/scene.h"
#include "client/import/collada_text.h"

namespace kinema::importing {

enum class Format : uint8_t { kFbx, kCollada, kPly, kStl };

struct Source {
  std::filesystem::path path;
  Format format = Format::kFbx;
  // Owns the scene, whose polygons are triangles and whose faces are in range.
  std::unique_ptr<Assimp::Importer> importer;
  const aiScene* scene = nullptr;
  // These stand in for the root's transform: they take its children to metres,
  // with +Y up and +Z in front.
  float unit = 1;
  aiMatrix4x4 axes;
  // Whether materials' colours are linear, and not sRGB.
  bool has_linear_colors = false;
  // A PLY file that goes on after what its header lists.
  bool has_unlisted_data = false;
  ColladaNotes collada;

  // What the author called a node.
  std::string NameOf(const aiString& id) const;
};

absl::StatusOr<Source> ReadSource(const std::filesystem::path& path);

absl::StatusOr<std::string> ReadBytes(const std::filesystem::path& path);

}  // namespace kinema::importing

#endif  // KINEMA_CLIENT_IMPORT_SOURCE_H_
