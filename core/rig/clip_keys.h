// An animation clip as its file describes it, before it is laid out for
// sampling. Whoever makes one sees to it that its numbers are finite, its
// times never decrease and its targets are in range.

#ifndef KINEMA_CORE_RIG_CLIP_KEYS_H_
#define KINEMA_CORE_RIG_CLIP_KEYS_H_

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace kinema {

// The keys of one property of one joint, or of one morph weight.
struct Channel {
  enum class Path : uint8_t { kPosition, kRotation, kScale, kMorph };
  enum class Interpolation : uint8_t { kStep, kLinear, kCubic };

  Path path = Path::kPosition;
  // An index into the rig's joints, or into its morph weights.
  int target = 0;
  Interpolation interpolation = Interpolation::kLinear;
  // At least one. Channels may share them. The end values hold beyond the ends.
  std::shared_ptr<const std::vector<float>> times;
  // width() numbers a key. A cubic key has three times that: the in-tangent,
  // the value and the out-tangent, with tangents per second as in glTF.
  std::vector<float> values;

  int width() const {
    if (path == Path::kMorph) return 1;
    return path == Path::kRotation ? 4 : 3;
  }
};

struct ClipKeys {
  // May be empty.
  std::string name;
  // The clip runs from 0 to here, the time of its last key.
  float duration = 0;
  // At most one for each path and target.
  std::vector<Channel> channels;
};

}  // namespace kinema

#endif  // KINEMA_CORE_RIG_CLIP_KEYS_H_
