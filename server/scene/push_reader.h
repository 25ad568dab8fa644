#ifndef KINEMA_SERVER_SCENE_PUSH_READER_H_
#define KINEMA_SERVER_SCENE_PUSH_READER_H_

#include "absl/status/statusor.h"
#include "core/world/bodies.h"
#include "core/world/grips.h"
#include "kinema/v1/rigid.pb.h"
#include "kinema/v1/source.pb.h"

namespace kinema::scene {

// An error says its field. Whether the target can be pushed shows only when the
// push is applied.
absl::StatusOr<BodyPush> ReadPush(const v1::Push& source, const Model& model);
absl::StatusOr<Grab> ReadGrab(const v1::Grab& source, const Model& model);

}  // namespace kinema::scene

#endif  // KINEMA_SERVER_SCENE_PUSH_READER_H_
