// From what clients send to what the core runs. Every error here is ready for
// the client: it has a canonical code, a message that names the file, line and
// field, and an ErrorDetail (proto/wire/error_detail.h).

#ifndef KINEMA_SERVER_SCENE_LOADER_H_
#define KINEMA_SERVER_SCENE_LOADER_H_

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/engine/world.h"
#include "kinema/v1/scene.pb.h"
#include "kinema/v1/source.pb.h"
#include "server/scene/asset_library.h"

namespace kinema::scene {

// What a Model was compiled from. Structural edits make a new one.
struct Blueprint {
  v1::Scene scene;
  AssetHashes assets;
  NodeId next_id = 1;
  // The memory that each node claimed.
  std::map<NodeId, uint64_t> reserved;
};

struct LoadedScene {
  std::shared_ptr<const Blueprint> blueprint;
  // At step 0.
  World world;
  std::vector<v1::Diagnostic> warnings;
};

absl::StatusOr<LoadedScene> LoadScene(const v1::SceneSource& source,
                                      AssetLibrary& library);

}  // namespace kinema::scene

#endif  // KINEMA_SERVER_SCENE_LOADER_H_
