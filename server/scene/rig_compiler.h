#ifndef KINEMA_SERVER_SCENE_RIG_COMPILER_H_
#define KINEMA_SERVER_SCENE_RIG_COMPILER_H_

#include "absl/status/status.h"
#include "core/world/node.h"
#include "kinema/v1/scene.pb.h"
#include "server/scene/compile_context.h"

namespace kinema::scene {

// Compiles `model`, `skeleton` and `play`, if the node has any of them. Its
// placement, material, copies and collider are compiled before this, and its
// tracks after.
absl::Status CompileRig(const v1::Node& source, CompileContext& context,
                        Node& node);

}  // namespace kinema::scene

#endif  // KINEMA_SERVER_SCENE_RIG_COMPILER_H_
