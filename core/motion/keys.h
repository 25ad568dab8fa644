// Values that pass through keys over time.

#ifndef KINEMA_CORE_MOTION_KEYS_H_
#define KINEMA_CORE_MOTION_KEYS_H_

#include <array>
#include <cstdint>
#include <vector>

#include "core/motion/interpolation.h"
#include "core/motion/numbers.h"
#include "core/motion/repeat.h"

namespace kinema {

struct Key {
  double time = 0;
  Numbers value = {};
  // Per second. Only cubic interpolation reads them.
  Numbers in_tangent = {}, out_tangent = {};
};

class Keys {
 public:
  // `keys` are at least one, in increasing order of time. If they are
  // rotations, their values are unit quaternions and the curve takes the short
  // way round.
  Keys(std::vector<Key> keys, Interpolation interpolation, Repeat repeat,
       bool rotations);

  Numbers At(double time) const;

 private:
  void AlignRotations();
  void FindCatmullRomTangents();

  std::vector<Key> keys_;
  Interpolation interpolation_;
  Repeat repeat_;
  bool rotations_;
};

}  // namespace kinema

#endif  // KINEMA_CORE_MOTION_KEYS_H_
