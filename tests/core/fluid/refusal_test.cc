// Bad input is refused by name, and extremes do no harm.

#include <string>

#include "gmock/gmock.h"
#include "tests/core/fluid/fluid_scene.h"

namespace kinema::test {
namespace {

absl::StatusOr<TestWorld> LoadFluid(const std::string& fields) {
  return TestWorld::FromText(
      "nodes:\n- {name: thing, " + fields +
      "}\n- {name: other, position: [0, -2, 0], shape: {sphere: {}}}");
}

void ExpectRefused(const std::string& fields, std::string_view field,
                   std::string_view words) {
  EXPECT_TRUE(Fails(LoadFluid(fields), {"scene.yaml:2", field, words}))
      << fields;
}

TEST(Fluids, AreRefusedByTheFieldAtFault) {
  const std::string box = "shape: {box: {}}, ", grid = "shape: {grid: {}}, ";
  ExpectRefused("liquid: {}", "liquid", "needs a shape");
  ExpectRefused(grid + "liquid: {}", "shape", "not closed");
  ExpectRefused("shape: {plane: {}}, liquid: {}", "shape", "not closed");
  ExpectRefused(box + "liquid: {spacing: 0}", "liquid.spacing", "0");
  ExpectRefused(box + "liquid: {spacing: 2}", "liquid.spacing", "no particle");
  ExpectRefused(box + "liquid: {density: 0}", "liquid.density", "0");
  ExpectRefused(box + "liquid: {viscosity: -1}", "liquid.viscosity", "-1");
  ExpectRefused(box + "liquid: {method: flip, surface_tension: 1}",
                "surface_tension", "sph");
  ExpectRefused(box + "liquid: {}, collider: {hollow: true}", "liquid",
                "`collider`");
  ExpectRefused(box + "liquid: {}, gas: {}", "liquid", "`gas`");
  ExpectRefused("shape: {sphere: {}}, gas: {}", "gas", "box");
  ExpectRefused(box + "scale: 2, gas: {}", "scale", "its size");
  ExpectRefused("shape: {box: {size: [1, 0, 0]}}, gas: {}", "gas.spacing",
                "two axes");
  ExpectRefused("shape: {box: {size: [1, 1, 0]}}, gas: {sides: {back: {}}}",
                "sides.back", "one cell");
  ExpectRefused(box + "gas: {sides: {top: {open: true, velocity: [1, 0, 0]}}}",
                "top.velocity", "wall");
  ExpectRefused(box + "gas: {fire: {colors: [[1, 0, 0]]}}", "fire.colors",
                "two");
  ExpectRefused(box + "gas: {moisture: {humidity: 2}}", "moisture.humidity",
                "2");
  ExpectRefused(box + "gas: {affects: [othre]}", "gas.affects[0]", "\"other\"");
  ExpectRefused(box + "gas_source: {}, collider: {}", "gas_source", "child");
  ExpectRefused(box + "sink: {affects: [othre]}", "sink.affects[0]",
                "\"other\"");
  ExpectRefused(box + "water: {ocean: {}}", "water", "grid");
  ExpectRefused(grid + "water: {}", "water", "one of");
  ExpectRefused(grid + "water: {shallow: {}, bed: [other]}", "water.bed[0]",
                "`collider`");
  ExpectRefused(grid + "water: {ocean: {swells: [{height: 1}]}}",
                "swells[0].wavelength", "0");
  ExpectRefused(box + "cloud: {count: 0}", "cloud.count", "0 puffs");
  ExpectRefused(box + "cloud: {puffs: [{radius: 0}]}", "puffs[0].radius", "0");
}

TEST(Fluids, ThatAreTooLargeAreRefusedWithTheirSize) {
  for (const auto& [fields, count, size] :
       {std::array{"shape: {box: {size: 50}}, liquid: {}",
                   "1000000000 particles", "800 GB"},
        {"shape: {box: {}}, liquid: {pour: {max_count: 10000000}}",
         "10000000 particles", "8 GB"},
        {"shape: {box: {}}, gas: {spacing: 0.001}", "1000 by 1000 by 1000",
         "241 GB"},
        {"shape: {box: {}}, cloud: {spacing: 0.001}", "1000 by 1000 by 1000",
         "16 GB"}}) {
    const absl::Status status = LoadFluid(fields).status();
    EXPECT_TRUE(absl::IsResourceExhausted(status));
    EXPECT_TRUE(Fails(status, {count, size}));
  }
  EXPECT_TRUE(Fails(TestWorld::FromText(
                        "nodes: [{name: a, scale: 1000}, "
                        "{name: b, parent: a, shape: {box: {}}, liquid: {}}]"),
                    {"parent", "particles"}));
}

TEST(Fluids, WarnOfWhatWillNotHappen) {
  using testing::ElementsAre, testing::HasSubstr;
  EXPECT_THAT(Must(TestWorld::FromText(Tank({0.2F, 1, 0.2F}, 0.1F, "") +
                                       "- {name: oil, shape: {box: {size: "
                                       "0.1}}, liquid: {spacing: 0.04}}"))
                  .warnings(),
              ElementsAre(HasSubstr("pass through each other")));
  EXPECT_THAT(
      Must(LoadFluid("shape: {box: {}}, liquid: {pour: {}}")).warnings(),
      ElementsAre(HasSubstr("`velocity`")));
  EXPECT_THAT(
      Must(LoadFluid(
               "shape: {grid: {size: 500, resolution: 9}}, water: {ocean: {}}"))
          .warnings(),
      ElementsAre(HasSubstr("the grid shows none")));
}

TEST(Fluids, RefuseAnEditOfTheirSizeAndLoseNothing) {
  FluidScene scene(Tank({0.2F, 1, 0.2F}, 0.1F, ""));
  const uint64_t hash = scene.world().Hash();
  EXPECT_TRUE(
      Fails(scene.Set("water.shape.box.size", "2"), {"keeps the size"}));
  EXPECT_TRUE(
      Fails(scene.Add("[{name: more, shape: {box: {size: 90}}, liquid: {}}]"),
            {"GB"}));
  EXPECT_EQ(scene.world().Hash(), hash);
}

TEST(Fluids, StayFiniteOrStopByNameAtAnyExtreme) {
  const std::string drop = "shape: {box: {size: 0.15}}, liquid: ";
  const std::string air = "shape: {box: {}}, gas: {spacing: 0.2, ";
  const std::string grid = "shape: {grid: {size: 4, resolution: 5}}, water: ";
  for (const std::string& fields :
       {drop + "{velocity: [1e9, -1e9, 0]}", drop + "{gravity_scale: 1e9}",
        drop + "{viscosity: 1e9, density: 0.001}",
        drop + "{surface_tension: 1e9}",
        drop + "{method: apic, velocity: [1e9, -1e9, 0]}",
        drop + "{method: flip, viscosity: 1e9}",
        drop + "{velocity: [0, -1e9, 0], pour: {max_count: 50}}",
        air + "viscosity: 1e9, vorticity_confinement: 1e9, buoyancy: 1e9}",
        air + "sides: {left: {velocity: [1e9, 0, 0]}}, closed: true, moisture: "
              "{}}",
        air + "fire: {heat: 1e9, expansion: 1e9}}",
        grid + "{ripples: {speed: 1e9}}", grid + "{shallow: {roughness: 0}}",
        grid + "{ocean: {wind_speed: 100, height: 1e9, depth: 1e-9}}",
        std::string("shape: {box: {}}, cloud: {spacing: 0.2, drift: [1e9, 0, "
                    "0], billow_size: 1e-9}")}) {
    TestWorld scene =
        Must(TestWorld::FromText("nodes:\n- {name: thing, " + fields + R"(}
- {name: floor, position: [0, -0.2, 0], shape: {plane: {}}, collider: {}}
- {name: ball, position: [0.2, 0, 0], shape: {sphere: {radius: 0.1}}, rigid: {density: 1}}
- {name: source, shape: {sphere: {}}, gas_source: {heat: 1e9, fuel: 1e9}, water_source: {flow: 1e9}})"));
    absl::Status status;
    for (int i = 0; i < 2 && status.ok(); ++i) status = scene.world().Step();
    if (!status.ok()) {
      EXPECT_TRUE(Fails(status, {"failed at step"})) << fields;
      continue;
    }
    for (const auto& [name, value] :
         scene.Look("thing", {.surfaces = true}).signals)
      EXPECT_FALSE(std::isnan(value)) << fields << " " << name;
  }
}

}  // namespace
}  // namespace kinema::test
