#include <cmath>
#include <set>
#include <string>
#include <variant>

#include "tests/core/agents/agent_scene.h"

namespace kinema::test {
namespace {

class EachSteering : public testing::TestWithParam<const char*> {
 protected:
  static std::string Walker(int number, Vec3 from, Vec3 to) {
    return Filled(
        "\n- {name: goal$0, position: $2}\n- {name: walker$0, position: $1, "
        "shape: {box: {size: 0}}, "
        "crowd: {goals: [goal$0], steering: $3}}",
        number, from, to, GetParam());
  }
};

TEST_P(EachSteering, AllOfACircleCrossItsCentreWithoutOverlap) {
  for (const int count : {2, 3, 4, 5, 8, 16, 30}) {
    std::string text = "rate: 30\nnodes:";
    for (int i = 0; i < count; ++i) {
      const float angle =
          2 * kPi * static_cast<float>(i) / static_cast<float>(count);
      const Vec3 place = count == 2
                             ? Vec3{i == 0 ? 5.0F : -5, 0, 0}
                             : Vec3{std::cos(angle), 0, std::sin(angle)} * 5;
      text += Walker(i, place, -place);
    }
    AgentScene scene(text);
    float least = kInfinity;
    const double time = scene.Until(60, [&] {
      least = std::min(least, LeastDistance(scene.Points()));
      return std::cmp_equal(scene.Events(EventKind::kArrival).size(), count);
    });
    EXPECT_LT(time, count == 2 ? 8.5 : 25) << count;
    EXPECT_GT(least, 0.3995) << count;
  }
}

TEST_P(EachSteering, PassesAPillarDeadAheadWhetherFixedOrABody) {
  for (const char* kind : {"collider: {}", "rigid: {}"}) {
    AgentScene scene(Filled(R"(nodes:
- {name: floor, shape: {plane: {}}, collider: {}}
- {name: pillar, position: [0, 1, 0], shape: {cylinder: {radius: 1, length: 2}}, $0})",
                            kind) +
                     Walker(0, {-5, 0, 0}, {5, 0, 0}));
    const double time = scene.Until(20, [&] {
      EXPECT_GT(Length(scene.Points()[0]), 1.199);
      return scene.Signal("walker0", "arrivals") == 1;
    });
    EXPECT_LT(time, 9.5) << kind;
  }
}

TEST_P(EachSteering, EmptiesARoomThroughANarrowDoorAndNobodyCrossesTheWall) {
  AgentScene scene(
      "rate: 20\nnodes:" + WallBetween("left", {0, -20}, {0, -0.4F}) +
      WallBetween("right", {0, 0.4F}, {0, 20}) +
      Region("out", {4, -2}, {5, 2}) +
      Region("people", {-5, -3}, {-1, 3},
             Filled("crowd: {count: 60, goals: [out], on_arrival: leave, "
                    "steering: $0}",
                    GetParam())));
  const double time = scene.Until(100, [&] {
    const std::vector<Vec3> points = scene.Points();
    EXPECT_GT(LeastDistance(points), 0.3995);
    for (const Vec3 point : points)
      EXPECT_GT(std::hypot(point.x, std::max(0.4F - std::abs(point.z), 0.0F)),
                0.197);
    return points.empty() || HasFailure();
  });
  EXPECT_LT(time, 75);
}

TEST_P(EachSteering, TwoStreamsTakeTurnsAtOneDoor) {
  const auto stream = [](const char* goal) {
    return Filled(
        "crowd: {count: 25, goals: [$0], on_arrival: leave, steering: $1}",
        goal, GetParam());
  };
  AgentScene scene(
      "rate: 20\nnodes:" + WallBetween("left", {0, -20}, {0.1F, -0.5F}) +
      WallBetween("right", {0, 0.5F}, {0.1F, 20}) +
      Region("east", {8, -2}, {9, 2}) + Region("west", {-9, -2}, {-8, 2}) +
      Region("a", {-6, -2}, {-2, 2}, stream("east")) +
      Region("b", {2, -2}, {6, 2}, stream("west")));
  EXPECT_LT(scene.UntilArrivals(200, 50), 150);
}

TEST_P(EachSteering, AllPassAWaypointAndGatherAtAGoalThatAreOnlyPoints) {
  AgentScene scene(
      "rate: 20\nnodes:\n- {name: via, position: [8, 0, 4]}\n- {name: end, "
      "position: [16, 0, 0]}" +
      Region("people", {-3, -3}, {3, 3},
             Filled("crowd: {count: 50, waypoints: [via], goals: [end], "
                    "steering: $0}",
                    GetParam())));
  EXPECT_LT(scene.UntilArrivals(100, 50), 60);
  scene.Run(15);
  EXPECT_LT(scene.Signal("people", "mean_speed"), 0.02);
  for (const Vec3 point : scene.Points())
    EXPECT_LT(Distance(point, {16, 0, 0}), 5);
}

// Rex and Löwen's order parameter, over strips as wide as a lane.
TEST_P(EachSteering, FormsLanesInCounterflow) {
  const auto stream = [](const char* goal) {
    return Filled(
        "crowd: {count: 160, goals: [$0], steering: $1, map_spacing: 0.4}",
        goal, GetParam());
  };
  AgentScene scene(
      "rate: 20\nnodes:" + WallBetween("left", {-70, -3.2F}, {70, -3}) +
      WallBetween("right", {-70, 3}, {70, 3.2F}) +
      Region("east", {68, -3}, {69, 3}) + Region("west", {-69, -3}, {-68, 3}) +
      Region("a", {-45, -3}, {10, 3}, stream("east")) +
      Region("b", {-10, -3}, {45, 3}, stream("west")));
  const auto order = [&] {
    double sum = 0, count = 0;
    for (const Vec3 point : scene.Points()) {
      if (std::abs(point.x) > 5) continue;
      const auto beside = [&](const char* node) {
        return static_cast<double>(
            std::ranges::count_if(scene.Points(node), [&](Vec3 other) {
              return std::abs(other.z - point.z) < 0.3 &&
                     std::abs(other.x - point.x) < 5;
            }));
      };
      sum += std::pow((beside("a") - beside("b")) / (beside("a") + beside("b")),
                      2);
      ++count;
    }
    return sum / count;
  };
  EXPECT_LT(order(), 0.35);
  const float start = scene.Middle("a").x;
  scene.Run(25);
  EXPECT_GT(order(), 0.6);
  EXPECT_GT(scene.Middle("a").x - start, 20);
}

INSTANTIATE_TEST_SUITE_P(, EachSteering,
                         testing::Values("anticipation", "reciprocal",
                                         "social_force", "flow_field"),
                         [](const auto& test) { return test.param; });

TEST(Crowd, TurnsAsideEarlyAndOvertakesTheSlow) {
  const std::string road =
      "nodes:" + Region("east", {30, -9}, {31, 9}) +
      Region("west", {-31, -9}, {-30, 9}) +
      "\n- {name: a, position: [-6, 0, 0], crowd: {goals: [east]}}";
  AgentScene meeting(
      road + "\n- {name: b, position: [6, 0, 0], crowd: {goals: [west]}}");
  meeting.Until(9, [&] { return meeting.Middle("a").z > 0.05; });
  EXPECT_GT(meeting.Middle("b").x - meeting.Middle("a").x, 3);
  AgentScene chasing(road +
                     "\n- {name: b, position: [-3, 0, 0], crowd: {goals: "
                     "[east], speed: 0.7}}");
  chasing.Run(12);
  EXPECT_NEAR(chasing.Middle("a").x, -6 + 12 * 1.34, 1.2);
  EXPECT_NEAR(chasing.Middle("b").x, -3 + 12 * 0.7, 0.6);
}

TEST(Crowd, StartsInItsShapeAndVariesByItsSeed) {
  const auto text = [](int seed) {
    return Filled(R"(seed: $0
nodes:
- {name: post, shape: {cylinder: {radius: 1, length: 4}}, collider: {}}
- {name: first, shape: {sphere: {radius: 4}}, crowd: {count: 60, radius_variation: 0.2}}
- {name: second, shape: {box: {size: [6, 0, 2]}}, crowd: {count: 8}})",
                  seed);
  };
  AgentScene scene(text(1));
  EXPECT_GE(LeastDistance(scene.Points()), 0.4F - 0.04F);
  for (const Vec3 point : scene.Points())
    EXPECT_TRUE(point.y == 0 && Length(point) > 1.2 && Length(point) < 4.001);
  const agents::Troop& troop = scene.TroopOf("first");
  EXPECT_NEAR(std::ranges::max(troop.sizes), 1.18, 0.021);
  EXPECT_NEAR(std::ranges::min(troop.paces), 0.89, 0.041);
  const auto colors = scene.Look("first").drawables.at(0).instances->colors;
  EXPECT_EQ(std::set(colors.begin(), colors.end()).size(), 6);
  EXPECT_NE(AgentScene(text(2)).Points(), scene.Points());
}

