#include "tests/benchmarks/ik_arm.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numbers>

#include "core/base/random.h"
#include "tests/benchmarks/workload.h"

namespace kinema::test {
namespace {

using Column = std::array<double, 3>;

// Three axes and an origin.
std::array<Column, 4> PlaceFlange(const ArmAngles& angles) {
  std::array<Column, 4> frame = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}}};
  const auto move = [&](Vec3 by) {
    for (int axis = 0; axis < 3; ++axis) {
      for (int k = 0; k < 3; ++k) frame[3][k] += frame[axis][k] * by[axis];
    }
  };
  const auto turn = [](Column& from, Column& to, double angle) {
    for (int k = 0; k < 3; ++k) {
      const double a = from[k], b = to[k];
      from[k] = a * std::cos(angle) + b * std::sin(angle);
      to[k] = b * std::cos(angle) - a * std::sin(angle);
    }
  };
  for (size_t i = 0; i < kArm.size(); ++i) {
    move(kArm[i].offset);
    turn(frame[1], frame[2], kArm[i].tilt_degrees * std::numbers::pi / 180);
    turn(frame[0], frame[1], angles[i]);
  }
  move(kFlange);
  return frame;
}

Vec3 Rounded(const Column& c) {
  return {static_cast<float>(c[0]), static_cast<float>(c[1]),
          static_cast<float>(c[2])};
}

Transform FlangeAt(const ArmAngles& angles) {
  const auto [x, y, z, origin] = PlaceFlange(angles);
  return {Rounded(origin),
          RotationFromAxes(Rounded(x), Rounded(y), Rounded(z))};
}

bool KeepsLimits(const ArmAngles& angles) {
  constexpr double kRounding = 1e-5;
  for (size_t i = 0; i < kArm.size(); ++i) {
    const double off =
        std::remainder(angles[i] - kArm[i].middle(), 2 * std::numbers::pi);
    if (!(std::abs(off) <= kArm[i].max - kArm[i].middle() + kRounding))
      return false;
  }
  return true;
}

}  // namespace

std::vector<Transform> ArmTargets() {
  std::vector<Transform> targets;
  for (int pose = 0; pose < kWarmUpSteps + kArmSolves; ++pose) {
    Random random(1, 0, 0, pose);
    ArmAngles angles;
    for (size_t i = 0; i < kArm.size(); ++i) {
      angles[i] = std::lerp(kArm[i].min, kArm[i].max, double{random.Uniform()});
    }
    targets.push_back(FlangeAt(angles));
  }
  return targets;
}

void JudgeArm(const std::vector<Transform>& targets,
              const std::vector<ArmAngles>& answers, benchmark::State& state) {
  int solved = 0;
  double worst = 0;
  for (size_t i = kWarmUpSteps; i < targets.size(); ++i) {
    const Transform flange = FlangeAt(answers.at(i));
    const double error = Distance(flange.position, targets[i].position);
    if (KeepsLimits(answers[i]) && error <= kArmMeters &&
        AngleBetween(flange.rotation, targets[i].rotation) <= kArmRadians) {
      ++solved;
      worst = std::max(worst, error);
    }
  }
  state.counters["solved_percent"] = 100.0 * solved / kArmSolves;
  state.counters["error_mm"] = 1000 * worst;
}

}  // namespace kinema::test
