#include <cmath>
#include <string>

#include "gtest/gtest.h"
#include "tests/core/particles/particles.h"

namespace kinema::test {
namespace {

// What a particle at rest at `point` feels from the node with these fields: one
// explicit Euler step of a second turns acceleration into velocity.
Vec3 Felt(const std::string& fields, Vec3 point, double drag = 0) {
  TestWorld world = Scene(R"(
rate: 1
gravity: [0, 0, 0]
nodes:
  - {name: f, $0}
  - {name: other}
  - name: p
    position: [$1, $2, $3]
    particles: {count: 1, drag: $4, integrator: explicit_euler, substeps: 1})",
                          fields, point.x, point.y, point.z, drag);
  world.Step();
  return Only(world).velocity;
}

TEST(Fields, GravityTurnsWithItsNode) {
  EXPECT_TRUE(Near(Felt("rotation: {euler_degrees: [0, 0, 90]}, "
                        "field: {gravity: {acceleration: [3, 0, 0]}}",
                        {}),
                   {0, 3, 0}, 1e-5F));
}

TEST(Fields, WindActsOnlyThroughDrag) {
  const std::string wind = "field: {wind: {velocity: [4, 0, 0]}}";
  EXPECT_EQ(Felt(wind, {}), Vec3());
  EXPECT_TRUE(Near(Felt(wind, {}, 0.5), {2, 0, 0}, 1e-6F));
}

TEST(Fields, DragAddsToAParticlesOwn) {
  TestWorld world = Scene(R"(
gravity: [0, 0, 0]
nodes:
  - {name: air, field: {drag: {rate: 1.5}}}
  - {name: p, particles: {count: 1, velocity: [1, 0, 0], drag: 0.5}})");
  world.Step(60);
  EXPECT_NEAR(Only(world).velocity.x, std::exp(-2), 1e-6);
}

TEST(Fields, AnAttractorFollowsEachFalloff) {
  for (const auto& [falloff, power] :
       {std::pair{"constant", 0}, {"inverse", 1}, {"inverse_square", 2}}) {
    const auto size =
        static_cast<float>(6 * 2 / std::pow(4 + 0.25, (power + 1) / 2.0));
    EXPECT_TRUE(Near(Felt(std::string("position: [1, 0, 0], field: {attractor: "
                                      "{strength: 6, radius: 0.5, falloff: ") +
                              falloff + "}}",
                          {1, 2, 0}),
                     {0, -size, 0}, 1e-5F));
  }
}

TEST(Fields, AVortexSwirlsAnticlockwiseAndPeaksAtItsRadius) {
  const std::string vortex =
      "field: {vortex: {strength: 5, radius: 2, pull: 1}}";
  EXPECT_TRUE(Near(Felt(vortex, {2, 7, 0}), {-1, 0, -5}, 1e-5F));
  EXPECT_TRUE(Near(Felt(vortex, {0, 0, 4}), {4, 0, -0.8F}, 1e-5F));
  EXPECT_EQ(Felt(vortex, {0, 1, 0}), Vec3());
}

TEST(Fields, TurbulenceHasItsStrengthAndNoDivergence) {
  TestWorld world = Scene(R"(
rate: 1
gravity: [0, 0, 0]
nodes:
  - {name: f, field: {turbulence: {strength: 3}}}
  - name: p
    shape: {box: {size: 100}}
    particles: {count: 20000, integrator: explicit_euler, substeps: 1})");
  world.Step();
  EXPECT_NEAR(std::sqrt(2 * world.Signal("p", "kinetic_energy") / 20000), 3,
              0.05);

  constexpr float kStep = 0.002F;
  const std::string field = "field: {turbulence: {strength: 3}}";
  float divergence = 0, size = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3 point = {0.3F, 0.7F, -0.2F}, step = Vec3::Axis(axis) * kStep;
    const Vec3 slope =
        (Felt(field, point + step) - Felt(field, point - step)) / (2 * kStep);
    divergence += slope[axis];
    size += Length(slope);
  }
  EXPECT_GT(size, 5);
  EXPECT_LT(std::abs(divergence), 0.002 * size);
}

TEST(Fields, AShapeConfinesOneAndFadesItIn) {
  const std::string lift = "field: {gravity: {acceleration: [0, 1, 0]}";
  for (const std::string shape :
       {"sphere: {radius: 1}", "box: {size: 2}", "capsule: {radius: 1}",
        "cylinder: {radius: 1, length: 4}"}) {
    const std::string node =
        fmt::format("position: [5, 0, 0], shape: {{{}}}, {}", shape, lift);
    EXPECT_EQ(Felt(node + "}", {5.99F, 0, 0}).y, 1) << shape;
    EXPECT_EQ(Felt(node + "}", {6.01F, 0, 0}).y, 0) << shape;
    EXPECT_NEAR(Felt(node + ", fade: 0.5}", {5.75F, 0, 0}).y, 0.5, 1e-5);
  }
}

TEST(Fields, ActOnlyOnTheNodesThatTheyName) {
  const std::string lift = "field: {gravity: {acceleration: [0, 1, 0]}, ";
  EXPECT_EQ(Felt(lift + "affects: [other]}", {}).y, 0);
  EXPECT_EQ(Felt(lift + "affects: [other, p]}", {}).y, 1);
}

TEST(Fields, EachCopyActs) {
  EXPECT_TRUE(Near(Felt("copies: {count: [2, 1, 1], spacing: 2}, field: "
                        "{attractor: {falloff: constant, radius: 1e-6}}",
                        {1, 1, 0}),
                   {0, -std::sqrt(2.0F), 0}, 1e-5F));
}

TEST(Fields, ATrackedOneIsFollowedThroughTheStep) {
  TestWorld world = Scene(R"(
gravity: [0, 0, 0]
tracks: [{property: gravity.x, formula: 6 * t}]
nodes: [{name: p, particles: {count: 1}}])");
  world.Step(60);
  EXPECT_NEAR(Only(world).velocity.x, 3, 1e-5);
  EXPECT_NEAR(Only(world).position.x, 1, 2e-4);
}

}  // namespace
}  // namespace kinema::test
