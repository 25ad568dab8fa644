// Cloth's stiffness, air and tears, against closed forms.

#include <cmath>
#include <string>

#include "tests/core/soft/soft_scene.h"

namespace kinema::test {
namespace {

// A strip 1 m long that hangs by its top edge.
SoftScene Strip(const std::string& scene, const std::string& cloth) {
  return SoftScene(R"($0
nodes:
- name: strip
  rotation: {euler_degrees: [90, 0, 0]}
  shape: {grid: {size: [0.2, 1], resolution: [5, 21]}}
  cloth: {pins: [{vertices: [0, 1, 2, 3, 4]}], $1})",
                   scene, cloth);
}

TEST(Fabric, StretchesUnderItsWeightByItsStiffnessAtAnyRateAndSubsteps) {
  for (const char* settings : {"rate: 60", "rate: 24", "rate: 240",
                               "soft_solver: {min_substeps: 100}"}) {
    SoftScene scene = Strip(
        settings, "area_density: 0.5, stretch_stiffness: 400, damping: 40");
    scene.Run(0.8);
    const double expected = 0.5 * kGravity / (2 * 400);
    EXPECT_NEAR(-scene.Point("strip", -3).y - 0.5, expected, 0.02 * expected)
        << settings;
  }
}

TEST(Fabric, SagsAlikeAtAnyRateAndSubsteps) {
  const auto sag = [](const char* settings) {
    SoftScene scene(R"($0
nodes:
- name: sheet
  shape: {grid: {size: 1, resolution: 11}}
  cloth: {damping: 10, pins: [{vertices: [0, 10, -11, -1]}]})",
                    settings);
    scene.Run(1.5);
    return -scene.Point("sheet", 60).y;
  };
  const float usual = sag("");
  EXPECT_GT(usual, 0.015);
  for (const char* settings :
       {"rate: 24", "rate: 240", "soft_solver: {min_substeps: 60}"}) {
    EXPECT_NEAR(sag(settings), usual, 0.05 * usual) << settings;
  }
}

TEST(Fabric, TethersStopItsStretch) {
  SoftScene scene = Strip("", "stretch_stiffness: 5, tethers: true");
  scene.Run(0.5);
  EXPECT_NEAR(scene.Point("strip", -3).y, -0.5002, 1e-4);
}

TEST(Fabric, WithOnlyShearFallsNoFasterThanAStone) {
  SoftScene scene(R"(
nodes:
- name: sheet
  shape: {grid: {resolution: 9}}
  cloth: {stretch_stiffness: 0, tethers: false, pins: [{vertices: [0]}]})");
  scene.Run(1);
  for (int i = 0; i < 81; ++i)
    EXPECT_LT(Length(scene.Point("sheet", i)), 1 + kGravity / 2) << i;
}

TEST(Fabric, ShearsByItsStiffness) {
  // Gravity runs across the strip, and its threads are too stiff to let it
  // bend.
  SoftScene scene(R"(
gravity: [1, 0, 0]
nodes:
- name: strip
  shape: {grid: {size: [0.6, 0.2], resolution: [13, 5]}}
  cloth: {shear_stiffness: 2, bend_stiffness: 0.001, tethers: false, damping: 20,
          pins: [{region: {position: [0, 0, -0.1], shape: {box: {size: [1, 1, 0.01]}}}}]})");
  scene.Run(1.5);
  const double expected = 0.2 * 0.2 * 0.2 / (2 * 2);
  EXPECT_NEAR(scene.Point("strip", -7).x, expected, 0.03 * expected);
}

TEST(Fabric, SagsAsACantileverPlateDoes) {
  for (const char* settings : {"rate: 60", "rate: 200"}) {
    SoftScene scene(R"($0
nodes:
- name: plate
  shape: {grid: {size: [0.12, 0.21], resolution: [9, 15]}}
  cloth: {bend_stiffness: 0.04, pins: [{region: {position: [0, 0, -0.1], shape: {box: {size: [4, 1, 0.03]}}}}],
          start: {drape: least_energy}})",
                    settings);
    scene.Run(0.2);
    // The first hinge stands for half a cell of the held part too.
    const double expected =
        0.2 * kGravity * std::pow(0.195 + 0.0075, 4) / (8 * 0.04);
    EXPECT_NEAR(-scene.Point("plate", -5).y, expected, 0.05 * expected)
        << settings;
    EXPECT_NEAR(scene.Point("plate", -1).y, scene.Point("plate", -9).y,
                0.02 * expected);
  }
}

TEST(Fabric, PresetsDroopInOrder) {
  float last = -1;
  for (const char* fabric : {"silk", "cotton", "wool", "denim", "leather"}) {
    SoftScene scene(R"(
nodes:
- name: strip
  shape: {grid: {size: [0.02, 0.06], resolution: [3, 7]}}
  cloth: {fabric: $0, start: {drape: least_energy}, pins: [{vertices: [0, 1, 2, 3, 4, 5]}]})",
                    fabric);
    EXPECT_GT(scene.Point("strip", -2).y, last) << fabric;
    last = scene.Point("strip", -2).y;
  }
}

TEST(Air, SlowsAFlatSheetToItsTerminalSpeed) {
  SoftScene scene(
      "nodes: [{name: sheet, shape: {grid: {resolution: 5}}, cloth: "
      "{drag_coefficient: 2}}]");
  scene.Run(0.8);
  EXPECT_NEAR(scene.MomentumOf("sheet").y / 0.2,
              -std::sqrt(0.2 * kGravity / (0.6 * 2 * 1.02)), 2e-3);
}

