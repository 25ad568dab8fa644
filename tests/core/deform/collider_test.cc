#include "tests/core/deform/shaped.h"

namespace kinema::test {
namespace {

// The lowest and the mean height of what a node is made of.
std::pair<float, float> HeightsOf(TestWorld& scene, std::string_view node) {
  const NodeFrame frame = scene.Look(node);
  std::span<const Vec3> points(&frame.world.origin, 1);
  if (const auto* drops =
          std::get_if<PointsDrawable>(&frame.drawables.at(0).kind))
    points = drops->positions;
  if (const auto* mesh = std::get_if<MeshDrawable>(&frame.drawables[0].kind);
      mesh != nullptr && !frame.drawables[0].instances)
    points = mesh->vertices.positions;
  if (frame.drawables[0].instances)
    points = frame.drawables[0].instances.value_or(Instances()).positions;
  float sum = 0;
  for (const Vec3 point : points) sum += point.y;
  return {BoundsOf(points).min.y, sum / static_cast<float>(points.size())};
}

constexpr const char* kRiders = R"(
    - {name: dust, position: [-1, 0.1, -1], shape: {box: {size: [0.4, 0.05, 0.4]}}, particles: {count: 50, radius: 0.005}}
    - {name: crate, position: [1, 0.15, -1], shape: {box: {size: 0.2}}, rigid: {}}
    - {name: sheet, position: [-1, 0.05, 1], shape: {grid: {size: 0.4, resolution: 7}}, cloth: {}}
    - {name: honey, position: [1, 0.1, 1], shape: {box: {size: 0.2}}, liquid: {viscosity: 100}}
    - {name: walker, position: [0, 0.1, 0], crowd: {map_spacing: 0.5}})";

TEST(DeformingColliders, LiftWhatEverySolverHasOnThem) {
  for (const std::string floor :
       {"shape: {box: {size: [4, 1, 4]}, segments: 8}, deformers: [{formula: "
        "{position: 'x, y + max(t - 0.5, 0) * 0.4 * (y + 0.5), z'}}]",
        "implicit: {spacing: 0.2, parts: [{box: {size: [4, 1, 4]}}]}, tracks: "
        "[{property: 'implicit.parts[0].box.size.y', formula: '1 + max(t - "
        "0.5, 0) * 0.8'}]"}) {
    TestWorld scene = Must(TestWorld::FromText(
        "nodes:\n    - {name: floor, position: [0, -0.5, 0], collider: {}, " +
        floor + "}" + kRiders));
    scene.Step(120);
    for (const char* rider : {"dust", "crate", "sheet", "honey", "walker"}) {
      const auto [lowest, mean] = HeightsOf(scene, rider);
      EXPECT_GT(lowest, 0.59) << rider << " on " << floor;
      EXPECT_LT(mean, 0.72) << rider << " on " << floor;
    }
  }
}

TEST(DeformingColliders, ThrowParticlesAtTheirOwnSpeed) {
  TestWorld scene = Must(TestWorld::FromText(R"(nodes:
    - {name: skin, shape: {grid: {size: 2, resolution: 9}}, collider: {}, deformers: [{formula: {position: "x, clamp(6 * t - 1, 0, 0.5), z"}}]}
    - {name: dust, position: [0.1, 0.011, 0.2], particles: {count: 1, radius: 0.01}})"));
  scene.Step(15 + 37);
  EXPECT_NEAR(HeightsOf(scene, "dust").first, 0.51 + 36 / (2 * 9.81), 0.1);
}

TEST(DeformingColliders, ARisingSlabLiftsABodyAtItsOwnSpeed) {
  for (const int speed : {1, 3, 5}) {
    TestWorld scene = Must(TestWorld::FromText(
        Filled("nodes: [{name: slab, position: [0, -0.1, 0], collider: {}, "
               "shape: {box: {size: [2, 0.2, 2]}, segments: 4}, deformers: "
               "[{formula: {position: 'x, y + $0 * t, z'}}]}, {name: a, "
               "position: [0, 0.1, 0], shape: {box: {size: 0.2}}, rigid: {}}]",
               speed)));
    scene.Step(60);
    EXPECT_NEAR(scene.Look("a").world.origin.y, speed + 0.1, 0.03);
  }
}

}  // namespace
}  // namespace kinema::test
