#include "core/engine/world.h"

#include <memory>

#include "gtest/gtest.h"
#include "tests/support/matchers.h"
#include "tests/support/scenes.h"

namespace kinema::test {
namespace {

constexpr std::string_view kSpray = R"(
nodes:
  - {name: floor, shape: {plane: {}}, collider: {}}
  - {name: p, position: [0, 0.2, 0], particles: {per_second: 300, outward_speed: 2}})";

std::shared_ptr<const Model> ModelOf(TestWorld& world) {
  return std::make_shared<const Model>(world.world().model());
}

TEST(Worlds, ACopyGoesItsOwnWayAndCatchesUpExactly) {
  TestWorld original = Must(TestWorld::FromText(kSpray));
  original.Step(10);
  World copy = original.world();
  const uint64_t at_copying = copy.Hash();
  original.Step(10);
  EXPECT_EQ(copy.Hash(), at_copying);
  EXPECT_NE(original.world().Hash(), at_copying);
  for (int i = 0; i < 10; ++i) Must(copy.Step());
  EXPECT_EQ(copy.Hash(), original.world().Hash());
}

TEST(Worlds, ASnapshotHoldsEditedValues) {
  TestWorld edited = Must(TestWorld::FromText(kSpray));
  Must(edited.Set("gravity", "[0, -1, 0]"));
  Must(edited.Set("p.particles.drag", "3"));
  TestWorld fresh = Must(TestWorld::FromText(kSpray));
  fresh.world() = Must(World::Restore(ModelOf(fresh), edited.world().Save()));
  edited.Step(20);
  fresh.Step(20);
  EXPECT_EQ(fresh.world().Hash(), edited.world().Hash());
}

TEST(Worlds, ASnapshotOfAnotherSceneIsRefused) {
  TestWorld spray = Must(TestWorld::FromText(kSpray));
  TestWorld other = Must(TestWorld::FromText("nodes: [{name: floor}]"));
  EXPECT_TRUE(Fails(World::Restore(ModelOf(other), spray.world().Save()),
                    {"does not fit"}));
}

TEST(Worlds, CountTheMemoryOfTheirState) {
  TestWorld world = Must(TestWorld::FromText(kSpray));
  const size_t empty = world.world().StateBytes();
  world.Step(60);
  // A position, a velocity and an id.
  EXPECT_EQ(world.world().StateBytes() - empty, 300 * (12 + 12 + 4));
}

}  // namespace
}  // namespace kinema::test
