#ifndef KINEMA_SERVER_SCENE_MIND_COMPILER_H_
#define KINEMA_SERVER_SCENE_MIND_COMPILER_H_

#include "core/agents/mind/mind.h"
#include "kinema/v1/mind.pb.h"
#include "server/scene/part_reader.h"

namespace kinema::scene {

// The `mind` of the message that `read` is at. The node has its count of
// agents.
absl::StatusOr<agents::Mind> CompileMind(const v1::Mind& given,
                                         PartReader& read, Node& node);

}  // namespace kinema::scene

#endif  // KINEMA_SERVER_SCENE_MIND_COMPILER_H_
