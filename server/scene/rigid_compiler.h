#ifndef KINEMA_SERVER_SCENE_RIGID_COMPILER_H_
#define KINEMA_SERVER_SCENE_RIGID_COMPILER_H_

#include "absl/status/status.h"
#include "core/world/node.h"
#include "kinema/v1/scene.pb.h"
#include "server/scene/compile_context.h"

namespace kinema::scene {

// A node's `rigid`.
absl::Status CompileRigid(const v1::Node& source, CompileContext& context,
                          Node& node);

// The scene's `rigid_solver`.
absl::Status CompileRigidSolver(const v1::Scene& scene, const Limits& limits,
                                Node& root);

}  // namespace kinema::scene

#endif  // KINEMA_SERVER_SCENE_RIGID_COMPILER_H_
