#ifndef KINEMA_SERVER_SCENE_PLAY_COMPILER_H_
#define KINEMA_SERVER_SCENE_PLAY_COMPILER_H_

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "core/animation/mixer.h"
#include "core/rig/gaits.h"
#include "core/world/node.h"
#include "kinema/v1/rig.pb.h"
#include "server/scene/clip_choice.h"
#include "server/scene/compile_context.h"
#include "server/scene/rig_source.h"

namespace kinema::scene {

// A node's `play` and its layers. Errors have their paths from the node.
absl::StatusOr<Mixer> CompilePlay(const v1::Play& play, const RigSource& rig,
                                  CompileContext& context, Node& node);

// Gaits alone, on the spot. `field` holds their list.
absl::StatusOr<Gaits> CompileGaits(const v1::GaitBlend& blend,
                                   const std::string& field,
                                   const RigSource& rig,
                                   CompileContext& context, Node& node);

// Visits every clip that `play` names, in its layers, gaits and states too.
void ForEachClip(const v1::Play& play,
                 absl::FunctionRef<void(const ClipChoice&)> visit);

// Lists the files of `play` that the client has yet to upload, so that one
// round of uploads brings them all.
void AskForClipFiles(const v1::Play& play, SceneAssets& assets);

}  // namespace kinema::scene

#endif  // KINEMA_SERVER_SCENE_PLAY_COMPILER_H_
