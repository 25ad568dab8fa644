#include "core/base/math.h"

#include <array>
#include <cmath>

#include "core/base/random.h"
#include "core/base/transform.h"
#include "gtest/gtest.h"
#include "tests/support/matchers.h"

namespace kinema::test {
namespace {

Vec3 AnyVector(Random& random) {
  return {random.Signed(), random.Signed(), random.Signed()};
}

Quat AnyRotation(Random& random) {
  const Vec3 axis = random.Direction();
  return AxisAngle(axis, kPi * random.Signed());
}

Transform AnyTransform(Random& random) {
  return {AnyVector(random), AnyRotation(random),
          Vec3::All(1) + AnyVector(random) / 2};
}

Vec3 Rodrigues(Vec3 axis, float angle, Vec3 v) {
  return v * std::cos(angle) + Cross(axis, v) * std::sin(angle) +
         axis * (Dot(axis, v) * (1 - std::cos(angle)));
}

TEST(Rotations, AgreeWithRodriguesFormula) {
  Random random(1, 0, 0, 0);
  for (int i = 0; i < 200; ++i) {
    const Vec3 axis = random.Direction(), v = AnyVector(random);
    const float angle = 7 * random.Signed();
    const Quat q = AxisAngle(axis, angle);
    const Vec3 expected = Rodrigues(axis, angle, v);
    EXPECT_TRUE(Near(Rotate(q, v), expected, 3e-6F));
    EXPECT_TRUE(Near(ToAffine({.rotation = q}).Vector(v), expected, 3e-6F));
    const Quat first = AnyRotation(random);
    EXPECT_TRUE(Near(Rotate(q * first, v),
                     Rodrigues(axis, angle, Rotate(first, v)), 5e-6F));
  }
}

TEST(Rotations, SlerpTurnsEvenlyTheShortWayWhateverTheSigns) {
  const Vec3 axis = Normalized(Vec3{1, 2, 3});
  const Quat from = AxisAngle(axis, 0.3F), to = AxisAngle(axis, 0.3F + 4);
  for (const float t : {0.0F, 0.1F, 0.5F, 1.0F}) {
    const Quat expected = AxisAngle(axis, 0.3F + t * (4 - 2 * kPi));
    EXPECT_TRUE(Near(Slerp(from, to, t), expected, 1e-5F));
    EXPECT_TRUE(Near(Slerp(from, -to, t), expected, 1e-5F));
    EXPECT_TRUE(Near(Slerp(from, -from, t), from, 1e-5F));
  }
}

TEST(Rotations, TakeOneVectorToAnotherEvenItsOpposite) {
  Random random(2, 0, 0, 0);
  for (int i = 0; i < 100; ++i) {
    const Vec3 from = random.Direction();
    for (const Vec3 to : {random.Direction(), from, -from}) {
      EXPECT_TRUE(Near(Rotate(RotationBetween(from, to), from), to, 1e-4F));
    }
  }
}

TEST(Transforms, DecomposeAndInverseUndoThem) {
  Random random(3, 0, 0, 0);
  for (int i = 0; i < 200; ++i) {
    Transform transform = AnyTransform(random);
    if (i % 2 == 1) transform.scale.x = -transform.scale.x;
    const Affine matrix = ToAffine(transform);
    const Transform parts = Decompose(matrix);
    EXPECT_TRUE(Near(parts.rotation, transform.rotation, 1e-5F));
    EXPECT_TRUE(Near(parts.scale, transform.scale, 1e-5F));
    EXPECT_FALSE(HasShear(matrix));
    const Vec3 point = AnyVector(random);
    EXPECT_TRUE(
        Near(Inverse(matrix).value().Point(matrix.Point(point)), point, 1e-5F));
  }
}

TEST(Transforms, AFlattenedOneKeepsItsRotationAndHasNoInverse) {
  const Quat turn = AxisAngle(Normalized(Vec3{1, 1, 0}), 1);
  const Affine flat = ToAffine({.rotation = turn, .scale = {2, 0, 1}});
  EXPECT_TRUE(Near(Decompose(flat).rotation, turn, 1e-5F));
  EXPECT_FALSE(Inverse(flat));
}

TEST(Transforms, NormalsStayPerpendicularUnderShear) {
  Random random(4, 0, 0, 0);
  const Affine sheared =
      ToAffine(AnyTransform(random)) * ToAffine(AnyTransform(random));
  ASSERT_TRUE(HasShear(sheared));
  const Vec3 u = AnyVector(random), v = AnyVector(random);
  EXPECT_TRUE(Near(Normalized(NormalMatrix(sheared).Vector(Cross(u, v))),
                   Normalized(Cross(sheared.Vector(u), sheared.Vector(v))),
                   1e-5F));
}

TEST(Colors, FollowTheSrgbCurve) {
  EXPECT_NEAR(SrgbToLinear(0.5F), 0.21404, 1e-5);
  EXPECT_NEAR(SrgbToLinear(0.02F), 0.02 / 12.92, 1e-7);
  EXPECT_NEAR(LinearToSrgb(0.21404F), 0.5, 1e-5);
}

TEST(RandomStreams, NeighbouringElementsAreUniformAndIndependent) {
  constexpr int kSide = 8, kDraws = 64000;
  std::array<int, kSide * kSide> cells = {};
  const auto cell = [](int element) {
    return static_cast<int>(Random(7, 1, 2, element).Uniform() * kSide);
  };
  for (int i = 0; i < kDraws; ++i) {
    ++cells[cell(2 * i) * kSide + cell(2 * i + 1)];
  }
  const double expected = static_cast<double>(kDraws) / cells.size();
  double chi_square = 0;
  for (const int count : cells) {
    chi_square += std::pow(count - expected, 2) / expected;
  }
  // The 0.1% tails for 63 degrees of freedom.
  EXPECT_GT(chi_square, 33.9);
  EXPECT_LT(chi_square, 103.4);
}

TEST(RandomStreams, DependOnEachPartOfTheirIdentity) {
  const uint64_t bits = Random(1, 2, 3, 4).Bits();
  EXPECT_EQ(Random(1, 2, 3, 4).Bits(), bits);
  for (Random other : {Random(0, 2, 3, 4), Random(1, 0, 3, 4),
                       Random(1, 2, 0, 4), Random(1, 2, 4, 3)}) {
    EXPECT_NE(other.Bits(), bits);
  }
}

}  // namespace
}  // namespace kinema::test
