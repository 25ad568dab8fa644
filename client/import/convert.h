// Turns the model files that a server does not read into binary glTF.

#ifndef KINEMA_CLIENT_IMPORT_CONVERT_H_
#define KINEMA_CLIENT_IMPORT_CONVERT_H_

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace kinema::importing {

struct Converted {
  // Whole in itself, in metres and with +Y up.
  std::string glb;
  // What was left out. The GLB has these too, in `asset.extras.warnings`.
  std::vector<std::string> warnings;
  // Wherever a texture was looked for.
  std::set<std::filesystem::path> sought;
};

// Reads FBX, COLLADA, PLY or STL, going by the suffix. An error leaves it to
// the caller to name the file.
absl::StatusOr<Converted> Convert(const std::filesystem::path& path);

}  // namespace kinema::importing

#endif  // KINEMA_CLIENT_IMPORT_CONVERT_H_
