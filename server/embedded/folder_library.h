#ifndef KINEMA_SERVER_EMBEDDED_FOLDER_LIBRARY_H_
#define KINEMA_SERVER_EMBEDDED_FOLDER_LIBRARY_H_

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <utility>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "server/scene/asset_library.h"

namespace kinema::embedded {

// The files around a scene, in place of a client's uploads.
class FolderLibrary final : public scene::AssetLibrary {
 public:
  explicit FolderLibrary(std::filesystem::path folder)
      : folder_(std::move(folder)) {}

  std::shared_ptr<const std::string> Find(const std::string& sha256) override;

  // Repeats `attempt`, reading the files that it asks for, until it lacks none.
  absl::Status Supply(
      absl::FunctionRef<absl::Status(const scene::AssetHashes&)> attempt);

 private:
  // The file's hash, or an empty one if there is no such file.
  absl::StatusOr<std::string> Read(const std::string& name);

  std::filesystem::path folder_;
  std::map<std::string, std::shared_ptr<const std::string>> by_hash_;
};

}  // namespace kinema::embedded

#endif  // KINEMA_SERVER_EMBEDDED_FOLDER_LIBRARY_H_