TEST(Crowd, ASourceAndASinkSettleAtLittlesLaw) {
  AgentScene scene(
      "rate: 10\nnodes:" + Region("out", {20, -9}, {21, 9}) +
      Region("people", {0, -8}, {0, 8},
             "crowd: {source: {rate: 2}, goals: [out], on_arrival: leave}"));
  scene.Run(60);
  EXPECT_NEAR(scene.Signal("people", "entered"), 120, 1);
  EXPECT_NEAR(scene.Signal("people", "count"), 2 * 20 / 1.34, 3);
  EXPECT_NEAR(scene.Signal("people", "flow"), 2, 0.4);
  EXPECT_EQ(
      scene.Signal("people", "arrivals") + scene.Signal("people", "count"),
      scene.Signal("people", "entered"));
}

TEST(Crowd, AllGetIntoAGoalWhereTheyStayAndComeToRest) {
  AgentScene scene(
      "rate: 20\nnodes:" + Region("square", {8, -2.5F}, {13, 2.5F}) +
      Region("people", {0, -3}, {4, 3}, "crowd: {count: 50, goals: [square]}"));
  EXPECT_LT(scene.UntilArrivals(60, 50), 40);
  scene.Run(15);
  EXPECT_LT(scene.Signal("people", "mean_speed"), 0.01);
  EXPECT_EQ(scene.Signal("people", "stuck"), 0);
}

