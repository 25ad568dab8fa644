#ifndef KINEMA_SERVER_SCENE_TRANSITION_COMPILER_H_
#define KINEMA_SERVER_SCENE_TRANSITION_COMPILER_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/animation/state_machine.h"
#include "core/world/node.h"
#include "kinema/v1/rig.pb.h"
#include "server/scene/compile_context.h"

namespace kinema::scene {

// Checks the names of a machine's states, and compiles the ways between them.
// `field` is the machine's path from the node, as errors have theirs.
absl::StatusOr<std::vector<Transition>> CompileTransitions(
    const v1::StateMachine& machine, const std::string& field,
    CompileContext& context, Node& node);

}  // namespace kinema::scene

#endif  // KINEMA_SERVER_SCENE_TRANSITION_COMPILER_H_
