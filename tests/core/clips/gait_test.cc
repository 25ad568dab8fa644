#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "gtest/gtest.h"
#include "tests/core/clips/figures.h"

namespace kinema::test {
namespace {

constexpr const char* kAllGaits = "{clip: run}, {clip: idle}, {clip: walk}";

TestWorld Walker(const std::string& gaits, const std::string& speed,
                 double rate = 60) {
  return Must(LoadFigure("humanoid",
                         fmt::format(R"(
      play: {{blend: {{gaits: [{}]}}, root_motion: {{}}}},
      tracks: [{{property: play.blend.speed, formula: "{}"}}])",
                                     gaits, speed),
                         rate));
}

// A joint's speed over the ground in the next step, which it takes.
double StepAndClock(TestWorld& world, const std::string& joint) {
  const Vec3 before = world.Pose(joint).origin;
  world.Step();
  const Vec3 move = world.Pose(joint).origin - before;
  return std::hypot(move.x, move.z) * world.world().model().settings().rate;
}

// The mean speed of the left toes in a part of the cycle for which the walk was
// made to have them planted.
double Sliding(TestWorld world, double seconds) {
  double sum = 0;
  int count = 0;
  while (world.world().time() < seconds) {
    const double speed = StepAndClock(world, "a/LeftToes");
    const double phase = world.Signal("a", "phase");
    if (phase < 0.2 || phase > 0.45) continue;
    sum += speed;
    ++count;
  }
  return sum / count;
}

TEST(Gaits, MeasuresAClipOnTheSpotByItsFeet) {
  // The stride is the speed that the clip was made for times its period.
  for (const auto& [clip, stride] :
       {std::pair("walk", 1.25 * 1.05), std::pair("run", 3 * 0.7)}) {
    TestWorld world = Walker(fmt::format("{{clip: {}}}", clip), "1", 2);
    world.Step();
    EXPECT_NEAR(0.5 / world.Signal("a", "phase"), stride, 0.005 * stride);
  }
}

TEST(Gaits, GoesAtItsSpeedBelowBetweenAndAboveItsGaits) {
  for (const double speed : {0.0, 0.5, 1.25, 2.0, 5.0, -1.0}) {
    for (const char* gaits : {kAllGaits, "{clip: walk}, {clip: run}"}) {
      TestWorld world = Walker(gaits, std::to_string(speed), 7);
      RunTo(world, 10);
      EXPECT_TRUE(Near(world.Pose("a").origin,
                       {0, 0, static_cast<float>(10 * speed)},
                       static_cast<float>(0.02 * std::abs(speed)) + 1e-6F));
      EXPECT_NEAR(Length(world.Pose("a").origin), 10 * std::abs(speed), 1e-4);
    }
  }
}

TEST(Gaits, PlantedFeetHardlySlideWhileTheSpeedSweeps) {
  // From 0 to 4 m/s, so 2 m/s on average.
  const double found = Sliding(Walker(kAllGaits, "t / 5"), 20);
  EXPECT_LT(found, 0.02 * 2);
  const char* out_of_step =
      "{clip: idle}, {clip: walk, phase: 0}, {clip: run, phase: 0.4}";
  EXPECT_GT(Sliding(Walker(out_of_step, "t / 5"), 20), 50 * found);
}

TEST(Gaits, PlantedFeetHardlySlideAtASteadySpeed) {
  const auto share_at = [](double speed) {
    return Sliding(Walker(kAllGaits, std::to_string(speed)), 10) / speed;
  };
  for (const double whole : {1.25, 3.0, 4.0}) EXPECT_LT(share_at(whole), 0.003);
  for (const double between : {0.3, 0.6, 1.0, 1.7, 2.1, 2.6}) {
    EXPECT_LT(share_at(between), 0.04) << between;
  }
}

// A post whose foot swings 0.6 m along Z, most forward at `peak`.
ClipKeys Swing(const char* name, float period, float peak) {
  std::vector<float> times, positions;
  for (int i = 0; i <= 200; ++i) {
    const float share = static_cast<float>(i) / 200;
    times.push_back(period * share);
    positions.insert(positions.end(),
                     {0, -1, 0.3F * std::cos(2 * kPi * (share - peak))});
  }
  return {name,
          period,
          {MakeChannel(Channel::Path::kPosition, 2, times, positions)}};
}

TEST(Gaits, FindsThePhaseThatLinesThemUp) {
  Rig rig;
  AddJoint(rig, "hips", kNoJoint, {{0, 1, 0}});
  AddJoint(rig, "head", 0, {{0, 1, 0}});
  AddJoint(rig, "foot", 0, {{0, -1, 0}});
  const TestWorld::Files files = {
      {"a.glb", WriteGlb(rig, {Swing("a", 1, 0.1F), Swing("b", 0.5F, 0.73F)})}};
  TestWorld world = Must(TestWorld::FromText(R"(
nodes:
  - name: a
    model: {file: a.glb}
    play: {blend: {speed: 2, gaits: [{clip: b, speed: 3}, {clip: a, speed: 1}]}, root_motion: {joint: hips}})",
                                             files));
  for (int i = 0; i < 10; ++i, world.Step(5)) {
    // The strides are 1 m and 1.5 m.
    const double phase = world.world().time() * 2 / 1.25;
    EXPECT_NEAR(world.Pose("a/foot").origin.z - world.Pose("a").origin.z,
                0.3 * std::cos(2 * kPi * (phase - 0.1)), 2e-4);
  }
}

