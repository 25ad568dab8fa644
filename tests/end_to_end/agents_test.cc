#include <string>

#include "tests/end_to_end/kinema_fixture.h"

namespace kinema::test {
namespace {

using Agents = KinemaTest;

TEST_F(Agents, ArePointsAndTheirArrivalsAreEvents) {
  Write("walk.yaml", R"(nodes:
  - {name: door, position: [2, 0, 0], shape: {box: {size: [1, 1, 9]}}}
  - {name: people, shape: {box: {size: [0, 0, 6]}}, crowd: {count: 3, spacing: 2, goals: [door], on_arrival: leave}}
)");
  const Json start =
      Frame({"run", "walk.yaml", "--steps=0"}).at("nodes").at("people");
  ASSERT_EQ(start.at("points").size(), 3);
  EXPECT_TRUE(Near(start["points"][1], {0, 0, 0}, 1e-6));
  const Json end = Frame({"run", "walk.yaml", "--time=3", "--events"});
  EXPECT_EQ(end.at("nodes").at("people").at("points").size(), 0);
  EXPECT_EQ(end["nodes"]["people"].at("signals").at("arrivals"), 3);
  ASSERT_EQ(end.at("events").size(), 3);
  EXPECT_EQ(end["events"][0].at("kind"), "arrival");
  EXPECT_THAT(end["events"][0].dump(), testing::HasSubstr("people["));
}

TEST_F(Agents, WithCharactersAreStillOnePointEach) {
  const std::string scene = std::filesystem::absolute("examples/stadium.yaml");
  const Json fans =
      Frame({"run", scene, "--steps=1"}).at("nodes").at("west_fans");
  EXPECT_EQ(fans.at("points").size(), 850);
  EXPECT_FALSE(fans.contains("joints"));
}

}  // namespace
}  // namespace kinema::test
