// Small rigs whose poses can be worked out by hand.

#ifndef KINEMA_TESTS_CORE_RIG_FIGURES_H_
#define KINEMA_TESTS_CORE_RIG_FIGURES_H_

#include <map>
#include <string>

#include "core/rig/rig.h"

namespace kinema::test {

inline constexpr float kArmRadius = 0.1F;

// Joints `shoulder`, `elbow` and `wrist`, a metre apart along X, in a tube of
// skin. The morph target `lift` moves every vertex a metre along Y, and `push`,
// which rests at 0.25, a metre along Z.
Rig MakeArm();

// `arm.glb` is that arm, with three clips:
//   slide: for 2 s the shoulder's x is the time.
//   bend: in 1 s the elbow turns 90 degrees about Z, with the shoulder at x
//   = 4. flex: in 1 s `lift` goes from 0 to 1, with `push` at 0.
// `wave.bvh` has the same joints and a `thumb`. In 1 s its shoulder rises by 3,
// and its elbow turns 90 degrees about Z.
std::map<std::string, std::string> ArmFiles();

}  // namespace kinema::test

#endif  // KINEMA_TESTS_CORE_RIG_FIGURES_H_