TEST(Gaits, ThePhaseOfAChangingSpeedIsOfSecondOrder) {
  const auto error_at = [](double rate) {
    TestWorld world = Must(LoadFigure("cart", R"(
        play: {blend: {gaits: [{clip: slow}]}, root_motion: {}},
        tracks: [{property: play.blend.speed, formula: sin(t)}])",
                                      rate));
    RunTo(world, 1);
    EXPECT_NEAR(world.Pose("a").origin.z, world.Signal("a", "phase"), 1e-6);
    return std::abs(world.Signal("a", "phase") - (1 - std::cos(1.0)));
  };
  EXPECT_NEAR(error_at(10) / error_at(20), 4, 0.05);
  EXPECT_LT(error_at(60), 2e-5);
}

TEST(Gaits, ASweepEndsInTheSamePoseAtTwoRates) {
  TestWorld coarse = Walker(kAllGaits, "t", 30),
            fine = Walker(kAllGaits, "t", 240);
  RunTo(coarse, 4);
  RunTo(fine, 4);
  EXPECT_NEAR(coarse.Pose("a").origin.z, 8, 1e-4);
  EXPECT_TRUE(Near(coarse.Pose("a/LeftToes").origin,
                   fine.Pose("a/LeftToes").origin, 1e-4F));
}

TEST(Gaits, AnEditedSpeedHoldsFromTheEditOn) {
  TestWorld world =
      Must(LoadFigure("cart",
                      "play: {blend: {gaits: [{clip: slow}, {clip: aside, "
                      "speed: 4}], speed: 1}, root_motion: {}}"));
  world.Step(5);
  Must(world.Set("a.play.blend.speed", "2"));
  EXPECT_NEAR(world.Signal("a", "phase"), 0.5, 1e-6);
  world.Step(4);
  EXPECT_NEAR(world.Signal("a", "phase"), 0.9, 1e-6);
  EXPECT_TRUE(Near(world.Pose("a/body").origin, {0, 1, 1.3F}, 1e-5F));
}

TEST(Gaits, WithoutRootMotionTheyPlayOnTheSpot) {
  TestWorld world =
      Must(LoadFigure("cart",
                      "play: {blend: {gaits: [{clip: fast}, {clip: aside}], "
                      "speed: 2}, offset: 0.25}"));
  world.Step(3);
  EXPECT_TRUE(Near(world.Pose("a/body").origin, {0, 1, 0}, 1e-5F));
  EXPECT_NEAR(world.Signal("a", "phase"), 0.55, 1e-6);
}

TEST(Gaits, AStandKeepsItsOwnTime) {
  TestWorld world = Must(LoadFigure(
      "humanoid", fmt::format("play: {{blend: {{gaits: [{}]}}}}", kAllGaits)));
  TestWorld plain = Must(LoadFigure("humanoid", "play: {clip: idle}"));
  world.Step(25);
  plain.Step(25);
  EXPECT_TRUE(
      Near(world.Pose("a/Head").origin, plain.Pose("a/Head").origin, 1e-6F));
  EXPECT_NEAR(world.Signal("a", "clip_time"), 2.5, 1e-9);
}

TEST(Gaits, ACycleThatDoesNotCloseJumpsAtItsSeam) {
  TestWorld world = Walker("{clip: walk, end: 0.5, speed: 1}", "1", 16);
  for (int step = 0; step < 20; ++step, world.Step()) {
    EXPECT_EQ(JointsJumped(world), step == 8 || step == 16) << step;
  }
}

TEST(Gaits, BlendsCapturedTakesThatGoDifferentWays) {
  KINEMA_REFERENCE_FOLDER_OR_SKIP(folder);
  const auto take = [&](const std::string& name) {
    return ReadFile(folder / ("data/bvh/accad_Male1_" + name + ".bvh")).value();
  };
  const auto load = [&](double speed) {
    return Must(TestWorld::FromText(
        fmt::format(R"(
nodes:
  - name: a
    model: {{file: walk.bvh, meters_per_unit: 0.01}}
    play:
      root_motion: {{turn: false}}
      blend:
        speed: {}
        gaits: [{{start: 2.133, end: 3.267}}, {{file: run.bvh, start: 0.400, end: 1.033}}])",
                    speed),
        {{"walk.bvh", take("B3_Walk")}, {"run.bvh", take("C03_Run")}}));
  };
  for (const double speed : {1.2, 2.0, 3.0}) {
    TestWorld world = load(speed);
    RunTo(world, 5);
    EXPECT_NEAR(Length(world.Pose("a").origin), 5 * speed, 1e-4);
    // It goes the way that its hips face.
    const Vec3 left =
        world.Pose("a/LeftUpLeg").origin - world.Pose("a/RightUpLeg").origin;
    EXPECT_GT(Dot(Normalized(world.Pose("a").origin),
                  Normalized(Cross(left, {0, 1, 0}))),
              0.95F);
    // A foot is planted for at least a fifth of the time.
    std::vector<double> speeds(300);
    for (double& each : speeds) each = StepAndClock(world, "a/LeftToeBase");
    std::ranges::sort(speeds);
    EXPECT_LT(speeds[speeds.size() / 5], 0.12 * speed);
  }
}

}  // namespace
}  // namespace kinema::test
