#include "core/geometry/sampling.h"

#include <vector>

#include "gtest/gtest.h"
#include "tests/core/geometry/solids.h"
#include "tests/support/matchers.h"

namespace kinema::test {
namespace {

constexpr int kSamples = 20000;

std::vector<ShapeSample> Draw(const Shape& shape, bool by_volume) {
  const ShapeSampler sampler(shape.surface, by_volume);
  Random random(1, 0, 0, 0);
  std::vector<ShapeSample> samples(kSamples);
  for (ShapeSample& sample : samples) sample = sampler.Sample(shape, random);
  return samples;
}

template <typename Predicate>
double ShareThat(const std::vector<ShapeSample>& samples, Predicate holds) {
  return static_cast<double>(std::ranges::count_if(samples, holds)) / kSamples;
}

TEST(Sampling, VolumesHaveTheMomentsOfRejectionSampling) {
  const Surface surface(Octahedron());
  std::vector<Shape> shapes(kSolids.begin(), kSolids.end());
  shapes.push_back({.kind = ShapeKind::kMesh, .surface = &surface});
  for (const Shape& shape : shapes) {
    Vec3 mean, spread, expected;
    for (const auto& [point, outward] : Draw(shape, true)) {
      ASSERT_TRUE(IsInside(shape, point * 0.9999F)) << point;
      mean += point / kSamples;
      spread += Abs(point) / kSamples;
    }
    Random random(2, 0, 0, 0);
    for (int kept = 0; kept < kSamples;) {
      const Vec3 point = InCube(random, 1);
      if (!IsInside(shape, point)) continue;
      expected += Abs(point) / kSamples;
      ++kept;
    }
    EXPECT_TRUE(Near(mean, {}, 0.015F));
    EXPECT_TRUE(Near(spread, expected, 0.01F));
  }
}

TEST(Sampling, SurfacePointsLieOnTheSurfaceWithItsNormal) {
  for (const Shape& shape : kSolids) {
    EXPECT_GT(ShareThat(Draw(shape, false),
                        [&](const ShapeSample& s) {
                          const Vec3 nudge = s.outward * 1e-4F;
                          return IsInside(shape, s.point - nudge) &&
                                 !IsInside(shape, s.point + nudge);
                        }),
              0.9999);
  }
}

TEST(Sampling, FacesGetSharesByTheirArea) {
  const auto on_ends = [](const ShapeSample& s) { return s.outward.y != 0; };
  EXPECT_NEAR(ShareThat(Draw(kSolids[1], false), on_ends), 0.5 / 2.9, 0.01);
  EXPECT_NEAR(ShareThat(Draw(kSolids[2], false), on_ends), 0.8 / 1.8, 0.01);
  EXPECT_NEAR(ShareThat(Draw(kSolids[3], false), on_ends), 0.7 / 1.6, 0.01);

  const Surface unequal(std::make_shared<Mesh>(
      Mesh{.positions = {{0, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {3, 0, 0}},
           .triangles = {{0, 1, 2}, {0, 3, 1}}}));
  EXPECT_NEAR(
      ShareThat(Draw({.kind = ShapeKind::kMesh, .surface = &unequal}, false),
                [](const ShapeSample& s) { return s.point.x > 0; }),
      0.75, 0.01);
}

TEST(Sampling, CurvesAreSampledByLength) {
  const Surface bent(std::make_shared<Mesh>(Mesh{
      .positions = {{0, 0, 0}, {1, 0, 0}, {1, 4, 0}}, .curve_sizes = {3}}));
  EXPECT_NEAR(
      ShareThat(Draw({.kind = ShapeKind::kCurve, .surface = &bent}, false),
                [](const ShapeSample& s) { return s.point.y > 0; }),
      0.8, 0.01);
}

TEST(Meshes, AreClosedOnlyWithoutAHole) {
  const std::shared_ptr<Mesh> mesh = Octahedron();
  EXPECT_TRUE(IsClosed(*mesh));
  mesh->triangles.pop_back();
  EXPECT_FALSE(IsClosed(*mesh));
}

TEST(Meshes, AGridIsNumberedAlongXAndFacesUp) {
  const Mesh grid = MakeGrid({4, 2}, 3, 2);
  EXPECT_EQ(grid.positions[0], (Vec3{-2, 0, -1}));
  EXPECT_EQ(grid.positions[1], (Vec3{0, 0, -1}));
  EXPECT_EQ(grid.positions[5], (Vec3{2, 0, 1}));
  Vec3 area;
  for (size_t i = 0; i < grid.triangles.size(); ++i) {
    const auto [a, b, c] = grid.Corners(i);
    area += Cross(b - a, c - a) / 2;
  }
  EXPECT_TRUE(Near(area, {0, 8, 0}, 1e-6F));
}

}  // namespace
}  // namespace kinema::test
