// Scenes that the IK tests share.

#ifndef KINEMA_TESTS_CORE_IK_ARMS_H_
#define KINEMA_TESTS_CORE_IK_ARMS_H_

#include <array>
#include <string>
#include <string_view>

#include "tests/support/matchers.h"
#include "tests/support/scenes.h"

namespace kinema::test {

inline constexpr std::array kMethods = {"damped_least_squares", "two_bone",
                                        "jacobian_transpose", "pseudo_inverse",
                                        "ccd"};

inline constexpr float kUpper = 0.3F, kLower = 0.25F;
inline constexpr const char* kBall = "ball: {}";
inline constexpr const char* kElbow =
    "hinge: {axis: [0, 0, 1], min_degrees: 0, max_degrees: 160}";

// A node `goal`, and a node `arm` that lies straight along +X. Each string is
// fields in YAML's flow style.
struct Arm {
  std::string goal = "position: [0.3, 0.2, 0.1]";
  std::string ik = "weight: 1";
  std::string shoulder = kBall, elbow = kElbow, hand = kBall;
  std::string node = "visible: true";

  std::string Text() const {
    return "nodes:\n- {name: goal, " + goal + "}\n- {name: arm, " + node +
           ", skeleton: {joints: [{name: shoulder, " + shoulder +
           "}, {name: elbow, parent: shoulder, offset: [0.3, 0, 0], " + elbow +
           "}, {name: hand, parent: elbow, offset: [0.25, 0, 0], " + hand +
           "}]}" +
           (ik.empty() ? ""
                       : ", ik: [{effector: hand, target: goal, " + ik + "}]") +
           "}\n";
  }
  TestWorld Load() const { return Must(TestWorld::FromText(Text())); }
};

inline Vec3 At(TestWorld& world, std::string_view address) {
  return world.Pose(address).origin;
}

inline Quat Facing(TestWorld& world, std::string_view address) {
  return Decompose(world.Pose(address)).rotation;
}

inline Quat ElbowTurn(TestWorld& world) {
  return Conjugate(Facing(world, "arm/shoulder")) * Facing(world, "arm/elbow");
}

}  // namespace kinema::test

#endif  // KINEMA_TESTS_CORE_IK_ARMS_H_
