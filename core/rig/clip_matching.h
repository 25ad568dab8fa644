// Moves a clip from one rig to another with the same names.

#ifndef KINEMA_CORE_RIG_CLIP_MATCHING_H_
#define KINEMA_CORE_RIG_CLIP_MATCHING_H_

#include <string>
#include <vector>

#include "core/rig/clip_keys.h"
#include "core/rig/rig.h"

namespace kinema {

struct MatchedClip {
  ClipKeys keys;
  // The joints and morph targets that the clip moves and the new rig lacks,
  // each once.
  std::vector<std::string> unmatched;
};

// Keys are kept as they are, so the rigs should share their rest pose too.
// Morph targets that share a name are paired in order.
MatchedClip MatchClip(const ClipKeys& keys, const Rig& from, const Rig& to);

}  // namespace kinema

#endif  // KINEMA_CORE_RIG_CLIP_MATCHING_H_
