#ifndef KINEMA_SERVER_SCENE_CAMERA_COMPILER_H_
#define KINEMA_SERVER_SCENE_CAMERA_COMPILER_H_

#include "absl/status/status.h"
#include "core/world/node.h"
#include "kinema/v1/scene.pb.h"
#include "server/scene/compile_context.h"

namespace kinema::scene {

// Compiles `camera` and `light`, if the node has them, after what moves it.
absl::Status CompileCameraAndLight(const v1::Node& source,
                                   CompileContext& context, Node& node);

// Compiles `cuts` into the scene's own node.
absl::Status CompileCuts(const v1::Scene& scene, CompileContext& context,
                         Node& root);

}  // namespace kinema::scene

#endif  // KINEMA_SERVER_SCENE_CAMERA_COMPILER_H_
