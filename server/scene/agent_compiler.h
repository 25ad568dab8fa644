#ifndef KINEMA_SERVER_SCENE_AGENT_COMPILER_H_
#define KINEMA_SERVER_SCENE_AGENT_COMPILER_H_

#include "core/world/node.h"
#include "kinema/v1/scene.pb.h"
#include "server/scene/compile_context.h"

namespace kinema::scene {

absl::Status CompileCrowd(const v1::Node& source, CompileContext& context,
                          Node& node);
absl::Status CompileFlock(const v1::Node& source, CompileContext& context,
                          Node& node);

}  // namespace kinema::scene

#endif  // KINEMA_SERVER_SCENE_AGENT_COMPILER_H_
