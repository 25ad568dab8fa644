#include <cmath>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "tests/core/agents/agent_scene.h"

namespace kinema::test {
namespace {

// One agent at the origin, who faces +Z.
AgentScene OneWith(const std::string& mind, const std::string& nodes = "",
                   const std::string& crowd = "") {
  return AgentScene(
      "rate: 10\nnodes:\n- {name: one, crowd: {map_spacing: 0.5, " + crowd +
      " mind: {" + mind + "}}}\n" + nodes);
}

agents::Notion NotionOf(AgentScene& scene) {
  return scene.world()
      .state()
      .nodes[1]
      .pieces.Get<agents::Thoughts>()
      .notions.at(0);
}

// Each action in turn, over some time.
std::vector<std::string> Doings(AgentScene& scene, double seconds) {
  std::vector<std::string> doings;
  scene.Until(seconds, [&] {
    for (const auto& [name, value] : scene.Look("one").signals) {
      if (name.starts_with("doing.") && value > 0 &&
          (doings.empty() || doings.back() != name.substr(6)))
        doings.emplace_back(name.substr(6));
    }
    return false;
  });
  return doings;
}

TEST(Senses, SeeWhatIsAheadNearAndUnhiddenHearThroughWallsAndFeelBehind) {
  using agents::Notion;
  const auto senses = [](Vec3 place, const std::string& more) {
    AgentScene scene = OneWith(
        "beliefs: [{name: thing}], senses: {sight: 10, field_of_view_degrees: "
        "120}",
        Filled("- {name: thing, position: $0, shape: {box: {size: 0.4}}, $1}",
               place, more) +
            WallBetween("wall", {-4, 2}, {-1, 2.1F}));
    scene.Step();
    return NotionOf(scene).senses;
  };
  EXPECT_EQ(senses({4, 1, 4}, "collider: {}"), Notion::kSeen);
  EXPECT_EQ(senses({8, 1, 8}, ""), 0);
  EXPECT_EQ(senses({5, 1, 2}, ""), 0);
  EXPECT_EQ(senses({-4, 1, 4}, ""), 0);
  EXPECT_EQ(senses({-4, 1, 4}, "sound: {range: 6}"), Notion::kHeard);
  EXPECT_EQ(senses({-4, 1, 4}, "sound: {range: 5}"), 0);
  EXPECT_EQ(senses({0, 1, -0.5F}, "collider: {}"), Notion::kTouched);
}

TEST(Senses, HearAnotherAgentWhoShouts) {
  AgentScene scene = OneWith("beliefs: [{name: crier}]", R"(
- {name: crier, position: [0, 0, -8], crowd: {mind: {actions: [{name: shout, sound_range: 9}], rules: [{when: t > 1, act: shout}]}}})");
  scene.Run(1);
  EXPECT_EQ(scene.Signal("one", "believing.crier"), 0);
  scene.Run(0.6);
  EXPECT_TRUE(Near(NotionOf(scene).position, {0, 0, -8}, 1.2F));
}

TEST(Beliefs, FollowWhatGoesOutOfSightAndFade) {
  AgentScene scene =
      OneWith("beliefs: [{name: cart, memory_seconds: 4}], rate: 10",
              "- {name: cart, position: [0, 1, 6], tracks: [{property: "
              "position.x, formula: t - 1}]}" +
                  WallBetween("wall", {0, 1}, {30, 1.1F}));
  const double lost =
      scene.Until(3, [&] { return NotionOf(scene).senses == 0; });
  EXPECT_NEAR(lost, 1, 0.15);
  scene.Run(2);
  EXPECT_NEAR(NotionOf(scene).position.x, 4 * (1 - std::exp(-0.5)), 0.2);
  EXPECT_NEAR(NotionOf(scene).certainty, std::exp(-0.5), 0.03);
  EXPECT_NEAR(
      scene.Until(20, [&] { return NotionOf(scene).certainty == 0; }) - lost,
      4 * std::log(20), 0.3);
}

TEST(Beliefs, LeadToWhereAThingWasAndAreDroppedThere) {
  AgentScene scene = OneWith(
      "beliefs: [{name: cake}], actions: [{name: fetch, go_to: cake}], rules: "
      "[{when: t > 1, act: fetch}]",
      "- {name: cake, position: [0, 0, 5]}");
  scene.Run(0.5);
  Must(scene.Set("cake.position", "[0, 0, -9]"));
  scene.Run(7);
  EXPECT_TRUE(Near(scene.Middle("one"), {0, 0, 5}, 0.45F));
  EXPECT_EQ(scene.Signal("one", "believing.cake"), 0);
}

TEST(Urges, RiseAndAreServedByRank) {
  AgentScene scene = OneWith(R"(
urges: [{name: hunger, start: 0.6, rise: 0.01}, {name: thirst, start: 0.55, weight: 2}, {name: fatigue, start: 0, rise: 0.1}],
actions: [{name: sleep, relieves: {fatigue: 1}}, {name: eat, relieves: {hunger: 0.5}}, {name: drink, relieves: {thirst: 1}}, {name: loaf}],
idle: loaf)");
  EXPECT_THAT(Doings(scene, 5.8),
              testing::ElementsAre("drink", "eat", "loaf", "sleep"));
  EXPECT_NEAR(scene.Signal("one", "urge.hunger"), 0.6 + 0.058 - 0.5, 1e-4);
}

constexpr const char* kBakery = R"(
beliefs: [{name: field, known: true}, {name: oven, known: true}, {name: shop, known: true}],
urges: [{name: hunger, start: 1}],
facts: {grain: false, bread: false, tired: false},
actions: [{name: eat, needs: {bread: true}, gives: {bread: false}, relieves: {hunger: 1}},
          {name: yawn, gives: {tired: true}, seconds: 0},
          {name: buy, go_to: shop, gives: {bread: true}},
          {name: bake, go_to: oven, needs: {grain: true}, gives: {bread: true}},
          {name: reap, go_to: field, gives: {grain: true}}])";

TEST(Plans, TakeTheQuickestChainOfActionsAndChangeWithTheWorld) {
  const auto bakery = [](double shop) {
    return OneWith(
        kBakery,
        Filled("- {name: field, position: [2, 0, 0]}\n- {name: oven, position: "
               "[2, 0, 2]}\n- {name: shop, position: [$0, 0, 0]}",
               shop));
  };
  AgentScene far = bakery(-7), near = bakery(-4), given = bakery(-7);
  EXPECT_THAT(Doings(far, 9), testing::ElementsAre("reap", "bake", "eat"));
  EXPECT_EQ(far.Signal("one", "urge.hunger"), 0);
  EXPECT_THAT(Doings(near, 9), testing::ElementsAre("buy", "eat"));
  Must(given.Set("one[0].facts.grain", "1"));
  EXPECT_THAT(Doings(given, 9), testing::ElementsAre("bake", "eat"));
}

TEST(Plans, GiveUpAPlaceThatCannotBeReachedForAnother) {
  AgentScene scene = OneWith(
      "beliefs: [{name: food, about: [near, far], known: true}], urges: "
      "[{name: hunger, start: 1}], "
      "actions: [{name: eat, go_to: food, relieves: {hunger: 1}}]",
      "- {name: near, position: [3, 0, 0]}\n- {name: far, position: [-4, 0, "
      "0]}" +
          Region("cage", {2, -1}, {4, 1}, "collider: {hollow: true}", 2));
  EXPECT_THAT(
      scene.warnings(),
      testing::ElementsAre(testing::HasSubstr("cannot reach \"near\"")));
  EXPECT_LT(
      scene.Until(20, [&] { return scene.Signal("one", "urge.hunger") == 0; }),
      14);
  EXPECT_LT(scene.Middle("one").x, -3.5);
}

TEST(Rules, FormATreeComeBeforeUrgesAndYieldToAnEdit) {
  AgentScene scene = OneWith(R"(
urges: [{name: hunger, start: 1}],
facts: {armed: false},
actions: [{name: eat, relieves: {hunger: 0.01}, seconds: 9}, {name: a, seconds: 9}, {name: b, seconds: 9}, {name: arm, gives: {armed: true}, seconds: 0.5}],
rules: [{when: t < 2, rules: [{when: t < 1, act: a, otherwise: [{act: b}]}]}, {achieve: {armed: true}}])");
  EXPECT_THAT(Doings(scene, 4), testing::ElementsAre("a", "b", "arm", "eat"));
  Must(scene.Set("one[0].action", "2"));
  scene.Run(0.2);
  EXPECT_THAT(Doings(scene, 1), testing::ElementsAre("b"));
  Must(scene.Reset("one[0].action"));
  Must(scene.Set("one[0].urges.hunger", "0"));
  scene.Run(0.2);
  EXPECT_THAT(Doings(scene, 1), testing::IsEmpty());
}

TEST(Traits, AndMoodShiftHowAnAgentWalksAndWhenItFlees) {
  const auto distance = [](const std::string& mind) {
    AgentScene scene =
        OneWith(mind, "- {name: far, position: [0, 0, 99]}", "goals: [far],");
    scene.Run(8);
    return scene.Middle("one").z;
  };
  const float plain = distance("");
  EXPECT_NEAR(distance("ocean: {extraversion: 1}") / plain,
              1.2 * (1 + 0.15 * 0.25), 0.01);
  EXPECT_EQ(distance("pen: {extraversion: 1}"),
            distance("ocean: {extraversion: 1}"));
  EXPECT_LT(distance("beliefs: [{name: far, mood: -1}], senses: {sight: 200}") /
                plain,
            0.88);
  for (const double neuroticism : {-1, 1}) {
    AgentScene scene = OneWith(Filled("ocean: {neuroticism: $0}", neuroticism),
                               "- {name: dog, position: [0, 0, -2]}",
                               "flees: {threats: [dog]},");
    scene.Run(8);
    EXPECT_NEAR(scene.Middle("one").z + 2, 8 * (1 + neuroticism / 2) + 1, 0.8);
  }
}

TEST(Mood, FadesAtItsRate) {
  AgentScene scene = OneWith("mood_seconds: 2");
  Must(scene.Set("one[0].mood", "1"));
  scene.Run(2);
  EXPECT_NEAR(scene.Signal("one", "mood"), std::exp(-1), 1e-3);
}

TEST(Minds, SteerAFlockToo) {
  AgentScene scene(R"(rate: 20
nodes:
- {name: feeder, position: [15, 5, 0], shape: {sphere: {radius: 1}}}
- {name: one, flock: {mind: {beliefs: [{name: feeder, known: true}], urges: [{name: hunger, start: 1}],
                             actions: [{name: peck, go_to: feeder, seconds: 0, relieves: {hunger: 1}}]}}})");
  EXPECT_LT(
      scene.Until(6, [&] { return scene.Signal("one", "urge.hunger") == 0; }),
      4);
  EXPECT_LT(Distance(scene.Middle("one"), {15, 5, 0}), 4);
}

}  // namespace
}  // namespace kinema::test
