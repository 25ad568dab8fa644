#include <algorithm>

#include "core/geometry/shape.h"
#include "tests/core/figure/figures.h"

namespace kinema::test {
namespace {

TestWorld Reaching(const std::string& target, const std::string& fields,
                   const std::string& others = "") {
  return Must(Figures("{name: cup, position: " + target +
                      "}, {name: a, model: {file: humanoid.glb}, play: {}, "
                      "reach: [{target: cup, " +
                      fields + "}]}" + others));
}

float WristMiss(TestWorld& scene) {
  return Distance(scene.Pose("a/RightHand").origin, scene.Pose("cup").origin);
}

TEST(Reaches, TheWristArrivesNoFasterThanItsSpeed) {
  TestWorld scene = Reaching("[-0.1, 1.4, 0.4]", "speed: 0.5");
  for (int step = 0; step < 180; ++step) {
    const Vec3 before = scene.Pose("a/RightHand").origin;
    scene.Step();
    ASSERT_LT(Distance(before, scene.Pose("a/RightHand").origin) * 60, 0.58)
        << step;
  }
  EXPECT_LT(WristMiss(scene), 0.002);
  EXPECT_NEAR(scene.Signal("a", "right_reach_miss"), WristMiss(scene), 1e-5);
}

TEST(Reaches, TheTorsoHelpsOnlyIfItMay) {
  TestWorld helped = Reaching("[-0.1, 1.2, 0.7]", ""),
            alone = Reaching("[-0.1, 1.2, 0.7]", "torso_degrees: 0");
  helped.Step(150);
  alone.Step(150);
  EXPECT_LT(WristMiss(helped), 0.003);
  EXPECT_NEAR(
      WristMiss(alone),
      Distance(alone.Pose("a/RightUpperArm").origin, alone.Pose("cup").origin) -
          0.525,
      0.003);
}

TEST(Reaches, TheElbowKeepsToItsPlaneAndTheHandToTheTarget) {
  for (const int degrees : {20, 90}) {
    TestWorld scene = Reaching(
        "[-0.175, 1.38, 0.35]",
        Filled("torso_degrees: 0, orient: true, elbow_degrees: $0", degrees));
    scene.Step(150);
    const Vec3 elbow = scene.Pose("a/RightLowerArm").origin -
                       scene.Pose("a/RightUpperArm").origin;
    EXPECT_NEAR(Degrees(std::atan2(-elbow.x, -elbow.y)), degrees, 4);
    // The fingers lie along the joint's -X.
    if (degrees == 90) {
      EXPECT_TRUE(Near(scene.Pose("a/RightHand").x, {0, 0, -1}, 0.02));
      EXPECT_TRUE(Near(scene.Pose("a/RightHand").y, {0, 1, 0}, 0.02));
    }
  }
}

TEST(Reaches, ItSearchesItsWayOutFromUnderAShelf) {
  TestWorld scene = Reaching("[-0.2, 1.3, 0.4]", "avoid: [shelf]",
                             ", {name: shelf, position: [-0.2, 1.12, 0.6], "
                             "shape: {box: {size: [1.2, 0.04, 0.7]}}}");
  Must(scene.Set("cup.position", "[-0.2, 0.98, 0.38]"));
  const Shape shelf = {.kind = ShapeKind::kBox, .size = {1.2F, 0.04F, 0.7F}};
  for (int step = 0; step < 420; ++step) {
    if (step == 100) Must(scene.Set("cup.position", "[-0.2, 1.3, 0.4]"));
    scene.Step();
    const std::array<Vec3, 3> arm = {scene.Pose("a/RightUpperArm").origin,
                                     scene.Pose("a/RightLowerArm").origin,
                                     scene.Pose("a/RightHand").origin};
    for (int i = 0; i < 40; ++i)
      ASSERT_GT(
          ProximityToPrimitive(shelf, Lerp(arm[i / 20], arm[i / 20 + 1],
                                           static_cast<float>(i % 20) / 19) -
                                          scene.Pose("shelf").origin)
              .distance,
          0.03)
          << step;
  }
  EXPECT_LT(WristMiss(scene), 0.005);
  EXPECT_GE(scene.Signal("a", "right_reach_searches"), 1);
}

TEST(Reaches, AWeakShoulderIsSparedByTheBack) {
  const auto lever = [](const std::string& fields) {
    TestWorld scene = Reaching("[-0.2, 1.15, 0.42]", "load: 5, " + fields);
    scene.Step(240);
    return Length((scene.Pose("a/RightHand").origin -
                   scene.Pose("a/RightUpperArm").origin) *
                  Vec3{1, 0, 1});
  };
  EXPECT_LT(lever("shoulder_strength: 20"),
            lever("shoulder_strength: 500") - 0.05);
}

TEST(Reaches, RefuseWhatCannotReach) {
  EXPECT_TRUE(Fails(
      Figures("{name: a, model: {file: humanoid.glb}, reach: [{}]}").status(),
      {"reach[0].target"}));
  EXPECT_TRUE(Fails(Figures("{name: b}, {name: a, model: {file: humanoid.glb}, "
                            "reach: [{target: b}, {target: b}]}")
                        .status(),
                    {"reach[1].side"}));
  EXPECT_TRUE(Fails(Figures("{name: b}, {name: a, skeleton: {joints: [{name: "
                            "j}]}, reach: [{target: b}]}")
                        .status(),
                    {"right_upper_arm"}));
}

}  // namespace
}  // namespace kinema::test
