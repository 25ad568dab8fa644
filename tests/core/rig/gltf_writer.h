#ifndef KINEMA_TESTS_CORE_RIG_GLTF_WRITER_H_
#define KINEMA_TESTS_CORE_RIG_GLTF_WRITER_H_

#include <string>
#include <vector>

#include "core/rig/clip_keys.h"
#include "core/rig/rig.h"

namespace kinema::test {

// A `.glb` file's bytes, so that a rig made in code can go through the scene
// loader. Each joint carries at most one part, and skins have four influences.
// Only the first part may have morph targets, and a morph channel holds the
// weights of them all, as in glTF.
std::string WriteGlb(const Rig& rig, const std::vector<ClipKeys>& clips = {});

}  // namespace kinema::test

#endif  // KINEMA_TESTS_CORE_RIG_GLTF_WRITER_H_
