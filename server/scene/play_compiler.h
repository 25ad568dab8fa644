#ifndef KINEMA_SERVER_SCENE_PLAY_COMPILER_H_
#define KINEMA_SERVER_SCENE_PLAY_COMPILER_H_

#include <vector>

#include "absl/status/statusor.h"
#include "core/animation/playback.h"
#include "core/world/properties.h"
#include "kinema/v1/rig.pb.h"
#include "server/scene/compile_context.h"
#include "server/scene/rig_source.h"

namespace kinema::scene {

// The clip of a node's `play`, then its layers. Errors have their paths from
// the node.
absl::StatusOr<std::vector<Layer>> CompilePlay(const v1::Play& play,
                                               const RigSource& rig,
                                               CompileContext& context,
                                               PropertyTable& properties);

// Lists the files of `play` that the client has yet to upload, so that one
// round of uploads brings them all.
void AskForClipFiles(const v1::Play& play, SceneAssets& assets);

}  // namespace kinema::scene

#endif  // KINEMA_SERVER_SCENE_PLAY_COMPILER_H_
