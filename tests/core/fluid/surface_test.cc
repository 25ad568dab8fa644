#include <cmath>
#include <map>
#include <utility>
#include <vector>

#include "core/base/random.h"
#include "core/geometry/iso_surface.h"
#include "tests/core/fluid/fluid_scene.h"

namespace kinema::test {
namespace {

// Each edge is run along exactly once each way.
bool IsManifold(const Mesh& mesh) {
  std::map<std::pair<uint32_t, uint32_t>, int> runs;
  for (const Triangle& triangle : mesh.triangles) {
    for (int i = 0; i < 3; ++i) ++runs[{triangle[i], triangle[(i + 1) % 3]}];
  }
  return std::ranges::all_of(runs, [&](const auto& run) {
    return run.second == 1 &&
           runs.contains({run.first.second, run.first.first});
  });
}

// Over the eight blocks around the origin.
template <typename Distance>
Mesh SurfaceAroundOrigin(const Distance& distance) {
  std::vector<Cell> blocks;
  blocks.reserve(8);
  for (int i = 0; i < 8; ++i)
    blocks.push_back({-(i & 1), -(i >> 1 & 1), -(i >> 2)});
  return ExtractIsoSurface(blocks, [&](size_t number, IsoBlock& block) {
    for (int i = 0; std::cmp_less(i, block.samples.size()); ++i) {
      const Cell at = {i % IsoBlock::kSide,
                       i / IsoBlock::kSide % IsoBlock::kSide,
                       i / IsoBlock::kSide / IsoBlock::kSide};
      block.samples[i] =
          distance(GridLayout::ToVec3(at) +
                   GridLayout::ToVec3(blocks[number]) * IsoBlock::kCells);
    }
  });
}

TEST(IsoSurface, OfABallLiesOnItAndHoldsItsVolume) {
  Mesh mesh = SurfaceAroundOrigin([](Vec3 at) { return Length(at) - 6.3F; });
  EXPECT_TRUE(IsManifold(mesh));
  for (const Vec3 point : mesh.positions) ASSERT_NEAR(Length(point), 6.3, 0.04);
  const double volume = 4 * kPi / 3 * std::pow(6.3, 3);
  EXPECT_NEAR(EnclosedVolume(mesh), volume, 0.02 * volume);
  SmoothClosedMesh(3, mesh);
  EXPECT_NEAR(EnclosedVolume(mesh), volume, 0.02 * volume);
}

TEST(IsoSurface, IsManifoldInEveryCaseOfACube) {
  for (uint64_t seed = 0; seed < 3; ++seed) {
    const Mesh mesh = SurfaceAroundOrigin([&](Vec3 at) {
      const Vec3 far = Abs(at);
      if (far[LargestAxis(far)] == IsoBlock::kCells) return 1.0F;
      const auto key =
          static_cast<uint64_t>(Dot(at + Vec3::All(8), {1, 17, 289}));
      return Random(seed, 0, 0, key).Signed();
    });
    EXPECT_GT(mesh.triangles.size(), 9000);
    EXPECT_TRUE(IsManifold(mesh)) << seed;
  }
}

TEST(LiquidSurface, IsWatertightAndHoldsTheLiquidsVolume) {
  for (const char* method : {"sph", "apic"}) {
    FluidScene scene(R"(
gravity: [0, 0, 0]
nodes:
- {name: water, position: [5, 1, 0], rotation: {euler_degrees: [0, 30, 10]}, shape: {box: {size: 0.4}}, liquid: {method: $0}})",
                     method);
    scene.Step();
    const auto [mesh, vertices] = std::get<MeshDrawable>(
        scene.Look("water", {.vertices = true, .surfaces = true})
            .drawables.at(0)
            .kind);
    EXPECT_TRUE(IsManifold(*mesh));
    EXPECT_NEAR(EnclosedVolume(*mesh) / 0.064, 1, 0.08) << method;
    EXPECT_TRUE(Near(BoundsOf(mesh->positions).center(), {}, 0.01F));
    EXPECT_TRUE(Near(BoundsOf(vertices.positions).center(), {5, 1, 0}, 0.01F));
  }
}

TEST(LiquidSurface, ShowsALoneDropWhereverItIsAndFollowsItsProperty) {
  FluidScene scene(
      "nodes: [{name: drop, shape: {box: {size: 0.05}}, liquid: {velocity: "
      "[0.7, 0, 0.4]}}]");
  EXPECT_TRUE(std::holds_alternative<PointsDrawable>(
      scene.Look("drop").drawables.at(0).kind));
  Must(scene.Set("drop.liquid.surface", "1"));
  for (int step = 0; step < 10; ++step) {
    scene.Step();
    ASSERT_TRUE(IsManifold(*scene.MeshOf("drop")));
    ASSERT_GT(EnclosedVolume(*scene.MeshOf("drop")), 0);
  }
}

}  // namespace
}  // namespace kinema::test
