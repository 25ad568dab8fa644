// A 7-joint arm that reaches for a new pose at each step.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <string>
#include <vector>

#include "core/base/status.h"
#include "tests/benchmarks/ik_arm.h"
#include "tests/benchmarks/workload.h"
#include "tests/support/matchers.h"

namespace kinema::test {
namespace {

Quat RestOf(const ArmJoint& joint) {
  return AxisAngle({1, 0, 0}, Radians(joint.tilt_degrees)) *
         AxisAngle({0, 0, 1}, static_cast<float>(joint.middle()));
}

// The target jumps by step keys, so that every solve starts from the rest pose.
std::string ArmScene(const std::vector<Transform>& targets, int arms) {
  std::string positions = "{time: 0, value: [0, 0, 1]}";
  std::string rotations = "{time: 0, value: [0, 0, 0, 1]}";
  for (size_t i = 0; i < targets.size(); ++i) {
    const double time = (static_cast<double>(i) + 0.5) / 60;
    const auto [p, q, scale] = targets[i];
    positions += fmt::format(",\n      {{time: {}, value: [{}, {}, {}]}}", time,
                             p.x, p.y, p.z);
    rotations += fmt::format(",\n      {{time: {}, value: [{}, {}, {}, {}]}}",
                             time, q.x, q.y, q.z, q.w);
  }
  std::string joints;
  for (size_t i = 0; i < kArm.size(); ++i) {
    const ArmJoint& joint = kArm[i];
    joints += fmt::format(
        "    - {{name: j{0}, parent: '{1}', offset: [{2}, {3}, {4}], rotation: "
        "{{euler_degrees: [{5}, 0, {6}]}}, hinge: {{axis: [0, 0, 1], "
        "min_degrees: -{7}, max_degrees: {7}}}}}\n",
        i, i == 0 ? "" : fmt::format("j{}", i - 1), joint.offset.x,
        joint.offset.y, joint.offset.z, joint.tilt_degrees,
        Degrees(joint.middle()), Degrees(joint.max - joint.middle()));
  }
  std::string scene = fmt::format(R"(
nodes:
- name: target
  tracks:
  - {{property: position, interpolation: step, keys: [{}]}}
  - {{property: rotation, interpolation: step, keys: [{}]}}
)",
                                  positions, rotations);
  for (int arm = 0; arm < arms; ++arm) {
    scene += fmt::format(R"(- name: arm{}
  ik: [{{effector: j6, effector_point: [0, 0, {}], target: target, rotation_weight: 1}}]
  skeleton:
    joints:
{})",
                         arm, kFlange.z, joints);
  }
  return scene;
}

using ArmFrames = std::array<Affine, kArm.size()>;

ArmAngles AnglesOf(const ArmFrames& frames) {
  ArmAngles angles;
  Quat parent;
  for (size_t i = 0; i < kArm.size(); ++i) {
    const Quat own = Decompose(frames[i]).rotation;
    const Quat turn = Conjugate(parent * RestOf(kArm[i])) * own;
    angles[i] = kArm[i].middle() + 2 * std::atan2(turn.z, turn.w);
    parent = own;
  }
  return angles;
}

void Reach(benchmark::State& state, int arms) {
  const std::vector<Transform> targets = ArmTargets();
  std::vector<ArmFrames> poses(targets.size());
  Meter meter(state);
  World world = LoadWorld(ArmScene(targets, arms));
  const int arm = Must(world.model().FindNode("arm0"));
  size_t next = 0;
  meter.Time([&] {
    Must(world.Step());
    std::ranges::copy(world.state().nodes[arm].joints, poses[next++].begin());
  });

  std::vector<ArmAngles> answers(poses.size());
  std::ranges::transform(poses, answers.begin(), AnglesOf);
  JudgeArm(targets, answers, state);
}

void Ik(benchmark::State& state) { Reach(state, 1); }
void IkLarge(benchmark::State& state) { Reach(state, 10); }

KINEMA_WORKLOAD(Ik, "ik", kArmSolves);
KINEMA_WORKLOAD(IkLarge, "ik_large", kArmSolves);

}  // namespace
}  // namespace kinema::test
