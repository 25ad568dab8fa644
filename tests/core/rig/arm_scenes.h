#ifndef KINEMA_TESTS_CORE_RIG_ARM_SCENES_H_
#define KINEMA_TESTS_CORE_RIG_ARM_SCENES_H_

#include <string>

#include "absl/status/statusor.h"
#include "tests/core/rig/figures.h"
#include "tests/support/scenes.h"

namespace kinema::test {

// A world of 10 steps a second with the files of ArmFiles. The first of `nodes`
// is on line 3.
inline absl::StatusOr<TestWorld> LoadNodes(const std::string& nodes) {
  return TestWorld::FromText("rate: 10\nnodes:\n" + nodes, ArmFiles());
}

// One node, `arm`, with the model and these further fields.
inline absl::StatusOr<TestWorld> LoadArm(const std::string& fields) {
  return LoadNodes("- {name: arm, model: {file: arm.glb}, " + fields + "}\n");
}

}  // namespace kinema::test

#endif  // KINEMA_TESTS_CORE_RIG_ARM_SCENES_H_