TEST(Air, LiftsAndDragsAPlateAtAnAngle) {
  SoftScene scene(R"(
rate: 1000
gravity: [0, 0, 0]
nodes:
- {name: wind, field: {wind: {velocity: [0, 0, 5]}}}
- name: plate
  rotation: {euler_degrees: [30, 0, 0]}
  shape: {grid: {resolution: 3}}
  cloth: {area_density: 10, drag_coefficient: 1, lift_coefficient: 2})");
  scene.Step();
  const Vec3 force = scene.MomentumOf("plate") * 1000;
  const double pressure = 0.6 * 25;
  EXPECT_NEAR(force.z, pressure * (0.5 + 0.02), 0.02);
  EXPECT_NEAR(force.y, pressure * 2 * 0.5 * std::sqrt(0.75), 0.02);
}

TEST(Pressure, SwellsABalloonByLaplacesLaw) {
  for (const bool sealed : {false, true}) {
    SoftScene scene(R"(
gravity: [0, 0, 0]
nodes:
- name: balloon
  shape: {sphere: {radius: 0.5}}
  cloth: {fabric: rubber, pressure: 100, damping: 30, spacing: 0.15, sealed: $0})",
                    sealed ? "true" : "false");
    scene.Run(0.6);
    // The tension across a unit of width at rest is p r s^2 / 2.
    double stretch = 1;
    for (int i = 0; i < 50; ++i)
      stretch = 1 + 100 * 0.5 * std::pow(stretch, sealed ? -1 : 2) / (2 * 400);
    double mean = 0;
    const std::vector<Vec3> points = scene.Points("balloon");
    for (const Vec3 point : points) mean += Length(point) / 0.5 / points.size();
    EXPECT_NEAR(mean, stretch, 0.004) << sealed;
    EXPECT_TRUE(Near(scene.MomentumOf("balloon"), {}, 1e-3F));
  }
}

constexpr const char* kPulled = R"(
gravity: [0, 0, 0]
nodes:
- {name: hand, tracks: [{property: position.z, formula: 0.5 * t}]}
- name: strip
  shape: {grid: {size: [0.2, 0.5], resolution: [5, 11]}}
  cloth: {tear_strain: 0.2, pins: [{vertices: [0, 1, 2, 3, 4]}, {vertices: [-5, -4, -3, -2, -1], to: hand}]})";

TEST(Tearing, BeginsAtItsStrainAndLosesNoCloth) {
  SoftScene scene(kPulled);
  const std::shared_ptr<const Mesh> whole = scene.MeshOf("strip");
  scene.Run(0.15);
  EXPECT_EQ(scene.Signal("strip", "tears"), 0);
  EXPECT_EQ(scene.MeshOf("strip"), whole);
  scene.Run(1.2);
  EXPECT_GE(scene.Signal("strip", "tears"), 5);
  EXPECT_LT(scene.Signal("strip", "worst_strain"), 0.05);
  EXPECT_NEAR(scene.Signal("strip", "mass"), 0.02, 1e-6);

  const std::shared_ptr<const Mesh> torn = scene.MeshOf("strip");
  EXPECT_EQ(torn->triangles.size(), whole->triangles.size());
  EXPECT_EQ(torn->positions.size(), scene.Points("strip").size());
  EXPECT_EQ(torn->uvs.size(), torn->positions.size());
  scene.Step();
  EXPECT_EQ(scene.MeshOf("strip"), torn);
}

TEST(Tearing, GoesOnWithTheSameBitsAfterARestore) {
  SoftScene scene(kPulled);
  while (scene.Signal("strip", "tears") == 0) scene.Step();
  World restored = Must(World::Restore(
      std::make_shared<const Model>(SoftScene(kPulled).world().model()),
      scene.world().Save()));
  for (int i = 0; i < 20; ++i) {
    scene.Step();
    Must(restored.Step());
  }
  EXPECT_EQ(restored.Hash(), scene.world().Hash());
}

TEST(Seams, CloseInTheirTimeAndMakeATube) {
  SoftScene scene(R"(
nodes:
- name: sheet
  shape: {grid: {size: [0.2, 0.6], resolution: [3, 13]}}
  cloth: {self_collision: true, pins: [{vertices: [18, 19, 20]}],
          seams: [{vertices: [0, 1, 2], to_vertices: [-3, -2, -1], seconds: 0.5}]})");
  const auto gap = [&] {
    return Distance(scene.Point("sheet", 1), scene.Point("sheet", -2));
  };
  scene.Run(0.25);
  EXPECT_LT(gap(), 0.301);
  scene.Run(0.35);
  EXPECT_LT(gap(), 1e-3);
}

TEST(Fabric, IsWeldedAcrossATextureSeamAndKeepsItsFilesVertices) {
  SoftScene scene(R"(
nodes:
- name: sheet
  shape: {mesh: {vertices: [[0, 0, 0], [1, 0, 0], [0, 0, 1], [1, 0, 0], [1, 0, 1], [0, 0, 1]],
                 triangles: [0, 2, 1, 3, 5, 4]}}
  cloth: {pins: [{vertices: [0]}]})");
  scene.Run(1);
  const std::vector<Vec3> points = scene.Points("sheet");
  ASSERT_EQ(points.size(), 6);
  EXPECT_EQ(points[1], points[3]);
  EXPECT_EQ(points[2], points[5]);
  EXPECT_LT(points[4].y, -0.3);
  EXPECT_LT(Length(points[4]), 1.42);
}

}  // namespace
}  // namespace kinema::test
