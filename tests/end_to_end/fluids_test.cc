// Fluids from the command line.

#include <string>

#include "tests/end_to_end/kinema_fixture.h"

namespace kinema::test {
namespace {

using Fluids = KinemaTest;

TEST_F(Fluids, ALiquidHasPointsAndAGasHasAVolume) {
  Write("fluids.yaml", R"(nodes:
  - {name: water, position: [0, 5, 0], shape: {box: {size: 0.1}}, liquid: {}}
  - {name: air, shape: {box: {size: [1, 0.5, 0]}}, gas: {spacing: 0.25, opacity: 3}}
  - {name: fog, shape: {box: {size: 9}}, gas_source: {smoke: 2, velocity: [1, 0, 0]}}
)");
  const Json nodes = Frame({"run", "fluids.yaml", "--time=0.5"}).at("nodes");
  ASSERT_EQ(nodes.at("water").at("points").size(), 8);
  EXPECT_TRUE(Near(nodes["water"]["points"][0],
                   {-0.025, 4.975 - 9.81 / 8, -0.025}, 0.02));
  EXPECT_EQ(nodes["water"].at("signals").at("density_error"), 0);
  const Json& volume = nodes.at("air").at("volume");
  EXPECT_EQ(volume.at("resolution"), Json({4, 2, 1}));
  EXPECT_NEAR(volume.at("density").at(7), 6, 1e-3);
  EXPECT_TRUE(Near(volume.at("velocities").at(7), {1, 0, 0}, 1e-3));
  EXPECT_THAT(Output({"run", "fluids.yaml"}),
              testing::HasSubstr("4 x 2 x 1 cells"));
}

}  // namespace
}  // namespace kinema::test
