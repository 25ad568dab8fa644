// Rigs and clips as if their files had been written in the world's units and
// axes. Joints then carry no scale for the unit, so what hangs from one keeps
// its size, and a joint that stood upright in the file still does.
//
// `file_space` scales evenly, turns axes onto axes, and does not move.

#ifndef KINEMA_CORE_RIG_FILE_SPACE_H_
#define KINEMA_CORE_RIG_FILE_SPACE_H_

#include "core/base/transform.h"
#include "core/rig/clip_keys.h"
#include "core/rig/rig.h"

namespace kinema {

// Meshes are copied, each once, unless `file_space` changes nothing.
Rig FromFileSpace(Rig rig, const Transform& file_space);

ClipKeys FromFileSpace(ClipKeys keys, const Transform& file_space);

}  // namespace kinema

#endif  // KINEMA_CORE_RIG_FILE_SPACE_H_
