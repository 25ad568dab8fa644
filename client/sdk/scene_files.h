// The files behind one request. A server may ask for any name, so this gives
// out only model, material, buffer and image files whose names stand in what
// has been given out before.

#ifndef KINEMA_CLIENT_SDK_SCENE_FILES_H_
#define KINEMA_CLIENT_SDK_SCENE_FILES_H_

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "kinema/v1/source.pb.h"

namespace kinema::sdk {

class SentText;

// Hears of a path before it is read, even if there is no such file.
using FileNotice = std::function<void(const std::filesystem::path&)>;

struct FileHooks {
  // Gives an FBX, COLLADA or PLY file as binary glTF. Without it such a file
  // goes as it is, and the server refuses it.
  std::function<absl::StatusOr<std::string>(const std::filesystem::path&)>
      convert;
  FileNotice on_read;
};

class SceneFiles {
 public:
  SceneFiles() = default;
  explicit SceneFiles(FileHooks hooks) : hooks_(std::move(hooks)) {}

  // Reads a scene, or takes a model, clip or mesh file in place of one. A path
  // of `-` is standard input.
  absl::StatusOr<v1::SceneSource> OpenScene(
      const std::filesystem::path& path,
      const std::vector<v1::Override>& overrides = {});

  // Reads a file of nodes for an edit to add.
  absl::StatusOr<v1::SceneText> OpenNodes(const std::filesystem::path& path);

  // Allows the files that `text` names, which lie relative to `folder`. For a
  // scene or an edit that is not from a file; a message's DebugString will do.
  void Allow(std::string text, const std::filesystem::path& folder);

  // The bytes, nothing if there is no such file, or PERMISSION_DENIED.
  absl::StatusOr<std::optional<std::string>> Read(
      const v1::MissingAsset& asset);

 private:
  struct Referrer {
    // The scene's folder, which asset names start from.
    std::filesystem::path folder;
    std::shared_ptr<SentText> text;
  };

  absl::StatusOr<std::filesystem::path> FolderOf(const v1::MissingAsset& asset);

  FileHooks hooks_;
  // By asset name, which is empty for the scene or the edit itself.
  std::multimap<std::string, Referrer> referrers_;
  // Set when the scene, or the model in its place, itself goes as an asset.
  std::string opened_name_;
  std::filesystem::path opened_folder_;
};

// Whether the suffix is that of a scene, or of a file that can stand for one.
bool HasSceneSuffix(const std::string& name);

// Whether a request can carry `text` in a string field, which takes only UTF-8.
bool IsSendable(const std::string& text);

}  // namespace kinema::sdk

#endif  // KINEMA_CLIENT_SDK_SCENE_FILES_H_
