// What a controller uses: edits and values with a step, resets and request ids.

#include <filesystem>
#include <string>

#include "fmt/core.h"
#include "gmock/gmock.h"
#include "tests/server/session/test_host.h"
#include "tests/support/files.h"

namespace kinema::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;

class Tools : public testing::Test, public TestHost {
 protected:
  Tools() { Create(); }
};

TEST_F(Tools, AStepTakesEditsAndGivesValues) {
  const auto reply = Step(R"(
      edits {add {text {content: '[{name: rock, shape: {sphere: {}}, rigid: {mass: 2}}, {name: moss, parent: rock, position: [1, 0, 0]}]'}}}
      edits {set {target: 'rock.rigid.velocity.x' value: 3}}
      edits {set {target: 'gravity.y' value: 0}}
      seconds: 2
      values: ['rock.position.x', 'moss.position.x', 'moss.world.position', 'moss.world.rotation', 'rock.signals.mass', 'signals.kinetic_energy'])")
                         .response();
  EXPECT_THAT(
      reply.values(),
      testing::Pointwise(DoubleNear(1e-4), {6, 1, 7, 0, 0, 0, 0, 0, 1, 2, 9}));
}

TEST_F(Tools, ValuesFollowTheirNamesAcrossEdits) {
  const std::string read = " steps: 0 values: 'spray.position.x'";
  EXPECT_THAT(Step(read).response().values(), ElementsAre(0));
  EXPECT_TRUE(Fails(Step("edits {remove {name: 'spray'}}" + read).status(),
                    {"values[0]", "spray"}));
  EXPECT_THAT(Step("edits {remove {name: 'ball'}} edits {set {target: "
                   "'spray.position.x' value: 4}}" +
                   read)
                  .response()
                  .values(),
              ElementsAre(4));
}

TEST_F(Tools, ARefusedStepDoesNoneOfItsParts) {
  Step("steps: 5").response();
  const std::string before = Hash();
  for (const char* reset : {"", "reset {seed: 1} "}) {
    for (const char* bad :
         {"values: 'ball.positon'", "values: 'spray.signals.cont'",
          "values: 'nobody.world.position'", "frame {nodes: 'nobody'}",
          "frame {precision: -1}", "edits {remove {name: 'nobody'}}",
          "seconds: -1", "expected_revision: 1"}) {
      EXPECT_FALSE(
          Step(
              fmt::format("{}edits {{set {{target: 'gravity.x' value: 1}}}} {}",
                          reset, bad))
              .status()
              .ok())
          << bad;
      EXPECT_EQ(Hash(), before) << bad;
      EXPECT_EQ(Describe().revision(), 6) << bad;
    }
  }
}

TEST_F(Tools, AResetIsANewSessionOfThatSeedInEveryFamily) {
  for (const char* family :
       {"particles", "rigid", "soft", "liquids", "gases", "water", "agents"}) {
    const std::string scene =
        ReadFile(fmt::format("tests/stored/scenes/{}.yaml", family)).value();
    const auto look = [&](const std::string& first) {
      const v1::Frame frame =
          Step(first +
               " steps: 3 frame {hash: true vertices: true precision: 1e-6}")
              .response()
              .frame();
      return frame.hash() + frame.compact_nodes().data();
    };
    Create(scene + "seed: 5");
    const std::string fresh = look("");
    Create(scene);
    Step("edits {add {nodes {name: 'gone'}}}").response();
    EXPECT_TRUE(look("reset {seed: 5}") == fresh) << family;
    EXPECT_TRUE(look("reset {}") == fresh) << family;
    EXPECT_EQ(Get("scene: true").response().scene().seed(), 5);
  }
}

TEST_F(Tools, ARequestIdMakesARetryHarmless) {
  const std::string step =
      "request_id: 'a' expected_revision: 1 steps: 2 values: 'ball.position.y'";
  EXPECT_FALSE(Step(step).response().already_done());
  const auto again = Step(step).response();
  EXPECT_TRUE(again.already_done());
  EXPECT_THAT(again.values(), ElementsAre(DoubleNear(0.2, 1e-6)));
  for (int i = 0; i < 2; ++i) {
    EXPECT_EQ(Edit("request_id: 'b' edits {remove {name: 'ball'}}")
                  .response()
                  .already_done(),
              i == 1);
    EXPECT_EQ(Seek("request_id: 'c' step: 1").response().already_done(),
              i == 1);
    EXPECT_EQ(Fork("request_id: 'd'").response().session().name(), "session-2");
  }
  EXPECT_EQ(Describe().revision(), 5);
  EXPECT_TRUE(
      Fails(Step("request_id: 'a' steps: 3").status(), {"another request"}));
  EXPECT_TRUE(Fails(
      Step("request_id: '" + std::string(129, 'a') + "'").status(), {"128"}));
}

TEST_F(Tools, ARetryFinishesACancelledStepUnlessAnotherCameBetween) {
  const auto cut_short = [&](const std::string& request) {
    const auto step = StartStep(request);
    executor.RunRounds(4);
    step.call()->Cancel();
  };
  cut_short("request_id: 'a' steps: 10");
  EXPECT_EQ(Step("request_id: 'a' steps: 10").response().session().step(), 10);
  cut_short("request_id: 'b' steps: 10");
  Step().response();
  EXPECT_TRUE(absl::IsAborted(Step("request_id: 'b' steps: 10").status()));
}

}  // namespace
}  // namespace kinema::test
