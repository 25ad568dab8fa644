#include <algorithm>
#include <variant>
#include <vector>

#include "gtest/gtest.h"
#include "server/scene/property_list.h"
#include "tests/support/matchers.h"
#include "tests/support/scenes.h"

namespace kinema::test {
namespace {

TestWorld Sample() {
  return Must(TestWorld::FromText(R"(
nodes:
  - {name: Cube.001, position: [1, 2, 3], shape: {box: {}}, copies: {count: [3, 1, 1]}}
  - {name: lid, parent: Cube.001, tracks: [{property: position.y, formula: t}]}
  - {name: knob, parent: lid}
  - {name: spray, particles: {per_second: 600, outward_speed: 1}})"));
}

std::vector<Vec3> Spray(TestWorld& world) {
  const NodeFrame frame = world.Look("spray");
  const auto points = std::get<PointsDrawable>(frame.drawables.at(0).kind);
  return {points.positions.begin(), points.positions.end()};
}

TEST(Edits, ShowAtOnceThroughTheTreeAndCanBeReset) {
  TestWorld world = Sample();
  const uint64_t before = world.world().Hash();
  Must(world.Set("Cube.001.position.x", "7"));
  EXPECT_EQ(world.Pose("knob").origin, (Vec3{7, 2, 3}));
  EXPECT_EQ(world.world().step(), 0);
  Must(world.Reset("\"Cube.001\".position"));
  EXPECT_EQ(world.world().Hash(), before);
}

TEST(Edits, TakeEveryFormOfValue) {
  TestWorld world = Sample();
  Must(world.Set("Cube.001[2].position", "[0, 9, 0]"));
  EXPECT_EQ(world.Pose("Cube.001[2]").origin, (Vec3{1, 11, 3}));
  Must(world.Set("knob.rotation", "{axis: [0, 0, 1], degrees: 90}"));
  EXPECT_TRUE(Near(world.Pose("knob").x, {0, 1, 0}, 1e-6F));
  Must(world.Set("spray.position", "{x: 1, z: 2}"));
  EXPECT_EQ(world.Pose("spray").origin, (Vec3{1, 0, 2}));
  Must(world.Set("knob.visible", "false"));
  EXPECT_FALSE(world.Look("knob").visible);
  Must(world.Set("Cube.001.material.color", "'#ff0000'"));
  EXPECT_EQ(world.Look("Cube.001").drawables.at(0).material.value().color,
            (Color{1, 0, 0, 1}));
  Must(world.Edit({"set {target: 'spray.scale' value: 2}"}));
  EXPECT_EQ(world.Pose("spray").z, (Vec3{0, 0, 2}));
}

TEST(Edits, OneBadOneRefusesThemAll) {
  TestWorld world = Sample();
  world.Step(5);
  const uint64_t before = world.world().Hash();
  for (const auto& [edit, cause] : {
           std::pair{"set {target: 'spray.position.x' value: nan}", "finite"},
           {"set {target: 'spray.position' value: 1}", "takes 3 numbers"},
           {"set {target: 'spray.particles.drag' value: -1}", "at least 0"},
           {"set {target: 'spray.particles.darg' value: 1}", "particles.drag"},
           {"set {target: 'spary.scale' value: 1}", "did you mean \"spray\""},
           {"set {target: 'Cube.001[3].position.x' value: 1}", "no copy 3"},
           {"set {target: 'lid.position.y' value: 1}", "a track drives"},
           {"set {target: 'rate' value: 30}", "keeps the rate"},
           {"remove {name: 'lid'}", "knob.parent"},
           {"remove {name: 'nobody'}", "nobody"},
           {"add {nodes {name: 'lid'}}", "another node"},
           {"add {nodes {name: 'x' parent: 'x'}}", "cycle"},
           {"add {text {content: '{name: x, shap: {}}'}}", "\"shape\""},
           {"add {nodes {name: 'x' particles {count: 4000000000}}}", "limit"},
           {"", "needs one of"},
       }) {
    EXPECT_TRUE(Fails(world.Edit({"set {target: 'gravity.y' value: 0}",
                                  "add {nodes {name: 'new'}}", edit}),
                      {cause}));
    ASSERT_EQ(world.world().Hash(), before) << edit;
  }
  TestWorld untouched = Sample();
  untouched.Step(5);
  for (TestWorld* each : {&world, &untouched}) {
    Must(each->Add("{name: late, particles: {count: 3, outward_speed: 1}}"));
    each->Step(5);
  }
  EXPECT_EQ(world.world().Hash(), untouched.world().Hash());
}

TEST(Edits, AddingAndRemovingNodesLeavesTheOthersTheirBits) {
  TestWorld edited = Sample(), untouched = Sample();
  edited.Step(10);
  Must(edited.Add("{name: more, particles: {per_second: 100}}"));
  edited.Step(10);
  Must(edited.Remove("Cube.001", /*with_children=*/true));
  edited.Step(10);
  untouched.Step(30);
  EXPECT_EQ(Spray(edited), Spray(untouched));
  EXPECT_FALSE(edited.world().model().FindNode("knob").ok());
  EXPECT_EQ(edited.Signal("more", "count"), 33);
}

TEST(Edits, AnAddedColliderActsFromTheNextStep) {
  TestWorld world = Sample();
  Must(
      world.Add("{name: floor, position: [0, -1, 0], shape: {plane: {}}, "
                "collider: {}}"));
  world.Step(90);
  EXPECT_NEAR(std::ranges::min(Spray(world), {}, &Vec3::y).y, -0.99, 1e-5);
}

TEST(Edits, AddedBurstsAndKeysThatHavePassedGetAWarning) {
  TestWorld world = Sample();
  world.Step(120);
  Must(world.Add(R"(
name: late
particles: {bursts: [{time: 0, count: 5}, {time: 2, count: 7}]}
tracks: [{property: scale, keys: [{value: 1}, {time: 1, value: 2}]}])"));
  EXPECT_EQ(world.Signal("late", "count"), 7);
  ASSERT_EQ(world.warnings().size(), 2);
  for (const std::string& warning : world.warnings()) {
    EXPECT_NE(warning.find("passed, as the world is at 2 s"),
              std::string::npos);
  }
}

TEST(Edits, ANodeCanBeReplacedUnderItsChildrenAndGetsANewId) {
  TestWorld world = Sample();
  const NodeId old_id = world.Look("lid").id;
  Must(world.Edit({"remove {name: 'lid'}", "add {nodes {name: 'lid'}}",
                   "set {target: 'lid.position.y' value: 4}"}));
  EXPECT_GT(world.Look("lid").id, old_id);
  EXPECT_EQ(world.Pose("knob").origin, (Vec3{0, 4, 0}));
}

TEST(Properties, EveryListedOneTakesItsOwnValueBack) {
  TestWorld world = Sample();
  const auto properties = scene::ListAllProperties(world.world());
  EXPECT_GT(properties.size(), 30);
  for (const v1::Property& property : properties) {
    std::string edit = "set {target: '" + property.target() + "'";
    for (const double value : property.value()) {
      edit += " value: " + std::to_string(value);
    }
    EXPECT_EQ(world.Edit({edit + "}"}).ok(), !property.tracked()) << edit;
  }
  const auto copy = Must(scene::ListProperties(world.world(), "Cube.001[1]"));
  EXPECT_EQ(copy.at(0).target(), "\"Cube.001\"[1].position");
  EXPECT_EQ(copy.at(0).value(0), 1);
}

}  // namespace
}  // namespace kinema::test
