#ifndef KINEMA_CORE_ENGINE_SOUNDNESS_H_
#define KINEMA_CORE_ENGINE_SOUNDNESS_H_

#include "absl/status/status.h"
#include "core/world/model.h"
#include "core/world/state.h"

namespace kinema {

// DATA_LOSS unless a restored State, which may come from anybody's file, is fit
// to step and to look at.
absl::Status CheckSoundness(const Model& model, const State& state);

}  // namespace kinema

#endif  // KINEMA_CORE_ENGINE_SOUNDNESS_H_
