// Eases and paces, checked. An error's field lies within the message, so the
// caller adds `ease` or `pace` with InField.

#ifndef KINEMA_SERVER_SCENE_PACE_COMPILER_H_
#define KINEMA_SERVER_SCENE_PACE_COMPILER_H_

#include "absl/status/statusor.h"
#include "core/motion/ease.h"
#include "core/motion/pace.h"
#include "kinema/v1/motion.pb.h"
#include "server/scene/compile_context.h"

namespace kinema::scene {

// An empty message is the sine ease at both ends.
absl::StatusOr<Ease> ReadEase(const v1::Ease& ease);

// An empty message is constant speed.
absl::StatusOr<Pace> ReadPace(const v1::Pace& pace, CompileContext& context);

}  // namespace kinema::scene

#endif  // KINEMA_SERVER_SCENE_PACE_COMPILER_H_
