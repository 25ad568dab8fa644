// From what clients send to what the core runs. Every error here is ready for
// the client: it has a canonical code, a message that names the file, line and
// field, and an ErrorDetail (proto/wire/error_detail.h).

#ifndef KINEMA_SERVER_SCENE_LOADER_H_
#define KINEMA_SERVER_SCENE_LOADER_H_

#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "core/engine/world.h"
#include "kinema/v1/source.pb.h"
#include "server/scene/asset_library.h"
#include "server/scene/blueprint.h"
#include "server/scene/limits.h"

namespace kinema::scene {

struct LoadedScene {
  std::shared_ptr<const Blueprint> blueprint;
  // At step 0.
  World world;
  std::vector<v1::Diagnostic> warnings;
};

absl::StatusOr<LoadedScene> LoadScene(const v1::SceneSource& source,
                                      AssetLibrary& library,
                                      const Limits& limits = {});

}  // namespace kinema::scene

#endif  // KINEMA_SERVER_SCENE_LOADER_H_
