#include <cmath>
#include <numbers>
#include <vector>

#include "core/base/random.h"
#include "core/motion/angle_form.h"
#include "core/motion/keys.h"
#include "core/motion/quaternion.h"
#include "core/motion/rotation_matrix.h"
#include "gtest/gtest.h"

namespace kinema::test {
namespace {

using enum Interpolation;
using enum RotationMethod;

constexpr double kDegree = std::numbers::pi / 180;

Numbers About(const Numbers& axis, double degrees) {
  return quaternion::Turned(quaternion::kIdentity,
                            degrees * kDegree / 2 / Norm(axis) * axis);
}

// From one to the other, as an axis times an angle in degrees.
Numbers DegreesBetween(const Numbers& a, const Numbers& b) {
  return 2 / kDegree * quaternion::Turn(a, quaternion::Facing(a, b));
}

Numbers Velocity(const Keys& keys, double from, double to) {
  return DegreesBetween(keys.At(from), keys.At(to)) / (to - from);
}

std::vector<AngleForm> EveryForm() {
  std::vector<AngleForm> forms = {AngleForm::YawPitchRoll()};
  for (uint8_t code = 0; code < 27; ++code) {
    const AxisOrder order = {static_cast<uint8_t>(code / 9),
                             static_cast<uint8_t>(code / 3 % 3),
                             static_cast<uint8_t>(code % 3)};
    if (order[0] == order[1] || order[1] == order[2]) continue;
    forms.push_back(AngleForm::Euler(order));
    forms.push_back(AngleForm::Fixed(order));
  }
  return forms;
}

TEST(AngleForms, RecoverTheAnglesNearestToOthersEvenInGimbalLock) {
  Random random(1, 0, 0, 0);
  ASSERT_EQ(EveryForm().size(), 25);
  for (const AngleForm& form : EveryForm()) {
    for (int i = 0; i < 60; ++i) {
      Numbers degrees =
          700 * Numbers{random.Signed(), random.Signed(), random.Signed()};
      const int quarter_turns = i / 6 - 5;
      if (i % 2 == 0) degrees[i % 3] = 90 * quarter_turns;
      const Numbers q = form.ToQuaternion(degrees);
      EXPECT_LT(Norm(form.ToDegrees(-1 * q, degrees) - degrees), 1e-8);
      EXPECT_LT(
          Norm(DegreesBetween(q, form.ToQuaternion(form.ToDegrees(q, {})))),
          1e-8);
    }
  }
}

TEST(NearestRotation, UndoesAnyStretch) {
  const MatrixRows stretch = {{{2, 0.3, 0}, {0.3, 1, -0.2}, {0, -0.2, 0.5}}};
  for (const double degrees : {0, 40, 180, 300}) {
    const Numbers q = About({1, -2, 3}, degrees);
    MatrixRows rows = ToMatrix(q);
    for (Numbers& row : rows) {
      row = row[0] * stretch[0] + row[1] * stretch[1] + row[2] * stretch[2];
    }
    EXPECT_LT(Norm(DegreesBetween(q, NearestRotation(rows))), 1e-10);
  }
}

TEST(RotationMethods, EachTurnsAsItsClosedFormSays) {
  const Numbers axis = {1, 2, -2};
  const std::vector<Key> keys = {{0, About(axis, 0)}, {1, About(axis, 140)}};
  const auto along_chord = [](double u, double degrees) {
    return std::atan2(u * std::sin(degrees * kDegree),
                      1 - u + u * std::cos(degrees * kDegree)) /
           kDegree;
  };
  for (const double u : {0.1, 0.3, 0.8}) {
    for (const auto& [method, degrees] : {std::pair(kSpherical, 140 * u),
                                          {kNlerp, 2 * along_chord(u, 70)},
                                          {kMatrix, along_chord(u, 140)}}) {
      EXPECT_LT(Norm(DegreesBetween(Keys(keys, {.rotation = method}).At(u),
                                    About(axis, degrees))),
                1e-10);
    }
  }
}

// Unevenly timed, and a whole turn round: the last is minus the first.
std::vector<Key> Tumble() {
  return {{0, About({0, 1, 0}, 10)},
          {0.6, About({0.4, 1, 0}, 100)},
          {2, About({0, 1, 0.5}, 190)},
          {2.5, About({-0.5, 1, 0}, 270)},
          {3.5, About({0, 1, 0}, 370)}};
}

TEST(RotationMethods, SmoothOnesKeepAngularVelocityAtKeysAndAcrossASeam) {
  constexpr double kStep = 1e-7;
  for (const RotationMethod method : {kSpherical, kNlerp, kMatrix}) {
    for (const Interpolation kind :
         {kCardinal, kCentripetal, kNatural, kBezier, kBSpline, kLagrange}) {
      SCOPED_TRACE(testing::Message() << static_cast<int>(method) << " "
                                      << static_cast<int>(kind));
      const Keys keys(
          Tumble(),
          {.interpolation = kind, .repeat = Repeat::kLoop, .rotation = method});
      for (const Key& key : Tumble()) {
        const Numbers before = Velocity(keys, key.time - kStep, key.time);
        const Numbers after = Velocity(keys, key.time, key.time + kStep);
        EXPECT_GT(Norm(after), 10);
        EXPECT_LT(Norm(after - before), 1e-2) << key.time;
        if (kind == kBSpline) continue;
        EXPECT_LT(Norm(DegreesBetween(keys.At(key.time), key.value)), 1e-8);
      }
    }
  }
}

TEST(RotationMethods, SphericalBezierAndSmoothingKeepASteadySpin) {
  const Numbers axis = {3, 1, 1};
  std::vector<Key> keys;
  for (const double t : {0.0, 1.5, 1.8, 3.0, 4.6, 5.0}) {
    keys.push_back({t, About(axis, 100 * t)});
  }
  const Keys spin(keys, {.interpolation = kCardinal,
                         .smoothing = {1, 3},
                         .rotation = kSpherical});
  for (const double t : {0.4, 1.6, 3.9}) {
    EXPECT_LT(Norm(DegreesBetween(spin.At(t), About(axis, 100 * t))), 1e-10);
  }
}

TEST(RotationMethods, SmoothingPullsAStrayKeyHalfWayBack) {
  const Numbers base = About({1, 1, 0}, 70);
  const auto off = [&](double degrees) {
    return quaternion::Product(base, About({0, 0, 1}, degrees));
  };
  const Keys keys(std::vector<Key>{{0, base}, {1, -1 * off(20)}, {2, base}},
                  {.smoothing = {1, 1}, .rotation = kSpherical});
  EXPECT_LT(Norm(DegreesBetween(keys.At(1), off(10))), 1e-10);
}

TEST(RotationMethods, AllReadATangentAsTheQuaternionsRateOfChange) {
  std::vector<Key> source = Tumble();
  // Half of 60 degrees a second about the object's own Z.
  source[1].in_tangent = source[1].out_tangent =
      quaternion::Product(source[1].value, {0, 0, 30 * kDegree, 0});
  for (const RotationMethod method : {kSpherical, kNlerp, kMatrix}) {
    const Keys keys(source, {.interpolation = kCubic, .rotation = method});
    EXPECT_LT(Norm(Velocity(keys, 0.6 - 1e-7, 0.6 + 1e-7) - Numbers{0, 0, 60}),
              1e-3);
  }
}

TEST(RotationMethods, APaceGivesConstantAngularSpeed) {
  const std::vector<Key> angles = {
      {0, {0, 0, 0}}, {1, {50, 40, 200}}, {3.5, {-80, 10, 250}}};
  for (const RotationMethod method : {kSpherical, kNlerp, kMatrix, kEuler}) {
    const Keys keys(
        method == kEuler ? angles : Tumble(),
        {.interpolation = kNatural, .pace = Pace(), .rotation = method});
    const double speed = Norm(Velocity(keys, 0, 1e-4));
    EXPECT_GT(speed, 50);
    for (int i = 0; i < 12; ++i) {
      const double t = 0.3 * i + 0.1;
      EXPECT_NEAR(Norm(Velocity(keys, t, t + 1e-4)) / speed, 1, 1e-4);
    }
  }
}

}  // namespace
}  // namespace kinema::test
