#ifndef KINEMA_SERVER_SCENE_TRACK_COMPILER_H_
#define KINEMA_SERVER_SCENE_TRACK_COMPILER_H_

#include "absl/status/status.h"
#include "core/world/node.h"
#include "kinema/v1/scene.pb.h"
#include "server/scene/compile_context.h"

namespace kinema::scene {

// Compiles the `tracks` of a node or a scene, once it has all its properties.
absl::Status CompileTracks(
    const google::protobuf::RepeatedPtrField<v1::Track>& tracks,
    CompileContext& context, Node& node);

}  // namespace kinema::scene

#endif  // KINEMA_SERVER_SCENE_TRACK_COMPILER_H_
