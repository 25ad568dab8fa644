#ifndef KINEMA_SERVER_SCENE_ASSET_LIBRARY_H_
#define KINEMA_SERVER_SCENE_ASSET_LIBRARY_H_

#include <map>
#include <memory>
#include <string>

namespace kinema::scene {

// The SHA-256 of each file by its name; empty for one that the client lacks.
using AssetHashes = std::map<std::string, std::string>;

// The uploaded files, which are all the files that a scene can reach.
class AssetLibrary {
 public:
  virtual ~AssetLibrary() = default;

  // Null if no whole file has this hash. Safe to call from any thread.
  virtual std::shared_ptr<const std::string> Find(
      const std::string& sha256) = 0;
};

}  // namespace kinema::scene

#endif  // KINEMA_SERVER_SCENE_ASSET_LIBRARY_H_
