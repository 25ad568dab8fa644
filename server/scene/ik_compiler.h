#ifndef KINEMA_SERVER_SCENE_IK_COMPILER_H_
#define KINEMA_SERVER_SCENE_IK_COMPILER_H_

#include "absl/status/status.h"
#include "core/world/node.h"
#include "kinema/v1/scene.pb.h"
#include "server/scene/compile_context.h"

namespace kinema::scene {

// Adds the rule for joint limits, and then compiles `ik`. It comes after
// whatever else moves joints.
absl::Status CompileIk(const v1::Node& source, CompileContext& context,
                       Node& node);

}  // namespace kinema::scene

#endif  // KINEMA_SERVER_SCENE_IK_COMPILER_H_