TEST(Crowd, MeasuresItsDensity) {
  for (const float side : {12.0F, 24.0F}) {
    AgentScene scene("nodes:" + Region("people", {0, 0}, {side, side},
                                       "crowd: {count: 500}"));
    scene.Step();
    EXPECT_NEAR(scene.Signal("people", "density") / (500 / side / side), 1,
                0.15)
        << side;
  }
}

TEST(Groups, StayTogetherFormAndPart) {
  const auto nearest_after_a_walk = [](const char* groups) {
    AgentScene scene(
        "rate: 10\nnodes:" + Region("end", {200, -40}, {201, 40}) +
        Region(
            "people", {0, -30}, {0, 30},
            Filled("crowd: {count: 40, goals: [end], speed_variation: 0.3, $0}",
                   groups)));
    scene.Run(100);
    const std::vector<Vec3> points = scene.Points();
    return std::ranges::count_if(points, [&](Vec3 a) {
      return std::ranges::count_if(
                 points, [&](Vec3 b) { return Distance(a, b) < 1.3; }) > 1;
    });
  };
  EXPECT_LE(nearest_after_a_walk(""), 4);
  EXPECT_GE(nearest_after_a_walk("groups: {share: 1}"), 38);
  EXPECT_GE(nearest_after_a_walk("groups: {share: 0, form_rate: 1}"), 32);
  EXPECT_LE(nearest_after_a_walk("groups: {share: 1, part_rate: 0.5}"), 6);
}

