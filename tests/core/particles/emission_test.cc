#include <cmath>
#include <set>
#include <variant>

#include "gtest/gtest.h"
#include "tests/core/particles/particles.h"

namespace kinema::test {
namespace {

TestWorld Weightless(std::string_view fields, double rate = 60) {
  return Scene("rate: $1\ngravity: [0, 0, 0]\nnodes: [{name: p, $0}]", fields,
               rate);
}

PointsDrawable Points(TestWorld& world) {
  return std::get<PointsDrawable>(world.Look("p").drawables.at(0).kind);
}

TEST(Emission, ARateIsExactWhateverTheStep) {
  for (const int rate : {7, 60, 1000}) {
    TestWorld world = Weightless("particles: {per_second: 10.5}", rate);
    world.Step(4 * rate);
    EXPECT_EQ(world.Signal("p", "count"), 42) << rate;
  }
}

TEST(Emission, AStreamIsEvenlySpacedWithinSteps) {
  TestWorld world = Weightless(
      "particles: {per_second: 100, velocity: [0, 5, 0]}, "
      "tracks: [{property: position.x, formula: 2 * t}]",
      3);
  world.Step(3);
  const std::vector<Particle> particles = Particles(world);
  ASSERT_EQ(particles.size(), 100);
  for (int i = 0; i < 100; ++i) {
    const float born = static_cast<float>(i + 1) / 100;
    EXPECT_TRUE(
        Near(particles[i].position, {2 * born, 5 * (1 - born), 0}, 1e-5F));
  }
}

TEST(Emission, ARateFollowsItsTrack) {
  TestWorld world = Weightless(
      "particles: {}, tracks: [{property: particles.per_second, formula: 2000 "
      "* t}]");
  world.Step(120);
  EXPECT_NEAR(world.Signal("p", "count"), 4000, 1);
}

TEST(Emission, BurstsComeAtTheirTimesAndRepeat) {
  TestWorld world = Weightless(
      "particles: {count: 1, bursts: [{time: 0, count: 10}, "
      "{time: 0.1, count: 100, every: 0.2}]}");
  for (int step = 0; step <= 40; ++step) {
    EXPECT_EQ(world.Signal("p", "count"), 11 + 100 * ((step + 6) / 12)) << step;
    world.Step();
  }
}

TEST(Emission, LifetimesGiveASteadyPopulationWithUniqueIds) {
  TestWorld world = Weightless("particles: {per_second: 600, lifetime: 0.5}");
  world.Step(100);
  const PointsDrawable points = Points(world);
  EXPECT_EQ(points.positions.size(), 300);
  const std::set<uint32_t> ids(points.ids.begin(), points.ids.end());
  EXPECT_EQ(ids.size(), 300);
  EXPECT_EQ(*ids.begin(), 700);
}

TEST(Emission, LifetimesVaryEvenly) {
  TestWorld world = Weightless(
      "particles: {count: 10000, lifetime: 1, lifetime_variation: 0.5}");
  for (const double expected : {10000, 10000, 7500, 5000, 2500, 0}) {
    world.Step(15);
    EXPECT_NEAR(world.Signal("p", "count"), expected, 150);
  }
}

TEST(Emission, SizeAndColourFollowTheLife) {
  TestWorld world = Weightless(
      "particles: {count: 1, lifetime: 1, radius: 0.1, size_over_life: [1, 3, "
      "0], color_over_life: [[1, 0, 0], [0, 0, 1, 0]]}");
  world.Step(15);
  const PointsDrawable points = Points(world);
  EXPECT_NEAR(points.radii[0], 0.2, 1e-6);
  EXPECT_NEAR(points.colors[0][0], 0.75 * 255, 1);
  EXPECT_NEAR(points.colors[0][2], 0.25 * 255, 1);
  EXPECT_NEAR(points.colors[0][3], 0.75 * 255, 1);
}

TEST(Emission, BirthsBeyondTheMostAreCounted) {
  TestWorld world = Weightless("particles: {per_second: 600, max_count: 250}");
  world.Step(60);
  EXPECT_EQ(world.Signal("p", "count"), 250);
  EXPECT_EQ(world.Signal("p", "dropped"), 350);
}

TEST(Emission, ASpreadFillsItsConeEvenlyAboutTheNodesAxis) {
  TestWorld world = Weightless(
      "rotation: {euler_degrees: [0, 0, -90]}, "
      "particles: {count: 20000, velocity: [0, 2, 0], spread_degrees: 60}");
  Vec3 mean;
  for (const auto& [position, velocity] : Particles(world)) {
    ASSERT_NEAR(Length(velocity), 2, 1e-5);
    ASSERT_GT(velocity.x, 1 - 1e-5);
    mean += velocity / 20000;
  }
  // The centre of a spherical cap is half-way up it.
  EXPECT_TRUE(Near(mean, {1.5F, 0, 0}, 0.02F));
}

TEST(Emission, ASurfaceThrowsAlongItsNormalInTheWorld) {
  TestWorld world = Weightless(
      "position: [1, 2, 3], scale: [2, 1, 1], shape: {sphere: {radius: 1}}, "
      "particles: {count: 100, emit_from: surface, outward_speed: 3}");
  for (const auto& [position, velocity] : Particles(world)) {
    const Vec3 p = position - Vec3{1, 2, 3};
    EXPECT_NEAR(p.x * p.x / 4 + p.y * p.y + p.z * p.z, 1, 1e-5);
    EXPECT_TRUE(Near(velocity, Normalized(Vec3{p.x / 4, p.y, p.z}) * 3, 1e-4F));
  }
}

TEST(Emission, EveryKindOfShapeEmitsWithinItsBounds) {
  constexpr const char* kTriangle =
      "mesh: {vertices: [[-0.5, 0, 0], [0.5, 0, 0], [0, 0.5, 0]], "
      "triangles: [0, 1, 2]}";
  for (const char* shape :
       {"sphere: {}", "box: {}", "capsule: {}", "cylinder: {}", "grid: {}",
        "curve: {points: [[-0.5, 0, 0], [0.5, 0.5, 0]]}", kTriangle}) {
    TestWorld world = Weightless(
        fmt::format("shape: {{{}}}, particles: {{count: 2000}}", shape));
    Bounds bounds;
    for (const Particle& p : Particles(world)) bounds.Grow(p.position);
    const Vec3 reach = Max(Abs(bounds.min), Abs(bounds.max));
    EXPECT_NEAR(reach[LargestAxis(reach)], 0.48, 0.0201) << shape;
  }
}

TEST(Emission, TheEmittersVelocityIsInherited) {
  TestWorld world = Weightless(
      "particles: {per_second: 60, inherit_velocity: 0.5}, "
      "tracks: [{property: position.z, formula: 4 * t}]");
  world.Step(3);
  EXPECT_TRUE(Near(Only(world).velocity, {0, 0, 2}, 1e-5F));
}

TEST(Emission, EachCopyEmitsTheFullCount) {
  TestWorld world =
      Weightless("copies: {count: [3, 1, 1]}, particles: {count: 5}");
  std::multiset<float> places;
  for (const Particle& p : Particles(world)) places.insert(p.position.x);
  for (const float x : {0.0F, 1.0F, 2.0F}) EXPECT_EQ(places.count(x), 5);
}

TEST(Emission, TheSeedChoosesTheRandomNumbers) {
  const auto first = [](int seed) {
    TestWorld world = Scene(
        "seed: $0\nnodes: [{name: p, shape: {box: {}}, particles: {count: 1}}]",
        seed);
    return Only(world).position;
  };
  EXPECT_EQ(first(1), first(1));
  EXPECT_NE(first(1), first(2));
}

}  // namespace
}  // namespace kinema::test
