#include "core/motion/keys.h"

#include <cmath>
#include <vector>

#include "gtest/gtest.h"
#include "tests/support/matchers.h"

namespace kinema::test {
namespace {

using enum Interpolation;

// One key each second.
Keys Through(const std::vector<double>& values, Interpolation interpolation,
             Repeat repeat = Repeat::kHold) {
  std::vector<Key> keys;
  keys.reserve(values.size());
  for (const double value : values) {
    keys.push_back({static_cast<double>(keys.size()), {value}});
  }
  return {keys, {interpolation, repeat}};
}

Key RotationKey(double time, Quat q) { return {time, {q.x, q.y, q.z, q.w}}; }

Quat RotationAt(const Keys& keys, double time) {
  const auto [x, y, z, w] = keys.At(time);
  return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z),
          static_cast<float>(w)};
}

TEST(Keys, StepAndLinearHoldTheirEnds) {
  const Keys step = Through({1, 5, 2}, kStep);
  const Keys linear = Through({1, 5, 2}, kLinear);
  EXPECT_EQ(step.At(0.99)[0], 1);
  EXPECT_EQ(step.At(1)[0], 5);
  EXPECT_EQ(linear.At(0.25)[0], 2);
  EXPECT_EQ(linear.At(-3)[0], 1);
  EXPECT_EQ(linear.At(9)[0], 2);
  EXPECT_EQ(Through({4}, kCatmullRom, Repeat::kLoop).At(2.5)[0], 4);
}

TEST(Keys, LoopAndPingPongRepeatBothWays) {
  const Keys loop = Through({0, 1, 2}, kLinear, Repeat::kLoop);
  EXPECT_EQ(loop.At(2000.5)[0], 0.5);
  EXPECT_EQ(loop.At(-0.5)[0], 1.5);
  const Keys ping_pong = Through({0, 1, 2}, kLinear, Repeat::kPingPong);
  EXPECT_EQ(ping_pong.At(2.5)[0], 1.5);
  EXPECT_EQ(ping_pong.At(4.5)[0], 0.5);
}

TEST(Keys, CatmullRomMatchesItsBasisMatrix) {
  // A one-sided tangent is what a point reflected beyond the end would give.
  const std::vector<double> p = {-1, 0, 1, 3, -2, -7};
  const Keys keys = Through({0, 1, 3, -2}, kCatmullRom);
  for (int i = 0; i < 3; ++i) {
    for (const double u : {0.0, 0.2, 0.5, 0.9}) {
      const double a = p[i], b = p[i + 1], c = p[i + 2], d = p[i + 3];
      const double expected =
          (2 * b + (c - a) * u + (2 * a - 5 * b + 4 * c - d) * u * u +
           (3 * b - a - 3 * c + d) * u * u * u) /
          2;
      EXPECT_NEAR(keys.At(i + u)[0], expected, 1e-12);
    }
  }
}

TEST(Keys, CatmullRomIsUniformHoweverTheKeysAreTimed) {
  const Keys keys(std::vector<Key>{{0, {0}}, {1, {1}}, {4, {2}}, {5, {4}}},
                  {kCatmullRom});
  EXPECT_NEAR(keys.At(2.5)[0], (-0 + 9 * 1 + 9 * 2 - 4) / 16.0, 1e-12);
}

TEST(Keys, AClosedCatmullRomLoopHasNoKinkAtItsSeam) {
  const Keys keys = Through({0, 2, -1, 0}, kCatmullRom, Repeat::kLoop);
  constexpr double kTiny = 1e-6;
  EXPECT_NEAR(keys.At(3 + kTiny)[0] / kTiny, 1.5, 1e-4);
  EXPECT_NEAR(keys.At(3 - kTiny)[0] / -kTiny, 1.5, 1e-4);
}

TEST(Keys, CubicOnesReproduceACubicOverUnevenTimes) {
  const auto f = [](double t) { return t * t * t - 2 * t + 1; };
  std::vector<Key> keys;
  for (const double t : {0.0, 0.3, 2.0}) {
    keys.push_back({t, {f(t)}, {3 * t * t - 2}, {3 * t * t - 2}});
  }
  const Keys cubic(keys, {kCubic});
  for (const double t : {0.1, 0.3, 0.7, 1.9}) {
    EXPECT_NEAR(cubic.At(t)[0], f(t), 1e-12);
  }
}

TEST(Keys, RotationsGoTheShortWayAtAnEvenRate) {
  const Vec3 axis = Normalized(Vec3{1, -1, 2});
  const Keys keys(std::vector{RotationKey(0, {}),
                              RotationKey(2, AxisAngle(axis, Radians(250)))},
                  {.rotation = RotationMethod::kSpherical});
  for (const double t : {0.2, 1.0, 1.5}) {
    EXPECT_TRUE(Near(RotationAt(keys, t),
                     AxisAngle(axis, Radians(-110 * t / 2)), 1e-5F));
  }
}

TEST(Keys, AQuaternionAndItsNegativeStandStill) {
  const Quat q = AxisAngle({0, 1, 0}, 1);
  for (const Interpolation interpolation : {kLinear, kCatmullRom, kCubic}) {
    const Keys keys(
        std::vector{RotationKey(0, q), RotationKey(1, -q), RotationKey(2, q)},
        {.interpolation = interpolation,
         .rotation = RotationMethod::kSpherical});
    for (const double t : {0.25, 0.5, 1.5}) {
      EXPECT_TRUE(Near(RotationAt(keys, t), q, 1e-5F));
    }
  }
}

}  // namespace
}  // namespace kinema::test
