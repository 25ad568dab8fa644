#include "core/geometry/sweep.h"

#include <set>
#include <vector>

#include "core/geometry/bounding_tree.h"
#include "gtest/gtest.h"
#include "tests/core/geometry/solids.h"
#include "tests/support/matchers.h"

namespace kinema::test {
namespace {

TEST(Proximity, LeadsToTheSurfaceAndNothingIsNearer) {
  Random random(1, 0, 0, 0);
  for (const Shape& shape : kSolids) {
    for (int i = 0; i < 300; ++i) {
      const Vec3 point = InCube(random, 1.2F);
      const auto [distance, normal] = ProximityToPrimitive(shape, point);
      const bool inside = IsInside(shape, point);
      ASSERT_EQ(distance < 0, inside);
      const Vec3 foot = point - normal * distance;
      EXPECT_TRUE(IsInside(shape, foot * 0.999F));
      EXPECT_FALSE(IsInside(shape, foot * 1.001F));
      for (int j = 0; j < 30; ++j) {
        const Vec3 nearer = point + random.Direction() * distance * 0.99F;
        ASSERT_EQ(IsInside(shape, nearer), inside);
      }
    }
  }
}

TEST(Proximity, ToATriangleMatchesADenseSearch) {
  constexpr int kSteps = 100;
  Random random(2, 0, 0, 0);
  for (int i = 0; i < 60; ++i) {
    const Vec3 a = InCube(random, 1), b = InCube(random, 1);
    // Some have no area.
    const Vec3 c = i % 10 == 0 ? b : InCube(random, 1);
    const Vec3 point = InCube(random, 1);
    float least = kInfinity;
    for (int u = 0; u <= kSteps; ++u) {
      for (int v = 0; u + v <= kSteps; ++v) {
        const Vec3 on = a + ((b - a) * u + (c - a) * v) / kSteps;
        least = std::min(least, Distance(on, point));
      }
    }
    const float distance = ProximityToTriangle({a, b, c}, point).distance;
    EXPECT_LE(distance, least + 1e-5F);
    EXPECT_GE(distance, least - 0.01F);
  }
}

// The share of the way at which a point first changes sides, by small steps.
std::optional<float> March(const Shape& shape, Vec3 from, Vec3 to) {
  constexpr int kSteps = 2000;
  for (int i = 1; i <= kSteps; ++i) {
    const float share = static_cast<float>(i) / kSteps;
    if (IsInside(shape, Lerp(from, to, share)) != IsInside(shape, from)) {
      return share;
    }
  }
  return std::nullopt;
}

TEST(Sweeps, MeetEachShapeWhereMarchingDoesFromOutsideAndInside) {
  const Surface surface(Octahedron());
  std::vector<Shape> shapes(kSolids.begin(), kSolids.end());
  shapes.push_back({.kind = ShapeKind::kMesh, .surface = &surface});
  Random random(3, 0, 0, 0);
  for (const Shape& shape : shapes) {
    int hits = 0;
    for (int i = 0; i < 200; ++i) {
      const BallSweep ball = {.from = InCube(random, 1),
                              .to = InCube(random, 1.5F),
                              .radius = 1e-5F,
                              .tolerance = 1e-6F,
                              .hollow = true};
      const std::optional<float> expected = March(shape, ball.from, ball.to);
      const std::optional<SweepHit> hit = Sweep(shape, ball);
      ASSERT_EQ(hit.has_value(), expected.has_value()) << ball.from << ball.to;
      if (!hit) continue;
      ++hits;
      EXPECT_NEAR(hit->fraction, expected.value(), 1e-3);
      EXPECT_LT(Dot(hit->normal, ball.to - ball.from), 0);
    }
    EXPECT_GT(hits, 40);
  }
}

TEST(Sweeps, KeepTheBallRoundWhenTheShapeIsScaled) {
  // A unit box, four times as tall in the world.
  const Affine to_local = ToAffine({.scale = {1, 0.25F, 1}});
  const SweepHit hit = Sweep({.kind = ShapeKind::kBox, .size = Vec3::All(1)},
                             {.from = to_local.Point({0, 10, 0}),
                              .to = {},
                              .radius = 0.5F,
                              .tolerance = 1e-5F,
                              .to_local = to_local})
                           .value();
  EXPECT_NEAR(hit.fraction, (10 - 2.5) / 10, 1e-5);
}

TEST(BoundingTrees, FindExactlyTheBoxesThatOverlap) {
  Random random(4, 0, 0, 0);
  const auto any_box = [&](float size) {
    const Vec3 corner = InCube(random, 5);
    return Bounds{corner, corner + Abs(InCube(random, size))};
  };
  for (const uint32_t count : {0, 1, 2, 500}) {
    std::vector<Bounds> boxes(count);
    for (Bounds& box : boxes) box = any_box(1);
    BoundingTree tree;
    tree.Build(boxes);
    for (int i = 0; i < 50; ++i) {
      const Bounds query = any_box(6);
      std::multiset<uint32_t> found, expected;
      tree.ForEachOverlap(query, [&](uint32_t box) { found.insert(box); });
      for (uint32_t box = 0; box < count; ++box) {
        if (boxes[box].Overlaps(query)) expected.insert(box);
      }
      EXPECT_EQ(found, expected);
    }
  }
}

}  // namespace
}  // namespace kinema::test
