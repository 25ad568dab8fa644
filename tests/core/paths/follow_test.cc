#include <algorithm>
#include <string>
#include <vector>

#include "tests/core/paths/curves.h"
#include "tests/support/files.h"

namespace kinema::test {
namespace {

// 10 m along X.
constexpr std::string_view kLine = "points: [[0, 0, 0], [10, 0, 0]]";

std::string Circuit() {
  return fmt::format("interpolation: catmull_rom, closed: true, {}",
                     kFivePoints);
}

float CartX(TestWorld& world) { return world.Pose("cart").origin.x; }

std::vector<int> StepsThatJump(TestWorld world, int steps) {
  std::vector<int> jumps;
  for (int step = 1; step <= steps; ++step) {
    world.Step();
    if (world.world().state().nodes[2].jumped.node != 0) jumps.push_back(step);
  }
  return jumps;
}

// The circuit as a fine polygon, from the Catmull-Rom formula itself.
std::vector<Vec3d> FineCircuit() {
  constexpr int kParts = 4000;
  const std::vector<Vec3d> points = {
      {0, 0, 0}, {1, 0, 0}, {6, 1, 2}, {5, 2, 7}, {-2, 0, 4}};
  std::vector<Vec3d> line;
  for (int i = 0; i <= 5 * kParts; ++i) {
    const auto p = [&](int k) { return points[(i / kParts + 4 + k) % 5]; };
    const double u = static_cast<double>(i % kParts) / kParts;
    line.push_back(p(1) + ((p(2) - p(0)) +
                           (p(0) * 2 - p(1) * 5 + p(2) * 4 - p(3)) * u +
                           ((p(1) - p(2)) * 3 + p(3) - p(0)) * (u * u)) *
                              (u / 2));
  }
  return line;
}

// Over one lap of the circuit in 480 steps. Its tightest bend takes only a few,
// so each step is measured along the fine polygon and not as a chord.
void ExpectConstantSpeedNoseFirst(TestWorld& world) {
  const std::vector<Vec3d> line = FineCircuit();
  std::vector<double> lengths = {0};
  for (size_t i = 1; i < line.size(); ++i) {
    lengths.push_back(lengths.back() + Distance(line[i - 1], line[i]));
  }
  const Affine start = world.Pose("cart");
  size_t at = 0;
  double covered = 0, worst = 0;
  for (int step = 1; step < 480; ++step) {
    world.Step();
    const Affine pose = world.Pose("cart");
    const Vec3d place = Vec3d::From(pose.origin);
    while (at + 2 < line.size() &&
           Dot(place - line[at + 1], line[at + 1] - line[at]) > 0) {
      ++at;
    }
    const Vec3d along = Normalized(line[at + 1] - line[at], {});
    ASSERT_LT(Length(Across(place - line[at], along)), 1e-5);
    ASSERT_LT(AngleBetween(along, Vec3d::From(pose.z)), 0.01);
    ASSERT_NEAR(world.Signal("cart", "speed"), lengths.back() / 8, 1e-5);
    const double distance = lengths[at] + Dot(place - line[at], along);
    worst = std::max(worst,
                     std::abs((distance - covered) * 480 / lengths.back() - 1));
    covered = distance;
  }
  testing::Test::RecordProperty("speed_error", fmt::format("{:.1e}", worst));
  EXPECT_LT(worst, 1e-3);
  world.Step();
  EXPECT_EQ(world.Pose("cart"), start);
}

TEST(Following, KeepsAConstantSpeedNoseFirst) {
  TestWorld world = Ride(Circuit(), "duration: 8, repeat: loop");
  ExpectConstantSpeedNoseFirst(world);
}

TEST(Following, TheReferenceSceneRunsAsWritten) {
  KINEMA_REFERENCE_FOLDER_OR_SKIP(folder);
  TestWorld world = Must(TestWorld::FromFile(folder / "scenes/path.yaml"));
  EXPECT_TRUE(world.warnings().empty());
  ExpectConstantSpeedNoseFirst(world);
}

TEST(Following, GivesTheSamePoseAtAnyRate) {
  for (const char* orient :
       {"rotation_minimizing", "frenet", "fixed_up", "banking"}) {
    for (const char* timing :
         {"speed: 7.3", "duration: 1.3, pace: {ease: {}}"}) {
      const std::string follow =
          fmt::format("{}, at: 0.21, repeat: loop, orient: {}", timing, orient);
      TestWorld slow = Ride(Circuit(), follow, "rate: 2");
      TestWorld fast = Ride(Circuit(), follow, "rate: 50");
      slow.Step(4);
      fast.Step(100);
      EXPECT_EQ(slow.Pose("cart"), fast.Pose("cart")) << follow;
    }
  }
}

TEST(Following, TimingAndEndsPutItWhereTheySay) {
  struct Case {
    const char* follow;
    int half_seconds;
    double distance, speed;
  };
  for (const auto& [follow, half_seconds, distance, speed] : std::vector<Case>{
           {"progress: 0.25, offset: 1", 3, 3.5, 0},
           {"progress: 1, repeat: loop", 3, 10, 0},
           {"duration: 4, at: 1", 1, 0, 0},
           {"duration: 4, at: 1", 4, 2.5, 2.5},
           {"duration: 4", 10, 10, 0},
           {"duration: 4, repeat: loop", 10, 2.5, 2.5},
           {"duration: 4, repeat: ping_pong", 10, 7.5, -2.5},
           {"duration: 4, offset: -3", 2, 0, 0},
           {"duration: 4, offset: -3, repeat: loop", 2, 9.5, 2.5},
           {"duration: 4, pace: {ease: {kind: quadratic, side: in}}", 4, 2.5,
            2.5},
           {"duration: 4, pace: {velocity: [[0, 1], [1, 0]]}", 4, 7.5, 2.5},
           {"speed: 3", 8, 10, 0},
           {"speed: -3, progress: 1", 4, 4, -3},
           {"speed: -3, repeat: loop", 2, 7, -3},
           {"speed: 3, repeat: ping_pong", 8, 8, -3}}) {
    SCOPED_TRACE(follow);
    TestWorld world = Ride(kLine, follow, "rate: 2");
    world.Step(half_seconds);
    EXPECT_NEAR(CartX(world), distance, 1e-5);
    EXPECT_NEAR(world.Signal("cart", "distance"), distance, 1e-9);
    EXPECT_NEAR(world.Signal("cart", "speed"), speed, 1e-9);
  }
}

TEST(Following, AnEaseOvershootsAlongTheTangent) {
  TestWorld world =
      Ride(kLine, "duration: 1, pace: {ease: {kind: back, side: out}}");
  float farthest = 0;
  for (int i = 0; i < 60; ++i) {
    world.Step();
    farthest = std::max(farthest, CartX(world));
  }
  EXPECT_NEAR(farthest, 11, 0.01);
  EXPECT_NEAR(CartX(world), 10, 1e-5);
}

TEST(Following, OnALoopAnOffsetWrapsAndHoldStopsAfterALap) {
  TestWorld world = Ride(Circle(1), "speed: 4, offset: -1");
  EXPECT_NEAR(world.Signal("cart", "distance"), kTurn - 1, 1e-5);
  world.Step(120);
  EXPECT_NEAR(world.Signal("cart", "distance"), kTurn - 1, 1e-5);
  EXPECT_EQ(world.Signal("cart", "speed"), 0);
}

TEST(Following, AnEditOfSpeedOrDurationMakesNoJump) {
  for (const auto& [follow, property, value] :
       {std::tuple("speed: 2", "cart.follow.speed", "5"),
        {"duration: 5", "cart.follow.duration", "2"}}) {
    TestWorld world = Ride(kLine, follow);
    world.Step(60);
    Must(world.Set(property, value));
    EXPECT_NEAR(CartX(world), 2, 1e-6);
    world.Step(30);
    EXPECT_NEAR(CartX(world), 4.5, 1e-6);
  }
}

TEST(Following, ItLeavesAnEndAsSoonAsItsSpeedTurnsRound) {
  TestWorld world = Ride(kLine, "speed: 20");
  world.Step(120);
  Must(world.Set("cart.follow.speed", "-1"));
  world.Step(60);
  EXPECT_NEAR(CartX(world), 9, 1e-6);
}

TEST(Following, AFormulaOnSpeedIsSummed) {
  for (const int rate : {4, 60}) {
    TestWorld world = Ride(
        kLine, "speed: 0",
        fmt::format("    tracks: [{{property: follow.speed, formula: 3 * t}}]\n"
                    "rate: {}",
                    rate));
    world.Step(2 * rate);
    EXPECT_NEAR(CartX(world), 6, 1e-5);
  }
}

TEST(Following, KeysOnSpeedGiveTheSameDistanceAtAnyRate) {
  // Neither 0.37 nor 1.21 falls on a step.
  for (const auto& [interpolation, distance] :
       {std::pair("step", 0.37 + 4 * 0.84 + 2 * 0.79),
        {"linear", 2.5 * 0.37 + 3 * 0.84 + 2 * 0.79},
        {"cubic", 2.5 * 0.37 + 3 * 0.84 + 2 * 0.79}}) {
    for (const int rate : {1, 7, 60}) {
      TestWorld world = Ride(kLine, "speed: 0",
                             fmt::format(R"(    tracks:
      - property: follow.speed
        interpolation: {}
        keys: [{{time: 0, value: 1}}, {{time: 0.37, value: 4}}, {{time: 1.21, value: 2}}]
rate: {})",
                                         interpolation, rate));
      world.Step(2 * rate);
      EXPECT_NEAR(world.Signal("cart", "distance"), distance, 1e-6)
          << interpolation << " at " << rate;
    }
  }
}

TEST(Following, ATrackOnProgressMovesItAndCountsAsSpeed) {
  TestWorld world = Ride(
      kLine, "", "    tracks: [{property: follow.progress, formula: t / 4}]");
  world.Step(60);
  EXPECT_NEAR(CartX(world), 2.5, 1e-6);
  EXPECT_NEAR(world.Signal("cart", "speed"), 2.5, 1e-4);
}

TEST(Following, PlacingAgainOrRestoringChangesNoBit) {
  TestWorld world =
      Ride(kLine, "speed: 0, repeat: loop, orient: banking", R"(    tracks:
      - {property: follow.speed, formula: 30 + 9 * sin(5 * t)}
      - {property: follow.offset, formula: t * t})");
  const Model& model = world.world().model();
  const auto relinked = Must(Model::Link(model.settings(), model.nodes()));
  for (int i = 0; i < 30; ++i) {
    World twin = Must(World::Restore(relinked, world.world().Save()));
    world.Step();
    Must(twin.Step());
    Must(world.world().Apply({}));
    ASSERT_EQ(world.world().Hash(), twin.Hash()) << i;
  }
}

TEST(Following, OnlyATrueLeapIsAJump) {
  using Steps = std::vector<int>;
  const auto jumps = [](std::string_view curve, std::string_view follow,
                        const std::string& tracks = "") {
    return StepsThatJump(Ride(curve, follow, tracks + "\nrate: 10"), 25);
  };
  EXPECT_EQ(jumps(kLine, "duration: 1, repeat: loop"), (Steps{10, 20}));
  EXPECT_EQ(jumps(kLine, "duration: 1, repeat: loop, progress: 0.45"),
            (Steps{6, 16}));
  EXPECT_EQ(jumps(kLine, "speed: -9, repeat: loop"), (Steps{1, 12, 23}));
  EXPECT_EQ(jumps(kLine, "duration: 1, repeat: ping_pong"), Steps{});
  EXPECT_EQ(jumps(Circuit(), "duration: 1, repeat: loop"), Steps{});
  EXPECT_EQ(jumps(kLine,
                  "duration: 1, repeat: loop, pace: {distance: [[0.5, 1], "
                  "[1, 0]]}"),
            Steps{});
  EXPECT_EQ(jumps(Circuit(),
                  "duration: 1, repeat: loop, pace: {distance: [[1, 0.5]]}"),
            (Steps{10, 20}));
  EXPECT_EQ(jumps(kLine, "",
                  "    tracks: [{property: follow.progress, formula: "
                  "fract(t + 0.05)}]"),
            (Steps{10, 20}));
}

TEST(Following, RidesAMovingCurveWithItsOwnPlacementAsAnOffset) {
  TestWorld world = Must(TestWorld::FromText(R"(
rate: 10
nodes:
  - {name: cart, position: [0, 1, 0], follow: {curve: rail, speed: 1}}
  - name: crate
    rotation: {euler_degrees: [0, 0, 90]}
    follow: {curve: rail, speed: 1, orient: none}
  - name: rail
    scale: 2
    shape: {curve: {points: [[0, 0, 0], [0, 0, 10]]}}
    tracks:
      - {property: rotation.euler_degrees.y, formula: 90 * t}
      - {property: position.y, formula: "t > 1.05 ? 5 : 0"}
)"));
  world.Step(10);
  EXPECT_TRUE(Near(world.Pose("cart").origin, {2, 1, 0}, 1e-5));
  EXPECT_TRUE(Near(world.Pose("cart").z, {1, 0, 0}, 1e-5));
  EXPECT_TRUE(Near(world.Pose("crate").origin, {2, 0, 0}, 1e-5));
  EXPECT_TRUE(Near(world.Pose("crate").x, {0, 1, 0}, 1e-5));
  EXPECT_EQ(StepsThatJump(std::move(world), 5), std::vector<int>{1});
}

TEST(Following, BadInputNamesItsField) {
  for (const auto& [follow, field] :
       {std::pair("duration: 0", "duration"),
        {"duration: 1, speed: 1", "speed"},
        {"at: 1", "at"},
        {"speed: 1, pace: {}", "pace"},
        {"duration: 1, pace: {distance: [[2, 0]]}", "pace.distance[0].time"},
        {"up: [0, 0, 0]", "up"},
        {"orient: none, up: [0, 1, 0]", "up"},
        {"bank: 1", "bank"},
        {"orient: surface", "orient"}}) {
    EXPECT_TRUE(Fails(LoadRide(kLine, follow),
                      {fmt::format("nodes[1].follow.{}:", field)}))
        << follow;
  }
  EXPECT_TRUE(Fails(LoadRide("points: [[1, 1, 1], [1, 1, 1]]", ""),
                    {"follow.curve", "no length"}));
  EXPECT_TRUE(Fails(LoadRide(fmt::format("over: {{plane: {{}}}}, {}", kLine),
                             "up: [1, 0, 0]"),
                    {"follow.up", "orient"}));
  for (const auto& [curve, cause] : {std::pair("''", "must name"),
                                     {"ball", "a curve as its shape"},
                                     {"bal", "did you mean"}}) {
    EXPECT_TRUE(Fails(TestWorld::FromText(fmt::format(
                          "nodes: [{{name: ball, shape: {{sphere: {{}}}}}}, "
                          "{{name: cart, follow: {{curve: {}}}}}]",
                          curve)),
                      {"nodes[1].follow.curve", cause}));
  }
  TestWorld world = Ride(kLine, "");
  EXPECT_TRUE(Fails(world.Remove("rail"), {"cart.follow.curve"}));
}

TEST(Banking, DoesNotSnapOnSettingOutOrArriving) {
  TestWorld world = Must(TestWorld::FromText(R"(nodes:
- name: rail
  shape: {curve: {interpolation: natural, closed: true, points: [[4, 0, 0], [0, 0, 4], [-4, 0, 0], [0, 0, -4]]}}
- {name: cart, follow: {curve: rail, orient: banking, duration: 4, at: 0.5}})"));
  for (int step = 0; step < 300; ++step) {
    const Quat before = Decompose(world.Pose("cart")).rotation;
    world.Step();
    ASSERT_TRUE(Near(Decompose(world.Pose("cart")).rotation, before, 0.05F))
        << step;
  }
}

}  // namespace
}  // namespace kinema::test
