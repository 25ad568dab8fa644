#include <cmath>
#include <string>

#include "gtest/gtest.h"
#include "hwy/targets.h"
#include "tests/core/particles/particles.h"

namespace kinema::test {
namespace {

// Kepler's circular orbit of radius 1 and speed 1.
TestWorld Orbit(const std::string& integrator, int rate) {
  return Scene(R"(
rate: $0
gravity: [0, 0, 0]
nodes:
  - {name: sun, field: {attractor: {strength: 1, radius: 1e-6}}}
  - name: p
    position: [1, 0, 0]
    particles: {count: 1, velocity: [0, 1, 0], integrator: $1, substeps: 1})",
               rate, integrator);
}

float OrbitError(const std::string& integrator, int rate) {
  TestWorld world = Orbit(integrator, rate);
  world.Step(2 * rate);
  return Distance(Only(world).position, {std::cos(2.0F), std::sin(2.0F), 0});
}

// A throw against drag k in a wind w, and its closed form at t = 1.
float ThrowError(const std::string& integrator, int rate, double k) {
  TestWorld world = Scene(R"(
rate: $0
nodes:
  - {name: breeze, field: {wind: {velocity: [2, 0, 0]}}}
  - name: p
    particles: {count: 1, velocity: [0, 8, 1], drag: $2, integrator: $1, substeps: 1})",
                          rate, integrator, k);
  world.Step(rate);
  const auto exact = [&](double launch, double wind, double gravity) {
    if (k == 0) return static_cast<float>(launch + gravity / 2);
    const double terminal = wind + gravity / k;
    return static_cast<float>(terminal -
                              (launch - terminal) * std::expm1(-k) / k);
  };
  return Distance(Only(world).position,
                  {exact(0, 2, 0), exact(8, 0, -9.81), exact(1, 0, 0)});
}

struct Method {
  std::string name;
  // Coarse enough that rounding is far below the method's own error.
  int rate;
  double order;
};

class Integrators : public testing::TestWithParam<Method> {};

TEST_P(Integrators, ShowTheirOrderOfConvergenceOnAnOrbit) {
  const auto& [name, rate, order] = GetParam();
  EXPECT_NEAR(std::log2(OrbitError(name, rate) / OrbitError(name, 2 * rate)),
              order, 0.07 * order);
}

INSTANTIATE_TEST_SUITE_P(, Integrators,
                         testing::Values(Method{"explicit_euler", 100, 1},
                                         Method{"average_velocity", 100, 1},
                                         Method{"semi_implicit", 100, 1},
                                         Method{"exponential", 4, 2},
                                         Method{"rk4", 3, 4}),
                         [](const auto& test) { return test.param.name; });

TEST(Drag, IsSolvedInClosedFormOrToTheMethodsOrder) {
  EXPECT_LT(ThrowError("exponential", 10, 1), 1e-5);
  for (const auto& [name, rate, order] :
       {Method{"explicit_euler", 100, 1}, Method{"average_velocity", 100, 1},
        Method{"semi_implicit", 100, 1}, Method{"rk4", 3, 4}}) {
    EXPECT_NEAR(
        std::log2(ThrowError(name, rate, 1) / ThrowError(name, 2 * rate, 1)),
        order, 0.07 * order)
        << name;
  }
}

TEST(ConstantForce, IsExactExceptForTheTwoEulerMethods) {
  for (const char* name : {"average_velocity", "exponential", "rk4"}) {
    EXPECT_LT(ThrowError(name, 10, 0), 1e-5) << name;
  }
  for (const char* name : {"explicit_euler", "semi_implicit"}) {
    EXPECT_NEAR(ThrowError(name, 10, 0), 9.81 * 0.1 / 2, 1e-5) << name;
  }
}

TEST(Orbits, KeepTheirEnergyOnlyUnderSymplecticMethods) {
  const auto energy_after = [](const char* integrator) {
    TestWorld world = Orbit(integrator, 20);
    world.Step(2000);
    const auto [position, velocity] = Only(world);
    return SquaredLength(velocity) / 2 - 1 / Length(position);
  };
  EXPECT_NEAR(energy_after("semi_implicit"), -0.5, 0.005);
  EXPECT_NEAR(energy_after("exponential"), -0.5, 1e-4);
  EXPECT_GT(energy_after("explicit_euler"), -0.3);
}

TEST(StiffDrag, ReachesTerminalVelocityWithoutTuning) {
  for (const auto& [integrator, drag] :
       {std::pair{"exponential", 1e5}, {"explicit_euler", 1e3}, {"rk4", 1e3}}) {
    TestWorld world = Scene(
        "nodes: [{name: p, particles: {count: 1, velocity: [50, 0, 0], "
        "integrator: $0, drag: $1}}]",
        integrator, drag);
    world.Step(10);
    EXPECT_TRUE(Near(Only(world).velocity * static_cast<float>(drag),
                     {0, -9.81F, 0}, 1e-3F))
        << integrator;
  }
}

TEST(Divergence, StopsTheWorldAndNamesTheNodeAndStep) {
  TestWorld world = Scene(
      "nodes: [{name: p, particles: {count: 1, drag: 1e9, substeps: 1, "
      "integrator: explicit_euler}}]");
  absl::Status status;
  for (int i = 0; i < 100 && status.ok(); ++i) status = world.world().Step();
  EXPECT_TRUE(absl::IsAborted(status));
  EXPECT_TRUE(
      Fails(status,
            {"\"p\"", fmt::format("step {}", world.world().step()), "finite"}));
}

TEST(VectorWidth, ChangesNoBitAmongTargetsWithFusedMultiplyAdd) {
  if ((hwy::SupportedTargets() & HWY_AVX3) == 0) {
    GTEST_SKIP() << "this processor has one width of vector only";
  }
  const auto hash_on = [](int64_t target) {
    hwy::SetSupportedTargetsForTest(target);
    TestWorld world = Scene(R"(
nodes:
  - {name: floor, shape: {plane: {}}, collider: {restitution: 0.5}}
  - {name: rock, shape: {sphere: {}}, collider: {}}
  - {name: gusts, field: {turbulence: {}, affects: [q]}}
  - {name: p, position: [0, 1, 0], particles: {count: 301, outward_speed: 2, drag: 1}}
  - {name: q, position: [0, 1, 0], particles: {per_second: 500, outward_speed: 2}})");
    world.Step(60);
    hwy::SetSupportedTargetsForTest(0);
    return world.world().Hash();
  };
  EXPECT_EQ(hash_on(HWY_AVX2), hash_on(HWY_AVX3));
}

}  // namespace
}  // namespace kinema::test
