// A node's `speech`. Errors have their paths from that field.

#ifndef KINEMA_SERVER_SCENE_SPEECH_READER_H_
#define KINEMA_SERVER_SCENE_SPEECH_READER_H_

#include "core/figure/face/utterance.h"
#include "kinema/v1/face.pb.h"
#include "server/scene/compile_context.h"

namespace kinema::scene {

absl::StatusOr<figure::Utterance> ReadUtterance(const v1::Speech& speech,
                                                CompileContext& context);

}  // namespace kinema::scene

#endif  // KINEMA_SERVER_SCENE_SPEECH_READER_H_
