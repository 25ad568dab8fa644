#ifndef KINEMA_SERVER_SCENE_MESSAGE_CHECK_H_
#define KINEMA_SERVER_SCENE_MESSAGE_CHECK_H_

#include "absl/status/status.h"
#include "google/protobuf/message.h"

namespace kinema::scene {

// Refuses fields and enum values that this version does not know, at any depth.
// Protobuf lets both through, and a scene would then run without a part that
// its author asked for.
absl::Status CheckAllKnown(const google::protobuf::Message& message);

}  // namespace kinema::scene

#endif  // KINEMA_SERVER_SCENE_MESSAGE_CHECK_H_
