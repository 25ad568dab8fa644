#include <string>

#include "gtest/gtest.h"
#include "tests/support/matchers.h"
#include "tests/support/scenes.h"

namespace kinema::test {
namespace {

TEST(Grab, HoldsALightOrAHeavyBodyAgainstGravityUntilItLetsGo) {
  for (const std::string mass : {"0.01", "1000"}) {
    TestWorld scene = Must(TestWorld::FromText(
        "nodes: [{name: a, shape: {sphere: {}}, rigid: {mass: " + mass +
        "}}]"));
    Must(scene.Edit({"grab {target: 'a' to {x: 1 y: 2}}"}));
    scene.Step(120);
    EXPECT_TRUE(Near(scene.Pose("a").origin, Vec3{1, 2, 0}, 0.01));
    Must(scene.Edit({"grab {target: 'a'}"}));
    scene.Step(60);
    EXPECT_NEAR(scene.Pose("a").origin.y, 2 - 9.81 / 2, 0.15);
  }
}

TEST(Grab, LetsARodHangFromItsEnd) {
  TestWorld scene = Must(TestWorld::FromText(
      "nodes: [{name: a, shape: {box: {size: [2, 0.1, 0.1]}}, rigid: {}}]"));
  Must(scene.Edit({"grab {target: 'a' point {x: 1} to {x: 1}}"}));
  scene.Step(900);
  EXPECT_TRUE(Near(scene.Pose("a").origin, Vec3{1, -1, 0}, 0.05));
}

TEST(Grab, TakesTheNearestCopyAndLapses) {
  TestWorld scene = Must(TestWorld::FromText(
      "{gravity: [0, 0, 0], nodes: [{name: a, shape: {sphere: {}}, rigid: {}, "
      "copies: {count: [2, 1, 1], spacing: 3}}]}"));
  Must(scene.Edit(
      {"grab {target: 'a' point {x: 3} to {x: 3 y: 1} seconds: 1}"}));
  scene.Step(60);
  EXPECT_TRUE(Near(scene.Pose("a[0]").origin, Vec3{0, 0, 0}, 1e-6));
  EXPECT_TRUE(Near(scene.Pose("a[1]").origin, Vec3{3, 1, 0}, 0.01));
  Must(scene.Set("gravity", "[0, -2, 0]"));
  scene.Step(60);
  EXPECT_NEAR(scene.Pose("a[1]").origin.y, 0, 0.05);
}

TEST(Grab, CannotPullABodyThroughAWall) {
  TestWorld scene = Must(TestWorld::FromText(
      "nodes: [{name: floor, shape: {plane: {}}, collider: {}}, {name: a, "
      "position: [0, 0.5, 0], shape: {sphere: {radius: 0.5}}, rigid: {}}]"));
  Must(scene.Edit({"grab {target: 'a' to {y: -50}}"}));
  scene.Step(120);
  EXPECT_NEAR(scene.Pose("a").origin.y, 0.5, 0.03);
}

TEST(Grab, RefusesWhatCannotBePulledAndChangesNothing) {
  TestWorld scene = Must(TestWorld::FromText(
      "nodes: [{name: post}, {name: a, shape: {sphere: {}}, rigid: {}}]"));
  const uint64_t before = scene.world().Hash();
  EXPECT_TRUE(Fails(
      scene.Edit({"grab {target: 'a' to {}}", "grab {target: 'post' to {}}"}),
      {"neither a rigid body"}));
  EXPECT_TRUE(Fails(scene.Edit({"grab {target: 'a' point {}}"}), {"to"}));
  EXPECT_TRUE(Fails(scene.Edit({"grab {target: 'a' to {x: nan}}"}), {"to"}));
  EXPECT_EQ(scene.world().Hash(), before);
}

}  // namespace
}  // namespace kinema::test
