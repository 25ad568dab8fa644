#include "gtest/gtest.h"
#include "tests/support/matchers.h"
#include "tests/support/scenes.h"

namespace kinema::test {
namespace {

TEST(Drivers, OneControlCurlsManyJoints) {
  TestWorld world = Must(TestWorld::FromText(R"(
nodes:
  - name: finger
    controls: {curl: 0}
    skeleton:
      joints:
        - {name: a}
        - {name: b, parent: a, offset: [1, 0, 0]}
        - {name: tip, parent: b, offset: [1, 0, 0]}
    tracks:
      - {joint: a, property: rotation.euler_degrees.z, driver: finger.controls.curl, formula: 180 * t}
      - joint: b
        property: rotation.euler_degrees.z
        driver: finger.controls.curl
        keys: [{time: 0, value: 0}, {time: 0.25, value: 90}])"));
  world.Step(30);
  EXPECT_TRUE(Near(world.Pose("finger/tip").origin, {2, 0, 0}, 1e-6F));
  Must(world.Set("finger.controls.curl", "0.5"));
  EXPECT_TRUE(Near(world.Pose("finger/tip").origin, {-1, 1, 0}, 1e-6F));
}

TEST(Drivers, AChainListedBackwardsDoesNotLag) {
  TestWorld world = Must(TestWorld::FromText(R"(
nodes:
  - {name: c, tracks: [{property: position.z, driver: b.position.y, formula: t + 1}]}
  - name: b
    tracks:
      - {property: position.y, driver: b.position.x, formula: 3 * t}
      - {property: position.x, driver: a.controls.k, formula: 2 * t}
  - {name: a, controls: {k: 0}, tracks: [{property: controls.k, formula: t}]})"));
  world.Step(30);
  EXPECT_EQ(world.Pose("c").origin.z, 4);
}

TEST(Drivers, BadOnesNameTheirField) {
  const auto load = [](const std::string& driver) {
    return TestWorld::FromText(R"(
nodes:
  - {name: a, tracks: [{property: position.x, formula: t, driver: )" +
                               driver + R"(}]}
  - {name: b, tracks: [{property: scale, formula: t, driver: a.position.x}]})");
  };
  const char* field = "nodes[0].tracks[0].driver";
  EXPECT_TRUE(
      Fails(load("b.scale.y"), {field, "a.position -> b.scale -> a.position"}));
  EXPECT_TRUE(Fails(load("a.position.x"), {field, "cycle"}));
  EXPECT_TRUE(Fails(load("b.position"), {field, "3 numbers"}));
  EXPECT_TRUE(Fails(load("b.controls.k"), {field, "no property"}));
  TestWorld world = Must(load("gravity.y"));
  EXPECT_TRUE(Fails(world.Remove("a"), {"b.tracks[0].driver"}));
}

}  // namespace
}  // namespace kinema::test
