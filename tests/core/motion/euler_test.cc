#include "core/motion/euler.h"

#include <algorithm>

#include "core/base/random.h"
#include "gtest/gtest.h"
#include "tests/support/matchers.h"

namespace kinema::test {
namespace {

// Turns `v` about a fixed axis with a plane rotation.
Vec3 Turn(int axis, float degrees, Vec3 v) {
  const float c = std::cos(Radians(degrees)), s = std::sin(Radians(degrees));
  const int a = (axis + 1) % 3, b = (axis + 2) % 3;
  Vec3 turned = v;
  turned[a] = c * v[a] - s * v[b];
  turned[b] = s * v[a] + c * v[b];
  return turned;
}

TEST(EulerAngles, TurnAboutTheObjectsOwnAxesInEveryOrder) {
  Random random(1, 0, 0, 0);
  AxisOrder order = kOrderXyz;
  do {
    for (int i = 0; i < 100; ++i) {
      Vec3 degrees =
          Vec3{random.Signed(), random.Signed(), random.Signed()} * 179;
      degrees[order[1]] *= 0.45F;
      // Turns about moving axes are turns about fixed ones in reverse.
      const Vec3 v = random.Direction();
      Vec3 expected = v;
      for (const int axis : {order[2], order[1], order[0]}) {
        expected = Turn(axis, degrees[axis], expected);
      }
      const Quat q = FromEulerDegrees(degrees, order);
      EXPECT_TRUE(Near(Rotate(q, v), expected, 3e-6F));
      EXPECT_TRUE(Near(ToEulerDegrees(q, order), degrees, 1e-3F));
    }
  } while (std::ranges::next_permutation(order).found);
}

TEST(EulerAngles, GiveTheSameRotationInGimbalLock) {
  AxisOrder order = kOrderXyz;
  do {
    for (const float middle : {-90.0F, 89.999F, 90.0F}) {
      Vec3 degrees = {25, -70, 130};
      degrees[order[1]] = middle;
      const Quat q = FromEulerDegrees(degrees, order);
      EXPECT_TRUE(
          Near(FromEulerDegrees(ToEulerDegrees(q, order), order), q, 1e-4F));
    }
  } while (std::ranges::next_permutation(order).found);
}

}  // namespace
}  // namespace kinema::test
