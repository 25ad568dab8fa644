#include <string>
#include <variant>

#include "fmt/core.h"
#include "gtest/gtest.h"
#include "tests/support/matchers.h"
#include "tests/support/scenes.h"

namespace kinema::test {
namespace {

TEST(NodeTree, AChildListedFirstFollowsItsParentWithoutLag) {
  TestWorld world = Must(TestWorld::FromText(R"(
nodes:
  - {name: child, parent: parent, position: [1, 0, 0]}
  - name: parent
    scale: 2
    rotation: {euler_degrees: [0, 90, 0]}
    tracks: [{property: position.y, formula: t}])"));
  world.Step(30);
  EXPECT_TRUE(Near(world.Pose("child").origin, {0, 0.5F, -2}, 1e-6F));
}

TEST(NodeTree, ALongChainNeedsNoStack) {
  constexpr int kLength = 5000;
  std::string scene = "nodes:\n";
  for (int i = kLength; i > 0; --i) {
    scene += fmt::format("- {{name: n{}, parent: n{}, position: [1, 0, 0]}}\n",
                         i, i - 1);
  }
  TestWorld world = Must(TestWorld::FromText(scene + "- {name: n0}"));
  EXPECT_EQ(world.Pose("n5000").origin.x, kLength);
}

TEST(NodeTree, CopiesRunAlongXThenYThenZAndCanCarryNodes) {
  TestWorld world = Must(TestWorld::FromText(R"(
nodes:
  - name: pegs
    position: [10, 0, 0]
    scale: 0.5
    shape: {box: {}}
    copies: {count: [2, 3, 2], spacing: [1, 2, 3]}
  - {name: flag, parent: "pegs[9]", position: [0, 2, 0]})"));
  const NodeFrame frame = world.Look("pegs");
  const Instances instances = frame.drawables.at(0).instances.value();
  ASSERT_EQ(instances.positions.size(), 12);
  EXPECT_EQ(instances.positions[0], (Vec3{10, 0, 0}));
  EXPECT_EQ(instances.positions[9], (Vec3{11, 2, 3}));
  EXPECT_EQ(instances.scales[9], Vec3::All(0.5F));
  EXPECT_EQ(world.Pose("flag").origin, (Vec3{11, 3, 3}));
}

TEST(NodeTree, AMeshGivesItsVerticesInTheWorldOnlyWhenAsked) {
  TestWorld world = Must(TestWorld::FromText(
      "nodes: [{name: g, position: [0, 3, 0], scale: 2, shape: {grid: {}}}]"));
  const auto vertices = [&](bool asked) {
    const NodeFrame frame = world.Look("g", {.vertices = asked});
    return std::get<MeshDrawable>(frame.drawables.at(0).kind)
        .vertices.positions;
  };
  EXPECT_TRUE(vertices(false).empty());
  ASSERT_EQ(vertices(true).size(), 4);
  EXPECT_EQ(vertices(true)[0], (Vec3{-1, 3, -1}));
}

}  // namespace
}  // namespace kinema::test