TEST(Crowd, AnEditOverrulesOneAgentUntilItIsReset) {
  AgentScene scene(
      "nodes:" + WallBetween("wall", {-3, 4}, {3, 4.1F}) +
      Region("end", {60, -9}, {61, 9}) +
      Region("people", {0, -2}, {0, 2}, "crowd: {count: 3, goals: [end]}") +
      "\n- {name: hat, parent: 'people[1]', position: [0, 2, 0]}");
  Must(scene.Set("people[1].target", "[0, 0, 7]"));
  Must(scene.Set("people[0].speed", "0"));
  Must(scene.Set("people[2].position", "[20, 0, 0]"));
  const Vec3 stopped = scene.Position("people[0]");
  EXPECT_EQ(scene.Position("people[2]"), (Vec3{20, 0, 0}));
  scene.Run(3);
  EXPECT_TRUE(Near(scene.Position("hat"),
                   scene.Position("people[1]") + Vec3{0, 2, 0}, 1e-5F));
  scene.Run(9);
  EXPECT_TRUE(Near(scene.Position("people[1]"), {0, 0, 7}, 0.06F));
  EXPECT_TRUE(Near(scene.Position("people[0]"), stopped, 0.01F));
  Must(scene.Reset("people[1].target"));
  scene.Run(5);
  EXPECT_GT(scene.Position("people[1]").x, 5);
}

TEST(Crowd, AnEditEndsWhenItsAgentLeaves) {
  AgentScene scene("nodes:" + Region("out", {6, -1}, {7, 1}) +
                   "\n- {name: people, crowd: {count: 1, speed_variation: 0, "
                   "source: {max_count: 1}, goals: [out], on_arrival: leave}}");
  Must(scene.Set("people[0].speed", "3"));
  const double first = scene.UntilArrivals(20, 1);
  EXPECT_LT(first, 2.6);
  EXPECT_NEAR(scene.UntilArrivals(20, 2) - first, 6 / 1.34, 0.4);
}

// The lower foot of a gait that fits its speed stands still on the ground.
TEST(Characters, KeepTheirFeetFromSlidingAtAnySpeed) {
  for (const double speed : {1.0, 1.4, 1.9}) {
    AgentScene scene(
        Must(TestWorld::FromFile("tests/core/agents/scenes/walker.yaml",
                                 {Filled("people.crowd.speed=$0", speed)})));
    const auto lower_foot = [&] {
      const NodeFrame frame = scene.Look("people");
      const auto& skeleton =
          std::get<SkeletonDrawable>(frame.drawables.at(0).kind);
      const auto foot = [&](const char* name) {
        return scene.Pose("people[0]")
            .Point(skeleton.joints[*skeleton.rig->skeleton.names.Find(name)]
                       .origin);
      };
      return std::ranges::min({foot("LeftToes"), foot("RightToes")}, {},
                              &Vec3::y);
    };
    scene.Run(2);
    std::vector<float> speeds;
    for (int step = 0; step < 120; ++step) {
      const Vec3 before = lower_foot();
      scene.Step();
      speeds.push_back(60 * std::abs(lower_foot().x - before.x));
    }
    std::ranges::sort(speeds);
    EXPECT_LT(speeds[60], 0.12 * speed) << speed;
  }
}

TEST(Characters, ShareFewPosesOfACoarserMeshWhenManyAndAreShapesWhenVeryMany) {
  const auto triangles_and_poses = [](const std::vector<std::string>& changes) {
    AgentScene scene(Must(
        TestWorld::FromFile("tests/core/agents/scenes/walker.yaml", changes)));
    scene.Run(0.5);
    const NodeFrame frame = scene.Look("people");
    const auto* skeleton =
        std::get_if<SkeletonDrawable>(&frame.drawables.at(0).kind);
    if (skeleton == nullptr) return std::pair<size_t, size_t>();
    const size_t poses =
        skeleton->joints.size() / skeleton->rig->skeleton.size();
    EXPECT_EQ(std::ranges::max(frame.drawables[0].instances->poses), poses - 1);
    return std::pair(skeleton->rig->parts.at(0).mesh->triangles.size(), poses);
  };
  const auto few = triangles_and_poses({"people.crowd.count=90"}),
             many = triangles_and_poses({"people.crowd.count=900"});
  EXPECT_EQ(few.second, 90);
  EXPECT_TRUE(many.second >= 12 && many.second <= 84) << many.second;
  EXPECT_LT(many.first, few.first / 3);
  EXPECT_EQ(triangles_and_poses({"people.crowd.count=900",
                                 "people.crowd.character.max_count=899"})
                .second,
            0);
}

}  // namespace
}  // namespace kinema::test
