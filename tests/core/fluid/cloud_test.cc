#include <cmath>

#include "tests/core/fluid/fluid_scene.h"

namespace kinema::test {
namespace {

TEST(Moisture, CondensesAtTheLiftingCondensationLevel) {
  // At 20 °C, these humidities have dew points of 14.4 and 9.3 °C. By Espy's
  // rule the base is 125 m up for each degree between.
  for (const auto& [humidity, base] : {std::pair(0.7, 700.0), {0.5, 1340.0}}) {
    FluidScene scene(R"(
rate: 0.2
nodes:
- {name: air, position: [0, 1000, 0], shape: {box: {size: [100, 2000, 0]}},
   gas: {spacing: 25, buoyancy: 0, closed: true, moisture: {humidity: $0},
         sides: {bottom: {velocity: [0, 2, 0]}, top: {open: true}}}})",
                     humidity);
    scene.Run(1200);
    const Cells cells = scene.CellsOf("air");
    const auto first =
        std::ranges::find_if(cells.density, [](float x) { return x > 0; });
    ASSERT_NE(first, cells.density.end());
    EXPECT_NEAR(cells.CenterOf(first - cells.density.begin()).y + 1000, base,
                0.06 * base);
  }
}

TEST(Cloud, WithoutTurbulenceIsItsPuffAndDriftsRoundItsBox) {
  for (const char* style : {"kernels", "ellipsoids"}) {
    FluidScene scene(R"(
nodes:
- {name: cloud, shape: {box: {size: [12, 4, 6]}},
   cloud: {style: $0, spacing: 0.15, turbulence: 0, drift: [3, 0, 0], puffs: [{position: [-2, 0.3, 0], radius: [1.5, 1, 1.2]}]}})",
                     style);
    EXPECT_NEAR(scene.Signal("cloud", "volume") / (4 * kPi / 3 * 1.8), 1, 0.2)
        << style;
    EXPECT_TRUE(Near(scene.CellsOf("cloud").Centroid(), {-2, 0.3F, 0}, 0.02F));
    scene.Run(1);
    EXPECT_TRUE(Near(scene.CellsOf("cloud").Centroid(), {1, 0.3F, 0}, 0.02F));
    scene.Run(3);
    EXPECT_TRUE(Near(scene.CellsOf("cloud").Centroid(), {-2, 0.3F, 0}, 0.02F));
  }
}

TEST(Cloud, ChangesSmoothlyAtItsFrequencyAndByItsSeed) {
  const auto difference = [](const Cells& a, const Cells& b) {
    double sum = 0;
    for (size_t i = 0; i < a.density.size(); ++i)
      sum += std::abs(a.density[i] - b.density[i]);
    return sum / a.Total();
  };
  for (const char* style : {"kernels", "ellipsoids"}) {
    constexpr const char* kSky =
        "seed: $1\nnodes: [{name: sky, shape: {box: {size: 8}}, cloud: {style: "
        "$0, spacing: 0.2, frequency: 0.2}}]";
    FluidScene scene(kSky, style, 1);
    const Cells start = scene.CellsOf("sky");
    scene.Step();
    EXPECT_LT(difference(start, scene.CellsOf("sky")), 0.03) << style;
    scene.Run(2);
    EXPECT_GT(difference(start, scene.CellsOf("sky")), 0.1) << style;
    EXPECT_GT(difference(start, FluidScene(kSky, style, 2).CellsOf("sky")), 0.1)
        << style;
  }
}

}  // namespace
}  // namespace kinema::test
