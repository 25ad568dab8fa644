// Bad input is refused by name, and extremes do no harm.

#include <string>

#include "gmock/gmock.h"
#include "tests/core/agents/agent_scene.h"

namespace kinema::test {
namespace {

absl::StatusOr<TestWorld> LoadAgents(const std::string& fields) {
  return TestWorld::FromText(
      "nodes:\n- {name: folk, " + fields +
      "}\n- {name: other, position: [5, 0, 0], shape: {sphere: {}}}"
      "\n- {name: floor, position: [0, -9, 0], shape: {plane: {}}}");
}

void ExpectAgentsRefused(const std::string& fields, std::string_view field,
                         std::string_view words) {
  EXPECT_TRUE(Fails(LoadAgents(fields), {"scene.yaml:2", field, words}))
      << fields;
}

TEST(Agents, AreRefusedByTheFieldAtFault) {
  ExpectAgentsRefused("shape: {box: {size: [2, 0, 2]}}, crowd: {count: 100}",
                      "crowd.count", "fit in the shape of \"folk\"");
  ExpectAgentsRefused("crowd: {count: 2}", "crowd.count", "only 1 of these 2");
  ExpectAgentsRefused("crowd: {count: 0}", "crowd.count", "source");
  ExpectAgentsRefused("crowd: {count: 4000000000}", "crowd.count", "GB");
  ExpectAgentsRefused("crowd: {count: 5, source: {max_count: 4}}",
                      "source.max_count", "5");
  ExpectAgentsRefused("shape: {plane: {}}, crowd: {}", "shape", "endless");
  ExpectAgentsRefused("crowd: {radius: 0}", "crowd.radius", "0");
  ExpectAgentsRefused("crowd: {spacing: 0.3}", "crowd.spacing", "0.3");
  ExpectAgentsRefused("crowd: {top_speed: 1}", "crowd.top_speed", "1.34");
  ExpectAgentsRefused("crowd: {goals: [othre]}", "crowd.goals[0]", "\"other\"");
  ExpectAgentsRefused("crowd: {goals: [floor]}", "crowd.goals[0]", "plane");
  ExpectAgentsRefused("crowd: {goals: ['folk[1]']}", "crowd.goals[0]",
                      "agents 0 to 0");
  ExpectAgentsRefused("crowd: {goals: [other], on_arrival: repeat}",
                      "on_arrival", "two");
  ExpectAgentsRefused("crowd: {groups: {size: 1}}", "groups.size", "1");
  ExpectAgentsRefused("crowd: {character: {}}", "character.model", "needed");
  ExpectAgentsRefused("crowd: {hunts: {}}", "hunts.prey", "at least one");
  ExpectAgentsRefused("crowd: {}, flock: {}", "crowd", "`flock`");
  ExpectAgentsRefused("shape: {box: {}}, crowd: {}, collider: {}", "crowd",
                      "`collider`");
  ExpectAgentsRefused("flock: {neighbors: 17}", "flock.neighbors", "16");
  ExpectAgentsRefused("flock: {min_speed: 7}", "flock.min_speed", "6");
  ExpectAgentsRefused("flock: {migration: {}}", "flock.migration", "either");
  ExpectAgentsRefused("flock: {home: othre}", "flock.home", "\"other\"");
  ExpectAgentsRefused("sound: {range: -1}", "sound.range", "-1");
}

TEST(Minds, AreRefusedByTheFieldAtFault) {
  const auto expect = [](const std::string& mind, std::string_view field,
                         std::string_view words) {
    ExpectAgentsRefused("crowd: {mind: {" + mind + "}}", field, words);
  };
  expect("beliefs: [{name: othre}]", "beliefs[0].name", "\"other\"");
  expect("urges: [{name: a b}]", "urges[0].name", "letters");
  expect("urges: [{name: mood}]", "urges[0].name", "formulas");
  expect("urges: [{name: sin}]", "urges[0].name", "formulas");
  expect("urges: [{name: a, threshold: 2}]", "urges[0].threshold", "2");
  expect("actions: [{name: a}, {name: a}]", "actions[1].name", "taken");
  expect("actions: [{name: a, go_to: other}]", "actions[0].go_to", "no belief");
  expect("facts: {warm: true}, actions: [{name: a, needs: {wram: true}}]",
         "actions[0].needs", "\"warm\"");
  expect(
      "beliefs: [{name: other}], actions: [{name: a, go_to: other, wander: 1}]",
      "actions[0]", "at most one");
  expect(
      "beliefs: [{name: other}], actions: [{name: a, when: other.distanse < "
      "1}]",
      "actions[0].when", "\"other.distance\"");
  expect("actions: [{name: a}], rules: [{rules: [{act: b}]}]",
         "rules[0].rules[0].act", "\"a\"");
  expect("rules: [{when: '1'}]", "rules[0]", "one of");
  expect("ocean: {}, pen: {}", "mind.pen", "ocean");
  expect("ocean: {openness: 2}", "ocean.openness", "2");
}

TEST(Agents, WarnOfWhatWillNotHappen) {
  const auto warnings = [](const std::string& fields) {
    return Must(LoadAgents(fields)).warnings();
  };
  const auto one_with = [](const char* words) {
    return testing::ElementsAre(testing::HasSubstr(words));
  };
  EXPECT_THAT(warnings("flock: {count: 9}"), one_with("\"folk\""));
  EXPECT_THAT(warnings("crowd: {mind: {urges: [{name: a}]}}"),
              one_with("no action relieves"));
  EXPECT_THAT(warnings("position: [0, -3, 0], crowd: {goals: [other]}"),
              one_with("cannot reach"));
  EXPECT_THAT(AgentScene("nodes:" + WallBetween("rock", {-2, -2}, {2, 2}) +
                         "\n- {name: folk, crowd: {source: {}}}")
                  .warnings(),
              one_with("no room"));
  AgentScene scene(
      "nodes:" +
      Region("cell", {-2, -2}, {2, 2}, "collider: {hollow: true}", 3) +
      Region("out", {4, 0}, {5, 1}) +
      "\n- {name: folk, crowd: {goals: [out]}}");
  EXPECT_THAT(scene.warnings(),
              testing::ElementsAre(testing::AllOf(
                  testing::HasSubstr("scene.yaml:4"),
                  testing::HasSubstr("crowd.goals[0]"),
                  testing::HasSubstr("\"folk\" cannot reach \"out\""))));
}

TEST(Agents, RefuseABadEditAndLoseNothing) {
  AgentScene scene(
      "nodes:" + Region("out", {4, 0}, {5, 1}) +
      Region("folk", {0, 0}, {1, 1}, "crowd: {count: 4, goals: [out]}"));
  scene.Step(3);
  const uint64_t hash = scene.world().Hash();
  EXPECT_TRUE(
      Fails(scene.Add(Region("more", {0, 0}, {1, 1}, "crowd: {count: 9}")),
            {"\"more\"", "fit"}));
  EXPECT_TRUE(Fails(scene.Remove("out"), {"goals"}));
  EXPECT_TRUE(Fails(scene.Set("folk[4].speed", "1"), {"agents 0 to 3"}));
  EXPECT_EQ(scene.world().Hash(), hash);
}

TEST(Agents, StayFiniteAtAnyExtreme) {
  for (const char* fields :
       {"crowd: {count: 3, speed: 0, goals: [other]}",
        "crowd: {speed: 10000, radius: 0.001, goals: [other]}",
        "crowd: {radius: 1000, goals: [folk]}",
        "position: [1e9, 0, 0], crowd: {goals: [other]}",
        "crowd: {source: {rate: 1e9, max_count: 50}}",
        "crowd: {count: 3, hunts: {prey: [folk], reach: 9}}",
        "flock: {count: 9, speed: 0}",
        "scale: 0, flock: {count: 9, home: folk, flees: {threats: [folk]}}",
        "flock: {count: 9, cohesion: 1e9, acceleration: 1e9}",
        "flock: {count: 9, migration: {direction: [0, 1, 0]}}"}) {
    AgentScene scene(
        Must(LoadAgents(std::string("shape: {box: {size: 2}}, ") + fields)));
    scene.Step(5);
    for (const auto& [name, value] : scene.Look("folk").signals)
      EXPECT_TRUE(std::isfinite(value)) << fields << name;
  }
}

}  // namespace
}  // namespace kinema::test
