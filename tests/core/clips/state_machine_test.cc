#include <algorithm>
#include <cmath>
#include <memory>
#include <string>

#include "gtest/gtest.h"
#include "tests/core/clips/figures.h"

namespace kinema::test {
namespace {

// The shoulder's x is 0 in `zero`, 4 in `four`, and the clip's time in the
// rest.
TestWorld Machine(const std::string& transitions, double rate = 10) {
  return Must(LoadFigure("arm",
                         R"(controls: {k: 0, j: 0}, play: {state_machine: {
      states: [{name: zero, play: {clip: flex}}, {name: four, play: {clip: bend}},
               {name: slide, play: {clip: slide, repeat: loop}},
               {name: short, play: {clip: slide, end: 0.73}}],
      transitions: [)" + transitions +
                             "]}}",
                         rate));
}

constexpr const char* kByControl = R"(
    {to: zero, when: [{property: a.controls.k, below: 0.5}], fade: 1},
    {to: four, when: [{property: a.controls.k, above: 0.5, below: 1.5}], fade: 1},
    {to: slide, when: [{property: a.controls.k, above: 1.5}], fade: 1})";

float X(TestWorld& world) { return world.Pose("a/shoulder").origin.x; }
double StateOf(TestWorld& world) { return world.Signal("a", "state"); }

TEST(StateMachine, AnEditStartsACrossFade) {
  TestWorld world = Machine(kByControl);
  world.Step(5);
  EXPECT_EQ(StateOf(world), 0);
  Must(world.Set("a.controls.k", "1"));
  EXPECT_EQ(StateOf(world), 1);
  for (int step = 0; step <= 12; ++step, world.Step()) {
    EXPECT_NEAR(X(world), 4 * Smoothstep(std::min(1.0, step / 10.0)), 1e-5);
    EXPECT_FALSE(JointsJumped(world));
  }
}

TEST(StateMachine, TakesTheFirstThatAppliesOnceInAStep) {
  TestWorld world = Machine(R"(
      {from: zero, to: short, when: [{property: a.controls.k}, {property: a.controls.j}]},
      {from: zero, to: four, when: [{property: a.controls.k}]},
      {from: zero, to: short, when: [{property: a.controls.k}]},
      {from: four, to: slide})");
  Must(world.Set("a.controls.k", "-3"));
  Must(world.Set("a.controls.k", "-2"));
  EXPECT_EQ(StateOf(world), 1);
  world.Step();
  EXPECT_EQ(StateOf(world), 2);
}

TEST(StateMachine, AnEditThatIsTakenBackLeavesNoTrace) {
  TestWorld world = Machine(kByControl);
  world.Step(3);
  const uint64_t before = world.world().Hash();
  Must(world.Set("a.controls.k", "2"));
  Must(world.Reset("a.controls.k"));
  EXPECT_EQ(world.world().Hash(), before);
}

TEST(StateMachine, AnInterruptedFadeGoesOnUnderTheNext) {
  TestWorld world = Machine(kByControl);
  Must(world.Set("a.controls.k", "1"));
  world.Step(4);
  Must(world.Set("a.controls.k", "2"));
  for (int step = 0; step <= 10; ++step, world.Step()) {
    const double t = step / 10.0;
    EXPECT_NEAR(
        X(world),
        std::lerp(4 * Smoothstep(std::min(1.0, t + 0.4)), t, Smoothstep(t)),
        1e-5);
  }
}

TEST(StateMachine, AFlickeringConditionNeverPops) {
  TestWorld world = Machine(kByControl, 100);
  for (int step = 0; step < 400; ++step) {
    const float before = X(world);
    Must(world.Set("a.controls.k", step / 2 % 2 == 0 ? "1" : "0"));
    EXPECT_EQ(X(world), before);
    world.Step();
    // Twice the steepest that a single fade is.
    ASSERT_LT(std::abs(X(world) - before), 2 * 4 * 1.5 / 100) << step;
  }
  Must(world.Set("a.controls.k", "1"));
  world.Step(200);
  EXPECT_EQ(X(world), 4);
}

TEST(StateMachine, WhatWaitsForAnEndStartsThereAtAnyRate) {
  for (const double rate : {2, 10, 144}) {
    TestWorld world = Machine(R"({from: zero, to: short, fade: 0},
        {from: short, to: slide, at_end: true, fade: 0.5},
        {from: slide, to: four, at_end: true, fade: 1})",
                              rate);
    RunTo(world, 1);
    EXPECT_NEAR(X(world), std::lerp(0.73, 0.27, Smoothstep(0.54)), 1e-5)
        << rate;
    RunTo(world, 3);
    EXPECT_NEAR(X(world), std::lerp(0.27, 4, Smoothstep(0.27)), 1e-5) << rate;
  }
}

