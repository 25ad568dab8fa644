#include "core/motion/frames.h"

#include <algorithm>
#include <string>

#include "tests/core/paths/curves.h"

namespace kinema::test {
namespace {

constexpr double kRadius = 2, kRise = 0.5;

// Two right-handed turns about Y, rising by kRise in each radian.
std::string Helix() {
  return Sampled(193, false, [](double u) {
    const double angle = 2 * kTurn * u;
    return Vec3d{kRadius * std::cos(angle), kRise * angle,
                 -kRadius * std::sin(angle)};
  });
}

// In the plane x = 0, from the bottom.
std::string UprightLoop() {
  return Sampled(48, true, [](double u) {
    return Vec3d{0, -std::cos(kTurn * u), std::sin(kTurn * u)} * kRadius;
  });
}

// The greatest turn of `up` between frames that are a thousandth of the length
// apart, and at a loop's seam.
double GreatestLurch(const Path& path, const Steering& steering) {
  double greatest = 0;
  Vec3d last = FrameAt(path, path.closed() ? path.length() : 0, steering).up;
  for (int i = 0; i <= 1000; ++i) {
    const PathFrame frame = FrameAt(path, path.length() * i / 1000, steering);
    EXPECT_NEAR(Length(Cross(frame.nose, frame.up)), 1, 1e-9);
    greatest = std::max(greatest, AngleBetween(last, frame.up));
    last = frame.up;
  }
  return greatest;
}

TEST(Frames, FrenetPointsToAHelixsAxis) {
  const auto helix = MakePath(Helix());
  EXPECT_NEAR(helix->length(), 2 * kTurn * std::hypot(kRadius, kRise), 1e-3);
  for (const double share : {0.1, 0.333, 0.72, 0.9}) {
    const PathFrame frame =
        FrameAt(*helix, share * helix->length(), {Orient::kFrenet});
    EXPECT_LT(AngleBetween(frame.up, {-frame.position.x, 0, -frame.position.z}),
              1e-4);
  }
}

TEST(Frames, RotationMinimizingFallsBehindFrenetByTheTorsion) {
  const auto helix = MakePath(Helix());
  const auto roll_at = [&](double distance) {
    const PathPoint point = helix->At(distance).point;
    return RollOf(point, FrameAt(*helix, distance, {Orient::kFrenet}).up) -
           RollOf(point, FrameAt(*helix, distance, {}).up);
  };
  const double torsion = kRise / (kRadius * kRadius + kRise * kRise);
  EXPECT_NEAR(std::remainder(roll_at(23) - roll_at(3) - 20 * torsion, kTurn), 0,
              1e-4);
}

TEST(Frames, RotationMinimizingStartsWithUpAndClosesByAnEvenTwist) {
  const std::string knot = Sampled(60, true, [](double u) {
    const double a = kTurn * u;
    return Vec3d{std::sin(a) + 2 * std::sin(2 * a), -std::sin(3 * a),
                 std::cos(a) - 2 * std::cos(2 * a)};
  });
  const auto path = MakePath(knot);
  const Steering steering = {.up = {0.3, 1, 2}};
  const PathFrame start = FrameAt(*path, 0, steering);
  EXPECT_LT(AngleBetween(start.up, Across(steering.up, start.nose)), 1e-9);
  EXPECT_LT(AngleBetween(start.up, FrameAt(*path, path->length(), steering).up),
            1e-9);
  const auto twist_at = [&](double distance) {
    const PathFrame here = FrameAt(*path, distance, steering);
    return Dot(FrameAt(*path, distance + 1e-3, steering).up -
                   FrameAt(*path, distance - 1e-3, steering).up,
               Cross(here.nose, here.up)) /
           2e-3;
  };
  EXPECT_GT(std::abs(twist_at(1)), 0.01);
  EXPECT_LE(std::abs(twist_at(1)) * path->length(), kTurn / 2);
  for (const double at : {3.0, 11.0, 17.5, 26.0}) {
    EXPECT_NEAR(twist_at(at), twist_at(1), 1e-4);
  }
}

TEST(Frames, RotationMinimizingTakesTheLeastTurnAtCorners) {
  const auto path = MakePath(
      "points: [[0, 0, 0], [0, 0, 1], [1, 0, 1], [1, 1, 1], [1, 0, 1]]");
  EXPECT_LT(Distance(FrameAt(*path, 1.5, {}).up, {0, 1, 0}), 1e-12);
  EXPECT_LT(Distance(FrameAt(*path, 2.5, {}).up, {-1, 0, 0}), 1e-12);
  EXPECT_LT(Distance(FrameAt(*path, 3.5, {}).up, {-1, 0, 0}), 1e-12);
}

TEST(Frames, FrenetBridgesAnInflection) {
  const auto wave = MakePath(Sampled(25, false, [](double u) {
    return Vec3d{std::sin(kTurn * u), 0, kTurn * u};
  }));
  const auto up_at = [&](double share) {
    return FrameAt(*wave, share * wave->length(), {Orient::kFrenet}).up;
  };
  EXPECT_LT(Distance(up_at(0.25), {-1, 0, 0}), 1e-4);
  EXPECT_LT(Distance(up_at(0.75), {1, 0, 0}), 1e-4);
  EXPECT_GT(std::abs(up_at(0.5).y), 0.9);
  EXPECT_LT(GreatestLurch(*wave, {Orient::kFrenet}), 0.2);
}

TEST(Frames, FrenetBridgesAStraightStretch) {
  // A level bend, 10 m straight along Z, and a bend upward.
  const auto path = MakePath(
      "interpolation: bezier, points: [[2, 0, -2], [1, 0, -2], [0, 0, -1], "
      "[0, 0, 0], [0, 0, 3], [0, 0, 7], [0, 0, 10], [0, 0, 11], [0, 1, 12], "
      "[0, 2, 12]]");
  EXPECT_LT(
      AngleBetween(FrameAt(*path, path->length() / 2, {Orient::kFrenet}).up,
                   {1, 1, 0}),
      1e-6);
  EXPECT_LT(GreatestLurch(*path, {Orient::kFrenet}), 0.02);
}

TEST(Frames, OnAStraightLineEveryRuleKeepsUp) {
  const auto line = MakePath(
      "interpolation: natural, points: [[0, 0, 0], [0.1, 0, 0.3], [1, 0, 3]]");
  const auto shaft = MakePath("points: [[0, 0, 0], [0, 3, 0]]");
  for (const Orient orient : {Orient::kRotationMinimizing, Orient::kFrenet,
                              Orient::kFixedUp, Orient::kBanking}) {
    const Steering steering = {.orient = orient, .gravity = 10, .speed = 2};
    EXPECT_LT(Distance(FrameAt(*line, 2, steering).up, {0, 1, 0}), 1e-6);
    EXPECT_LT(Distance(FrameAt(*shaft, 2, steering).up, {0, 0, 1}), 1e-12);
  }
}

TEST(Frames, NoRuleLurchesWhereCurvatureJumps) {
  const auto path = MakePath(
      fmt::format("interpolation: catmull_rom, closed: true, points: [[0, 0, "
                  "0], [4, 1, -1], [6, 1, 3], [5, 3, 7], [-2, 0, 4]]"));
  for (const Orient orient : {Orient::kRotationMinimizing, Orient::kFrenet,
                              Orient::kFixedUp, Orient::kBanking}) {
    EXPECT_LT(
        GreatestLurch(*path, {.orient = orient, .gravity = 10, .speed = 4}),
        0.06)
        << static_cast<int>(orient);
  }
}

TEST(Frames, FixedUpStaysLevelAndRollsSmoothlyThroughTheVertical) {
  const auto helix = MakePath(Helix());
  const PathFrame frame = FrameAt(*helix, 9, {Orient::kFixedUp});
  EXPECT_NEAR(Cross(frame.up, frame.nose).y, 0, 1e-12);
  EXPECT_GT(frame.up.y, 0);

  const auto loop = MakePath(UprightLoop());
  EXPECT_LT(Distance(FrameAt(*loop, loop->length() / 2, {Orient::kFixedUp}).up,
                     {0, 1, 0}),
            1e-6);
  EXPECT_LT(GreatestLurch(*loop, {Orient::kFixedUp}), 0.07);
}

TEST(Frames, BankingBalancesALevelTurn) {
  const auto lean = [](TestWorld& world) {
    const Affine pose = world.Pose("cart");
    return std::atan2(-Dot(pose.y, Normalized(pose.origin)), pose.y.y);
  };
  TestWorld world = Ride(Circle(5), "speed: 6, repeat: loop, orient: banking");
  world.Step(17);
  EXPECT_NEAR(lean(world), std::atan(36 / (5 * 9.81)), 3e-4);
  Must(world.Set("gravity", "[0, -1.62, 0]"));
  EXPECT_NEAR(lean(world), std::atan(36 / (5 * 1.62)), 3e-4);
  Must(world.Set("cart.follow.bank", "0.5"));
  Must(world.Set("cart.follow.speed", "-2"));
  EXPECT_NEAR(lean(world), std::atan(4 / (5 * 1.62)) / 2, 3e-4);
  // Twice the size is twice the speed on twice the radius.
  Must(world.Set("rail.scale", "2"));
  EXPECT_NEAR(lean(world), std::atan(16 / (10 * 1.62)) / 2, 3e-4);
}

TEST(Frames, BankingStandsAgainstGravityUnlessGivenAnUp) {
  const char* line = "points: [[0, 0, 0], [0, 0, 9]]";
  const char* sideways = "gravity: [-3, 0, 0]";
  EXPECT_TRUE(Near(Ride(line, "orient: banking", sideways).Pose("cart").y,
                   {1, 0, 0}, 1e-6));
  EXPECT_TRUE(Near(
      Ride(line, "orient: banking, up: [0, -1, 0]", sideways).Pose("cart").y,
      {0, -1, 0}, 1e-6));
}

TEST(Frames, BankingGoesUpsideDownThroughAFastLoop) {
  const auto loop = MakePath(UprightLoop());
  Steering steering = {.orient = Orient::kBanking, .gravity = 10, .speed = 7};
  for (const double share : {0.0, 0.25, 0.5, 0.6}) {
    const PathFrame frame = FrameAt(*loop, share * loop->length(), steering);
    EXPECT_LT(AngleBetween(frame.up, -frame.position), 1e-4);
  }
  steering.bank = 0.5;
  EXPECT_LT(GreatestLurch(*loop, steering), 0.07);
}

}  // namespace
}  // namespace kinema::test
