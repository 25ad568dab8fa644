// Edits of a running world. Errors are ready for the client, as in loader.h.

#ifndef KINEMA_SERVER_SCENE_EDITOR_H_
#define KINEMA_SERVER_SCENE_EDITOR_H_

#include <memory>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "core/engine/world.h"
#include "kinema/v1/source.pb.h"
#include "server/scene/asset_library.h"
#include "server/scene/loader.h"

namespace kinema::scene {

struct AppliedEdits {
  // The one that was given, unless nodes were added or removed.
  std::shared_ptr<const Blueprint> blueprint;
  // What was done to the world, for replaying.
  WorldEdit edit;
  std::vector<v1::Diagnostic> warnings;
};

// Applies all the edits to `world`, or on failure none.
absl::StatusOr<AppliedEdits> ApplyEdits(
    std::span<const v1::Edit* const> edits, const AssetHashes& assets,
    AssetLibrary& library, std::shared_ptr<const Blueprint> blueprint,
    World& world, const Limits& limits = {});

}  // namespace kinema::scene

#endif  // KINEMA_SERVER_SCENE_EDITOR_H_
