#ifndef KINEMA_SERVER_SCENE_ROTATION_WARNINGS_H_
#define KINEMA_SERVER_SCENE_ROTATION_WARNINGS_H_

#include <string>

#include "kinema/v1/motion.pb.h"
#include "server/scene/compile_context.h"
#include "server/scene/key_compiler.h"

namespace kinema::scene {

// Warns of keys that will turn otherwise than they seem to say. `source` was
// read from `track`, which is the node's `field`.
void WarnOfOddTurns(const v1::Track& track, const KeySource& source,
                    const std::string& field, CompileContext& context);

}  // namespace kinema::scene

#endif  // KINEMA_SERVER_SCENE_ROTATION_WARNINGS_H_