TEST(StateMachine, AHeldClipIsAtItsEndFromThenOn) {
  TestWorld world = Machine(
      "{to: four, at_end: true, fade: 0, when: [{property: a.controls.k}]}");
  world.Step(15);
  Must(world.Set("a.controls.k", "1"));
  EXPECT_EQ(X(world), 4);
  EXPECT_TRUE(JointsJumped(world));
  world.Step();
  EXPECT_FALSE(JointsJumped(world));
}

TEST(StateMachine, AStateStartsAnewOrInPhase) {
  for (const bool in_phase : {false, true}) {
    TestWorld world = Machine(fmt::format(
        "{{to: slide, in_phase: {}, when: [{{property: a.controls.k}}]}}",
        in_phase));
    world.Step(4);
    Must(world.Set("a.controls.k", "1"));
    world.Step(3);
    EXPECT_NEAR(X(world), in_phase ? 1.1 : 0.3, 1e-6);
    EXPECT_NEAR(world.Signal("a", "phase"), X(world) / 2, 1e-6);
  }
}

TEST(StateMachine, ABlendEndsWithEachCycle) {
  for (const double rate : {3, 50}) {
    TestWorld world =
        Must(LoadFigure("cart", R"(play: {root_motion: {}, state_machine: {
        states: [{name: go, play: {blend: {gaits: [{clip: fast}], speed: 2.3}}},
                 {name: stop, play: {clip: still}}],
        transitions: [{to: stop, at_end: true, fade: 0}]}})",
                        rate));
    RunTo(world, 2);
    EXPECT_NEAR(world.Pose("a").origin.z, 3, 1e-5);
  }
}

TEST(StateMachine, ALayerCanHaveOneThatReadsAnotherNode) {
  TestWorld world = Must(TestWorld::FromText(R"(
rate: 10
nodes:
  - name: a
    model: {file: arm.glb}
    play:
      layers:
        - mask: [elbow]
          state_machine:
            states: [{name: down, play: {clip: flex}}, {name: up, play: {clip: bend}}]
            transitions: [{to: up, when: [{property: ball.position.y, above: 0.5}]}]
  - {name: ball, tracks: [{property: position.y, formula: t}]})",
                                             ArmFiles()));
  world.Step(5);
  EXPECT_EQ(world.Signal("a", "layers[0].state"), 0);
  world.Step(11);
  EXPECT_EQ(world.Signal("a", "layers[0].state"), 1);
  EXPECT_TRUE(Near(world.Pose("a/wrist").origin, {2.6F, 1, 0}, 1e-5F));
}

TEST(StateMachine, PosingAgainOrRestoringInMidFadeChangesNoBit) {
  const auto load = [] {
    return Must(LoadFigure("humanoid", R"(controls: {k: 0},
        tracks: [{property: controls.k, formula: sin(9 * t)},
                 {property: "play.state_machine.states[1].play.blend.speed", formula: 1 + t}],
        play: {root_motion: {}, state_machine: {
          states: [{name: stand, play: {clip: idle}},
                   {name: go, play: {blend: {gaits: [{clip: walk}, {clip: run}]}}}],
          transitions: [{to: go, when: [{property: a.controls.k, above: 0}], fade: 0.7},
                        {to: stand, when: [{property: a.controls.k, below: 0}], fade: 0.7}]}})"));
  };
  TestWorld world = load(), disturbed = load();
  const auto model = std::make_shared<Model>(disturbed.world().model());
  for (int step = 0; step < 20; ++step) {
    world.Step();
    disturbed.Step();
    Must(disturbed.world().Apply({}));
    disturbed.world() = Must(World::Restore(model, disturbed.world().Save()));
    ASSERT_EQ(disturbed.world().Hash(), world.world().Hash()) << step;
  }
  EXPECT_GT(world.Pose("a").origin.z, 1);
}

}  // namespace
}  // namespace kinema::test
