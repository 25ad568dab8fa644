// Finds the clips that a scene names.

#ifndef KINEMA_SERVER_SCENE_CLIP_CHOICE_H_
#define KINEMA_SERVER_SCENE_CLIP_CHOICE_H_

#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "core/rig/clip.h"
#include "core/rig/clip_part.h"
#include "server/scene/compile_context.h"
#include "server/scene/rig_source.h"

namespace kinema::scene {

// The fields by which a Play or a Gait names part of a clip.
struct ClipChoice {
  template <typename Message>
  static ClipChoice Of(const Message& message) {
    return {message.clip(), message.file(), message.start(),
            message.has_end() ? std::optional(message.end()) : std::nullopt,
            message.has_retarget() ? &message.retarget() : nullptr};
  }

  std::string clip, file;
  double start = 0;
  std::optional<double> end;
  const v1::Retarget* retarget = nullptr;
};

// The clip, laid out for `rig` once for all the nodes that play it.
absl::StatusOr<std::shared_ptr<const Clip>> LoadClip(const ClipChoice& choice,
                                                     const RigSource& rig,
                                                     CompileContext& context);

// `field` is the path of the choice's message, for errors and warnings.
absl::StatusOr<ClipPart> ChooseClipPart(const ClipChoice& choice,
                                        const std::string& field,
                                        const RigSource& rig,
                                        CompileContext& context);

}  // namespace kinema::scene

#endif  // KINEMA_SERVER_SCENE_CLIP_CHOICE_H_
