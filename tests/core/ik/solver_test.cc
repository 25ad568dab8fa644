#include <array>
#include <cmath>
#include <cstddef>
#include <vector>

#include "core/base/random.h"
#include "core/rig/ik_jacobian.h"
#include "core/rig/ik_solver.h"
#include "tests/support/matchers.h"

namespace kinema::test {
namespace {

// A tree with two effectors, and a joint of every kind.
struct Tree {
  explicit Tree(int seed) : random(seed, 0, 0, 0) {
    constexpr std::array kKinds = {JointKind::kBall,   JointKind::kHinge,
                                   JointKind::kSlider, JointKind::kTwoAxis,
                                   JointKind::kFixed,  JointKind::kBall,
                                   JointKind::kBall,   JointKind::kHinge};
    constexpr std::array kParents = {-1, 0, 1, 2, 3, 4, 1, 6};
    constexpr std::array<uint32_t, 8> kTargets = {3, 3, 1, 1, 1, 1, 2, 2};
    for (size_t i = 0; i < kKinds.size(); ++i) {
      const JointFreedom freedom = {
          .kind = kKinds[i],
          .position = random.Direction() * 0.3F,
          .rotation = AxisAngle(random.Direction(), 1),
          .axes = {random.Direction(), random.Direction()},
          .ranges = {JointRange{-1, 1.2F}, JointRange{-0.8F, 1}},
          .swing = 1.3F};
      links.push_back({kParents[i], kTargets[i], freedom, {freedom.position}});
      values.push_back(Draw(freedom, 0.6F));
    }
    targets = {
        {.effector = 5, .effector_point = {0.1F, 0, 0}, .rotation_weight = 1},
        {.effector = 7, .effector_point = {0, 0.1F, 0}}};
  }

  JointValue Draw(const JointFreedom& freedom, float size) {
    if (freedom.kind == JointKind::kBall) {
      return freedom.Clamp({AxisAngle(random.Direction(), size)});
    }
    JointValue value;
    for (int k = 0; k < freedom.axis_count(); ++k) {
      value.coordinates[k] = size * random.Signed();
    }
    return freedom.Clamp(value);
  }

  // Puts the targets where the effectors are at other values.
  void AimAt(std::vector<JointValue> pose) {
    const IkChain posed(links, targets, pose, arena);
    for (IkTarget& target : targets) {
      target.position = posed.Tip(target);
      target.rotation = posed.Orientation(target.effector);
    }
  }

  Random random;
  Arena arena;
  std::vector<IkLink> links;
  std::vector<IkTarget> targets;
  std::vector<JointValue> values;
};

TEST(IkSolver, JacobianMatchesFiniteDifferences) {
  constexpr float kStep = 5e-3F;
  for (int seed = 0; seed < 6; ++seed) {
    Tree tree(seed);
    if (seed % 3 == 1) tree.links[1].local.scale = Vec3::All(1.7F);
    if (seed % 3 == 2) tree.links[0].local.scale = {-1, 1, 1};
    tree.AimAt(tree.values);
    const std::vector<JointValue> start = tree.values;
    IkChain chain(tree.links, tree.targets, tree.values, tree.arena);
    chain.Linearize();
    const size_t rows = 3 * chain.error().size();
    ASSERT_EQ(rows, 9);
    ASSERT_EQ(chain.axis_count(), 14);
    for (int axis = 0; axis < chain.axis_count(); ++axis) {
      const auto error_after = [&](float amount) {
        std::vector<float> step(chain.axis_count());
        step[axis] = amount;
        chain.SetValues(start);
        chain.Move(step);
        std::vector<float> error(rows);
        for (size_t row = 0; row < rows; ++row)
          error[row] = chain.error()[row / 3][row % 3];
        return error;
      };
      const std::vector<float> ahead = error_after(kStep),
                               behind = error_after(-kStep);
      for (size_t row = 0; row < rows; ++row) {
        EXPECT_NEAR(chain.jacobian()[(axis * rows + row) / 3][row % 3],
                    (behind[row] - ahead[row]) / (2 * kStep), 1e-3)
            << "seed " << seed << ", axis " << axis << ", row " << row;
      }
    }
  }
}

TEST(IkSolver, ANullSpaceStepLeavesTheEffectors) {
  Tree tree(1);
  tree.AimAt(tree.values);
  IkChain chain(tree.links, tree.targets, tree.values, tree.arena);
  chain.Linearize();
  JacobianStep step(chain, tree.arena);
  for (float& amount : step.amounts()) amount = 0.01F * tree.random.Signed();
  const std::vector<float> raw(step.amounts().begin(), step.amounts().end());
  step.ProjectToNullSpace();
  float kept = 0, across = 0;
  for (size_t k = 0; k < raw.size(); ++k) {
    kept += step.amounts()[k] * step.amounts()[k];
    across += step.amounts()[k] * (raw[k] - step.amounts()[k]);
  }
  EXPECT_GT(std::sqrt(kept), 0.005);
  EXPECT_NEAR(across, 0, 1e-7);
  chain.Move(step.amounts());
  EXPECT_LT(chain.distance(), 2e-4);
}

TEST(IkSolver, MeetsSeveralTargetsWithinTheLimits) {
  for (const IkMethod method :
       {IkMethod::kDampedLeastSquares, IkMethod::kPseudoInverse,
        IkMethod::kJacobianTranspose, IkMethod::kCcd}) {
    for (int seed = 0; seed < 4; ++seed) {
      Tree tree(seed);
      std::vector<JointValue> pose;
      pose.reserve(tree.links.size());
      for (const IkLink& link : tree.links)
        pose.push_back(tree.Draw(link.freedom, 0.9F));
      tree.AimAt(pose);
      const std::vector<JointValue> start = tree.values;
      IkChain chain(tree.links, tree.targets, tree.values, tree.arena);
      SolveIk(chain, start,
              {.method = method, .iterations = 4000, .may_restart = true},
              tree.arena);
      EXPECT_TRUE(chain.met()) << static_cast<int>(method) << " " << seed
                               << ": " << chain.distance();
      for (size_t i = 0; i < start.size(); ++i) {
        const JointFreedom& freedom = tree.links[i].freedom;
        EXPECT_LT(
            freedom.Separation(tree.values[i], freedom.Clamp(tree.values[i])),
            1e-5);
      }
    }
  }
}

TEST(JointFreedom, MeasuresWhatItPlaced) {
  for (int seed = 0; seed < 20; ++seed) {
    Tree tree(seed);
    for (const IkLink& link : tree.links) {
      const JointValue value = tree.Draw(link.freedom, 2);
      const JointValue again =
          link.freedom.Measure(link.freedom.Place(value, link.local));
      EXPECT_LT(link.freedom.Separation(value, again), 1e-4);
    }
  }
}

}  // namespace
}  // namespace kinema::test
