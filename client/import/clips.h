// Takes as glTF animations.

#ifndef KINEMA_CLIENT_IMPORT_CLIPS_H_
#define KINEMA_CLIENT_IMPORT_CLIPS_H_

#include <span>

#include "client/import/glb.h"
#include "client/import/meshes.h"
#include "client/import/takes.h"
#include "client/import/tree.h"

namespace kinema::importing {

// Takes without keys are left out, and those that hold still come last, so that
// the first clip is one that plays.
void WriteClips(std::span<const Take> takes, const Tree& tree,
                const Morphs& morphs, Glb& glb);

}  // namespace kinema::importing

#endif  // KINEMA_CLIENT_IMPORT_CLIPS_H_
