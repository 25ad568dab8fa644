#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "core/agents/chase.h"
#include "core/agents/crowd/approach.h"
#include "core/agents/crowd/routes.h"
#include "core/agents/flock/flight.h"
#include "core/base/parallel.h"
#include "hwy/targets.h"
#include "tests/core/agents/agent_scene.h"

namespace kinema::test {
namespace {

void ExpectSoManyNearest(const std::vector<Vec3>& points,
                         const std::vector<Vec3>& facings, bool flat,
                         int count) {
  constexpr float kRange = 3, kLeastCosine = -0.5F;
  std::vector<uint32_t> members(points.size());
  std::iota(members.begin(), members.end(), 0);
  agents::NeighborGrid grid;
  agents::NearestLists lists;
  grid.Build(points, members, flat ? 0.75F : 1.3F, flat);
  Crew::Assemble(2, [&](Crew& crew) {
    lists.Find(grid, grid, {count, kRange, true, facings, kLeastCosine}, crew);
  });
  for (size_t i = 0; i < points.size(); ++i) {
    const uint32_t self = grid.members()[i];
    std::vector<float> distances;
    for (uint32_t other = 0; other < points.size(); ++other) {
      const Vec3 way = points[other] - points[self];
      if (other != self && Length(way) < kRange &&
          (facings.empty() ||
           Dot(way, facings[self]) >= kLeastCosine * Length(way)))
        distances.push_back(Length(way));
    }
    std::ranges::sort(distances);
    for (size_t rank = 0; std::cmp_less(rank, count); ++rank) {
      const uint32_t found = lists.Ranked(static_cast<int>(rank))[i];
      ASSERT_EQ(found == lists.none(), rank >= distances.size()) << self;
      if (found == lists.none()) continue;
      ASSERT_NEAR(Distance(points[grid.members()[found]], points[self]),
                  distances[rank], 1e-5);
    }
  }
}

void ExpectNearestOfAllPairs(const std::vector<Vec3>& points,
                             const std::vector<Vec3>& facings, bool flat) {
  for (const int count : {1, 7, 9, 16})
    ExpectSoManyNearest(points, facings, flat, count);
}

TEST(NearestLists, MatchASearchOfAllPairs) {
  Random random(1, 0, 0, 0);
  std::vector<Vec3> points, facings;
  for (int i = 0; i < 700; ++i) {
    // Dense, sparse, beyond the last cell, and all in one place.
    const float size = std::array{2.0F, 15.0F, 3.0F, 0.0F}[i % 4];
    points.push_back(Vec3{random.Signed(), random.Signed(), random.Signed()} *
                         size +
                     Vec3{0, 0, i % 4 == 2 ? 2e6F : 0});
    facings.push_back(random.Direction());
  }
  for (const int64_t target : {int64_t{0}, int64_t{HWY_STATIC_TARGET}}) {
    hwy::SetSupportedTargetsForTest(target);
    ExpectNearestOfAllPairs(points, {}, true);
    ExpectNearestOfAllPairs(points, facings, false);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Budget, GivesTheFirstDemandAllThatItAsksAndTheNextWhatIsLeft) {
  agents::Budget budget(10);
  budget.Meet({6, 0, 0});
  budget.Meet({0, 100, 0});
  budget.Meet({-6, 0, 0});
  EXPECT_TRUE(Near(budget.sum(), {6, 4, 0}, 1e-6F));
}

TEST(Pursuit, AimsWhereItWillMeetItsPrey) {
  // A triangle of sides 3, 4 and 5.
  EXPECT_NEAR(agents::InterceptTime({8, 0, 0}, {0, 0, 3}, 5, 100), 2, 1e-5);
  EXPECT_NEAR(agents::InterceptTime({8, 0, 0}, {-3, 0, 0}, 1, 100), 2, 1e-5);
  EXPECT_EQ(agents::InterceptTime({8, 0, 0}, {0, 0, 3}, 5, 0.5F), 0.5F);
  EXPECT_TRUE(Near(agents::EvasionFrom({-4, 0, -1}, {4, 0, 0}, 0.75F),
                   Normalized(Vec3{1, 0, 1}), 1e-5F));
}

constexpr const char* kEveryAgent = R"(
rate: 10
nodes:
- {name: wall, position: [0, 1, 0], shape: {box: {size: [0.2, 2, 3]}}, collider: {}}
- {name: cart, position: [0, 0.6, 3], shape: {sphere: {}}, collider: {}, sound: {}, tracks: [{property: position.x, formula: -t}]}
- {name: goal, position: [4, 0, 0], shape: {box: {}}}
- {name: a, position: [-4, 0, 0], shape: &yard {box: {size: [6, 0, 6]}},
   crowd: {count: 40, map_spacing: 0.5, goals: [goal], groups: {form_rate: 2, part_rate: 1}, source: {rate: 9, max_count: 300}}}
- {name: b, position: [-4, 0, 0], shape: *yard, crowd: {count: 9, map_spacing: 0.5, goals: [goal], steering: reciprocal, routing: shortest_path}}
- {name: c, position: [-4, 0, 0], shape: *yard, crowd: {count: 9, map_spacing: 0.5, goals: [goal, cart], steering: flow_field, flees: {threats: [d], range: 1}}}
- name: d
  position: [-4, 0, 0]
  shape: *yard
  crowd:
    count: 9
    map_spacing: 0.5
    steering: social_force
    mind:
      beliefs: [{name: a}, {name: cart}]
      urges: [{name: play, rise: 1}]
      actions: [{name: tag, go_to: a, relieves: {play: 1}, seconds: 0}, {name: roam, wander: 3}]
      idle: roam
- {name: birds, position: [0, 3, 0], shape: {sphere: {radius: 3}}, flock: {count: 300, home: goal, flees: {threats: [hawk]}}}
- {name: hawk, position: [0, 3, 0], flock: {hunts: {prey: [birds], reach: 1}}})";

TEST(Agents, HaveTheSameBitsOnAnyThreadsAndTargetsAndAfterARestore) {
  const auto hash_on = [](int64_t target, int threads, bool restore) {
    hwy::SetSupportedTargetsForTest(target);
    AgentScene scene(kEveryAgent);
    ThreadPool(threads).Run([&] {
      for (int round = 0; round < 3; ++round) {
        scene.Step(4);
        World& world = scene.world();
        if (restore)
          world = Must(World::Restore(
              std::make_shared<const Model>(world.model()), world.Save()));
      }
    });
    hwy::SetSupportedTargetsForTest(0);
    return scene.world().Hash();
  };
  const uint64_t usual = hash_on(0, 1, false);
  EXPECT_EQ(hash_on(0, 3, true), usual);
  if ((hwy::SupportedTargets() & HWY_AVX3) != 0) {
    EXPECT_EQ(hash_on(HWY_AVX2, 2, false), usual);
  }
}

// Without fused multiply-add the bits differ, but hardly the results.
TEST(Agents, ComeOutAlikeWithoutVectors) {
  const auto measure = [](int64_t target) {
    hwy::SetSupportedTargetsForTest(target);
    AgentScene scene(kEveryAgent);
    scene.Step(2);
    hwy::SetSupportedTargetsForTest(0);
    return std::array{scene.Middle("a"), scene.Middle("b"), scene.Middle("c"),
                      scene.Middle("d"), scene.Middle("birds")};
  };
  const auto usual = measure(0), plain = measure(HWY_STATIC_TARGET);
  for (size_t i = 0; i < usual.size(); ++i)
    EXPECT_TRUE(Near(plain[i], usual[i], 5e-3F)) << i;
}

TEST(Approaches, LeadToTheNearestPointOfEachAgentsArea) {
  TestWorld scene = Must(TestWorld::FromText(R"(
nodes:
- {name: box, position: [1, 0, 0], rotation: {euler_degrees: [20, 30, 0]}, shape: {box: {size: [3, 1, 2]}}}
- {name: log, rotation: {euler_degrees: [90, 0, 0]}, shape: {capsule: {radius: 0.8, length: 2}}}
- {name: spot, position: [0, 0, 1]})"));
  const World& world = scene.world();
  std::vector<agents::Area> kinds;
  for (int node = kRoot + 1; node < world.model().node_count(); ++node)
    kinds.push_back(agents::Area::Of(world.model(), world.state(), {node}));
  Random random(1, 0, 0, 0);
  std::vector<const agents::Area*> areas;
  std::vector<agents::Approach> given;
  for (int i = 0; i < 203; ++i) {
    const size_t kind = i < 40 ? 0 : random.Bits() % 4;
    areas.push_back(kind < 3 ? &kinds[kind] : nullptr);
    given.push_back({{3 * random.Signed(), 3 * random.Signed()}});
  }
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    std::vector<agents::Approach> found = given;
    FindApproaches(areas, found);
    for (size_t i = 0; i < areas.size(); ++i) {
      const agents::Flat at = given[i].nearest;
      const agents::Flat nearest =
          areas[i] == nullptr ? at : areas[i]->Nearest(at);
      EXPECT_LT(Length(found[i].nearest - nearest), 1e-5) << i;
      EXPECT_LT(Length(found[i].way - Direction(nearest - at)), 1e-3) << i;
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace
}  // namespace kinema::test
