// The `ik` workload's arm and poses, which Kinema and its peer both take.

#ifndef KINEMA_TESTS_BENCHMARKS_IK_ARM_H_
#define KINEMA_TESTS_BENCHMARKS_IK_ARM_H_

#include <array>
#include <vector>

#include "benchmark/benchmark.h"
#include "core/base/transform.h"

namespace kinema::test {

// It moves by `offset`, tilts about X, and then turns about its own Z.
struct ArmJoint {
  Vec3 offset;
  double tilt_degrees = 0;
  double min = 0, max = 0;

  // Each solve starts here.
  double middle() const { return (min + max) / 2; }
};

// The dimensions of a Franka Emika Panda, with the limits of Bullet's model.
inline constexpr std::array<ArmJoint, 7> kArm = {{
    {{0, 0, 0.333F}, 0, -2.9671, 2.9671},
    {{0, 0, 0}, -90, -1.8326, 1.8326},
    {{0, -0.316F, 0}, 90, -2.9671, 2.9671},
    {{0.0825F, 0, 0}, 90, -3.1416, 0},
    {{-0.0825F, 0.384F, 0}, -90, -2.9671, 2.9671},
    {{0, 0, 0}, 90, -0.0873, 3.8223},
    {{0.088F, 0, 0}, 90, -2.9671, 2.9671},
}};
inline constexpr Vec3 kFlange = {0, 0, 0.107F};

inline constexpr int kArmSolves = 10000;
inline constexpr double kArmMeters = 1e-4, kArmRadians = 1e-3;

using ArmAngles = std::array<double, kArm.size()>;

// Flange poses at angles drawn evenly within the limits: first one for each
// untimed step, and then kArmSolves.
std::vector<Transform> ArmTargets();

// Judges the answers to the timed targets by its own kinematics, and sets the
// counters `solved_percent` and `error_mm`. An angle may be out by whole turns.
void JudgeArm(const std::vector<Transform>& targets,
              const std::vector<ArmAngles>& answers, benchmark::State& state);

}  // namespace kinema::test

#endif  // KINEMA_TESTS_BENCHMARKS_IK_ARM_H_
