// The `ik` workload's peer: Orocos KDL's Levenberg-Marquardt solver.

#include <cstddef>
#include <kdl/chain.hpp>
#include <kdl/chainiksolverpos_lma.hpp>
#include <vector>

#include "tests/benchmarks/ik_arm.h"
#include "tests/benchmarks/workload.h"

namespace kinema::test {
namespace {

KDL::Vector ToKdl(Vec3 v) { return {v.x, v.y, v.z}; }

KDL::Frame Mount(const ArmJoint& joint) {
  return {KDL::Rotation::RotX(joint.tilt_degrees * KDL::deg2rad),
          ToKdl(joint.offset)};
}

KDL::Chain MakeChain() {
  KDL::Chain chain;
  chain.addSegment(KDL::Segment(KDL::Joint(KDL::Joint::Fixed), Mount(kArm[0])));
  for (size_t i = 1; i <= kArm.size(); ++i) {
    chain.addSegment(KDL::Segment(
        KDL::Joint(KDL::Joint::RotZ),
        i < kArm.size() ? Mount(kArm[i]) : KDL::Frame(ToKdl(kFlange))));
  }
  return chain;
}

void IkKdl(benchmark::State& state) {
  const std::vector<Transform> targets = ArmTargets();
  std::vector<ArmAngles> answers(targets.size());
  Meter meter(state);
  std::vector<KDL::Frame> frames;
  frames.reserve(targets.size());
  for (const auto& [p, q, scale] : targets) {
    frames.emplace_back(KDL::Rotation::Quaternion(q.x, q.y, q.z, q.w),
                        ToKdl(p));
  }
  // With these weights, it stops as soon as it is within both tolerances.
  constexpr double kLever = kArmMeters / kArmRadians;
  Eigen::Matrix<double, 6, 1> weights;
  weights << 1, 1, 1, kLever, kLever, kLever;
  const KDL::Chain chain = MakeChain();
  KDL::ChainIkSolverPos_LMA solver(chain, weights, kArmMeters);
  KDL::JntArray start(kArm.size()), answer(kArm.size());
  for (size_t i = 0; i < kArm.size(); ++i) start(i) = kArm[i].middle();

  size_t next = 0;
  meter.Time([&] {
    solver.CartToJnt(start, frames[next], answer);
    for (size_t i = 0; i < kArm.size(); ++i) answers[next][i] = answer(i);
    ++next;
  });
  JudgeArm(targets, answers, state);
}

KINEMA_WORKLOAD(IkKdl, "ik_kdl", kArmSolves);

}  // namespace
}  // namespace kinema::test
