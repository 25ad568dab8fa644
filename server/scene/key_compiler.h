// A track's keys, and the fields that say how to pass through them.

#ifndef KINEMA_SERVER_SCENE_KEY_COMPILER_H_
#define KINEMA_SERVER_SCENE_KEY_COMPILER_H_

#include <vector>

#include "absl/status/statusor.h"
#include "core/motion/keys.h"
#include "core/world/properties.h"
#include "kinema/v1/motion.pb.h"
#include "server/scene/compile_context.h"

namespace kinema::scene {

// What Keys are made from.
struct KeySource {
  std::vector<Key> keys;
  KeyOptions options;
};

// `track` has keys, and drives `part`. Claims the memory of the Keys.
absl::StatusOr<KeySource> ReadKeys(const v1::Track& track,
                                   const PropertyTable& table,
                                   PropertyPart part, CompileContext& context);

// Whether `count` numbers make a value of the part.
absl::Status CheckCount(const PropertyTable& table, PropertyPart part,
                        int count);

}  // namespace kinema::scene

#endif  // KINEMA_SERVER_SCENE_KEY_COMPILER_H_
