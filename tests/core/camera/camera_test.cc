#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "gtest/gtest.h"
#include "tests/support/matchers.h"
#include "tests/support/scenes.h"

namespace kinema::test {
namespace {

template <typename Kind>
Kind DrawableOf(TestWorld& scene, std::string_view node) {
  return std::get<Kind>(scene.Look(node).drawables.at(0).kind);
}

std::string Active(TestWorld& scene) {
  const auto& nodes = scene.world().model().nodes();
  return (*std::ranges::find(nodes, scene.world().ActiveCamera(), &Node::id))
      ->name;
}

Quat TurnOf(TestWorld& scene) { return Decompose(scene.Pose("a")).rotation; }

TEST(Camera, HasDefaultsAndEveryNumberIsAProperty) {
  TestWorld scene = Must(TestWorld::FromText(R"(
    nodes:
      - name: a
        camera: {center: [0, 0, 1]}
        tracks: [{property: camera.field_of_view_degrees, formula: 45 + t}])"));
  auto lens = DrawableOf<CameraDrawable>(scene, "a");
  EXPECT_EQ((std::vector{lens.field_of_view_degrees, lens.aspect, lens.near,
                         lens.far}),
            (std::vector<float>{45, 0, 0.05F, 1000}));
  scene.Step(60);
  Must(scene.Set("a.camera.aspect", "2"));
  Must(scene.Set("a.camera.near", "1"));
  Must(scene.Set("a.camera.far", "7"));
  Must(scene.Set("a.camera.center", "[5, 0, 0]"));
  Must(scene.Set("a.camera.up", "[0, 0, 3]"));
  lens = DrawableOf<CameraDrawable>(scene, "a");
  EXPECT_EQ((std::vector{lens.field_of_view_degrees, lens.aspect, lens.near,
                         lens.far}),
            (std::vector<float>{46, 2, 1, 7}));
  EXPECT_TRUE(Near(scene.Pose("a").z, {1, 0, 0}, 1e-6F));
  EXPECT_TRUE(Near(scene.Pose("a").y, {0, 0, 1}, 1e-6F));
  EXPECT_TRUE(Fails(scene.Set("a.camera.near", "8"), {"a.camera.far"}));
}

TEST(Camera, FacesACentreInItsParentsSpaceAndCarriesItsChildren) {
  TestWorld scene = Must(TestWorld::FromText(R"(
    nodes:
      - {name: rig, position: [1, 2, 3], scale: 2,
         rotation: {euler_degrees: [0, 0, 90]}}
      - {name: a, parent: rig, position: [0, 3, 4], camera: {center: [0, 0, 0]}}
      - {name: ahead, parent: a, position: [0, 0, 5]})"));
  EXPECT_TRUE(Near(scene.Pose("ahead").origin, {1, 2, 3}, 1e-5F));
  EXPECT_TRUE(Near(scene.Pose("a").y, {-1.6F, 0, -1.2F}, 1e-5F));
}

TEST(Camera, FacesItsCentreFromAlongAPath) {
  TestWorld scene = Must(TestWorld::FromText(R"(
    nodes:
      - {name: rail, shape: {curve: {points: [[0, 0, 4], [6, 0, 4]]}}}
      - {name: a, follow: {curve: rail, duration: 2},
         camera: {center: [0, 0, 0]}})"));
  scene.Step(60);
  EXPECT_TRUE(Near(scene.Pose("a").origin, {3, 0, 4}, 1e-5F));
  EXPECT_TRUE(Near(scene.Pose("a").z, {-0.6F, 0, -0.8F}, 1e-5F));
}

// Straight over the centre at one second.
constexpr std::string_view kFlyOver = R"(
    nodes:
      - name: a
        position: [0, 4, 0]
        camera: {center: [0, 0, 0]}
        tracks: [{property: position.z, formula: 2 - 2 * t}])";

TEST(Camera, RollsUprightSteadilyAfterLookingAlongUp) {
  TestWorld scene = Must(TestWorld::FromText(kFlyOver));
  for (int step = 1; step <= 130; ++step) {
    const Quat before = TurnOf(scene);
    scene.Step();
    const Affine pose = scene.Pose("a");
    ASSERT_LT(AngleBetween(before, TurnOf(scene)), Radians(3.1)) << step;
    ASSERT_TRUE(Near(pose.z, Normalized(-pose.origin), 1e-5F)) << step;
    if (step <= 60) {
      ASSERT_TRUE(Near(pose.x, {-1, 0, 0}, 1e-5F)) << step;
    }
  }
  EXPECT_TRUE(Near(scene.Pose("a").x, {1, 0, 0}, 1e-5F));
}

TEST(Camera, RollsTheSameThroughEditsAndRestoring) {
  TestWorld plain = Must(TestWorld::FromText(kFlyOver));
  TestWorld disturbed = Must(TestWorld::FromText(kFlyOver));
  plain.Step(80);
  for (int step = 0; step < 80; ++step) {
    Must(disturbed.world().Apply({}));
    disturbed.Step();
  }
  EXPECT_EQ(disturbed.world().Hash(), plain.world().Hash());
  const Model& model = plain.world().model();
  World restored =
      Must(World::Restore(Must(Model::Link(model.settings(), model.nodes())),
                          plain.world().Save()));
  Must(restored.Step());
  plain.Step();
  EXPECT_EQ(restored.Hash(), plain.world().Hash());
}

TEST(Camera, KeepsItsBearingWhileTheCentreIsAtTheEye) {
  TestWorld scene = Must(TestWorld::FromText(R"yaml(
    nodes:
      - name: a
        camera: {center: [0, 0, 0]}
        tracks: [{property: position.x, formula: "max(0, 1 - t)"}])yaml"));
  scene.Step(90);
  EXPECT_EQ(scene.Pose("a").origin, Vec3());
  EXPECT_TRUE(Near(scene.Pose("a").z, {-1, 0, 0}, 1e-6F));
  EXPECT_TRUE(Near(scene.Pose("a").y, {0, 1, 0}, 1e-6F));
}

constexpr std::string_view kShots = R"(
    cuts: [{time: 0.1, camera: b}, {time: 0.2, camera: c}]
    nodes:
      - {name: prop}
      - {name: a, camera: {}}
      - {name: b, camera: {}}
      - {name: c, camera: {}})";

TEST(Cuts, ChangeTheCameraOnTheirStep) {
  TestWorld scene = Must(TestWorld::FromText(kShots));
  std::string seen;
  for (int step = 0; step < 14; ++step, scene.Step()) seen += Active(scene);
  EXPECT_EQ(seen, "aaaaaabbbbbbcc");
  EXPECT_EQ(
      Must(TestWorld::FromText("nodes: [{name: a}]")).world().ActiveCamera(),
      0);
}

TEST(Cuts, ChooseAmongCamerasOfTheHighestPriority) {
  TestWorld scene = Must(TestWorld::FromText(kShots));
  scene.Step(20);
  Must(scene.Set("a.camera.priority", "1"));
  EXPECT_EQ(Active(scene), "a");
  Must(scene.Set("b.camera.priority", "1"));
  EXPECT_EQ(Active(scene), "b");
  Must(scene.Add("[{name: d, camera: {priority: 2}}]"));
  EXPECT_EQ(Active(scene), "d");
}

TEST(Cuts, KeepTheirCamerasFromBeingRemoved) {
  TestWorld scene = Must(TestWorld::FromText(kShots));
  EXPECT_TRUE(Fails(scene.Remove("c"), {"cuts[1].camera", "\"c\""}));
  EXPECT_TRUE(
      Fails(scene.Edit({"remove {name: 'b'}", "add {nodes {name: 'b'}}"}),
            {"cuts[0].camera", "not a camera"}));
  Must(scene.Remove("a"));
  scene.Step(12);
  EXPECT_EQ(Active(scene), "c");
}

TEST(Light, ShinesAtItsCentreAndEveryNumberIsAProperty) {
  TestWorld scene = Must(TestWorld::FromText(R"(
    nodes:
      - {name: a, position: [0, 3, 0], light: {kind: spot, center: [0, 0, 0]}}
      - {name: row, copies: {count: [3, 1, 1], spacing: 1}, light: {}})"));
  auto light = DrawableOf<LightDrawable>(scene, "a");
  EXPECT_EQ(light.kind, LightKind::kSpot);
  EXPECT_EQ(light.color, (Color{1, 1, 1}));
  EXPECT_EQ((std::vector{light.intensity, light.cone_degrees, light.softness}),
            (std::vector<float>{1, 30, 0.2F}));
  EXPECT_TRUE(light.shadows);
  EXPECT_TRUE(Near(scene.Pose("a").z, {0, -1, 0}, 1e-6F));
  EXPECT_EQ(scene.Look("row").drawables.at(0).instances->positions.size(), 3);

  Must(scene.Set("a.light.color", "[1, 0.5, 0]"));
  Must(scene.Set("a.light.intensity", "9"));
  Must(scene.Set("a.light.cone_degrees", "10"));
  Must(scene.Set("a.light.softness", "1"));
  Must(scene.Set("a.light.shadows", "0"));
  Must(scene.Set("a.light.center", "[4, 0, 0]"));
  light = DrawableOf<LightDrawable>(scene, "a");
  EXPECT_EQ(light.color, (Color{1, 0.5F, 0}));
  EXPECT_EQ((std::vector{light.intensity, light.cone_degrees, light.softness}),
            (std::vector<float>{9, 10, 1}));
  EXPECT_FALSE(light.shadows);
  EXPECT_TRUE(Near(scene.Pose("a").z, {0.8F, -0.6F, 0}, 1e-6F));
}

TEST(CamerasAndLights, RefuseBadFieldsByName) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"camera: {field_of_view_degrees: 180}", "camera.field_of_view_degrees"},
      {"camera: {aspect: -1}", "camera.aspect"},
      {"camera: {near: 0}", "camera.near"},
      {"camera: {near: 2, far: 2}", "camera.far"},
      {"camera: {up: [0, 1, 0]}", "camera.up"},
      {"camera: {center: [1, 0, 0], up: [0, 0, 0]}", "camera.up"},
      {"camera: {center: [1, 0, 0]}, rotation: [0, 1, 0, 0]", "rotation"},
      {"camera: {center: [1, 0, 0]}, tracks: [{property: "
       "rotation.euler_degrees.y, formula: t}]",
       "tracks"},
      {"camera: {}, copies: {count: [2, 1, 1], spacing: 1}", "copies"},
      {"light: {intensity: -1}", "light.intensity"},
      {"light: {color: [1, 1, 1, 0.5]}", "light.color"},
      {"light: {center: [1, 0, 0]}", "light.center"},
      {"light: {cone_degrees: 10}", "light.cone_degrees"},
      {"light: {kind: directional, softness: 0}", "light.softness"},
      {"light: {kind: spot, cone_degrees: 91}", "light.cone_degrees"},
      {"light: {kind: spot, center: [1, 0, 0]}, camera: {center: [0, 1, 0]}",
       "light.center"}};
  for (const auto& [fields, field] : cases) {
    EXPECT_TRUE(Fails(TestWorld::FromText("nodes: [{name: a, " + fields + "}]"),
                      {"scene.yaml:1", "nodes[0]." + field}));
  }
}

TEST(Cuts, RefuseBadFieldsByName) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"{time: -1, camera: a}", "cuts[0].time"},
      {"{time: 1, camera: a}, {time: 1, camera: a}", "cuts[1].time"},
      {"{time: 1}", "cuts[0].camera"},
      {"{camera: nobody}", "cuts[0].camera"},
      {"{camera: a}, {time: 1, camera: prop}", "cuts[1].camera"}};
  for (const auto& [cuts, field] : cases) {
    EXPECT_TRUE(Fails(
        TestWorld::FromText("nodes: [{name: a, camera: {}}, {name: prop}]\n"
                            "cuts: [" +
                            cuts + "]"),
        {"scene.yaml:2", field}));
  }
}

}  // namespace
}  // namespace kinema::test
