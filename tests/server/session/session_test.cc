#include <string>

#include "gmock/gmock.h"
#include "tests/server/session/test_host.h"

namespace kinema::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class SessionTest : public testing::Test, public TestHost {
 protected:
  SessionTest() { Create(); }
};

TEST_F(SessionTest, StepsByDefaultByCountAndByTime) {
  EXPECT_EQ(Step().response().session().step(), 1);
  EXPECT_EQ(Step("steps: 0").response().session().step(), 1);
  EXPECT_EQ(Step("steps: 4").response().session().step(), 5);
  const auto reply = Step("seconds: 1.46 frame {}").response();
  EXPECT_EQ(reply.session().step(), 20);
  EXPECT_EQ(reply.session().revision(), 21);
  EXPECT_EQ(reply.session().activity(), v1::ACTIVITY_PAUSED);
  EXPECT_EQ(reply.frame().revision(), 21);
  EXPECT_THAT(reply.frame().nodes().at(0).position(), ElementsAre(0, 2, 0));
}

TEST_F(SessionTest, GivesTheSameBitsHoweverStepsAreSplitAndWatched) {
  Step("steps: 30").response();
  const std::string unbroken = Hash();
  Create();
  EXPECT_NE(Hash(), unbroken);
  const auto every = Watch("delivery: DELIVERY_EVERY frame {vertices: true}");
  const auto latest = Watch();
  for (const char* amount : {"steps: 7", "", "seconds: 2.2 frame {}"})
    Step(amount).response();
  EXPECT_EQ(Hash(), unbroken);
}

TEST_F(SessionTest, RefusesBadStepsWithoutMoving) {
  for (const char* bad :
       {"seconds: -1", "seconds: nan", "seconds: inf", "seconds: 1e308",
        "steps: 18446744073709551615", "frame {nodes: 'bal'}"}) {
    EXPECT_TRUE(absl::IsInvalidArgument(Step(bad).status())) << bad;
  }
  EXPECT_EQ(Describe().revision(), 1);
}

TEST_F(SessionTest, TakesCallsInOrderOfArrival) {
  const auto first = StartStep("steps: 5");
  const auto edit = StartEdit("edits {set {target: 'gravity.y' value: 0}}");
  const auto second = Step("steps: 2");
  EXPECT_EQ(first.response().session().step(), 5);
  EXPECT_EQ(edit.response().session().step(), 5);
  EXPECT_EQ(second.response().session().step(), 7);
}

TEST_F(SessionTest, AnswersQuestionsDuringALongStep) {
  const auto endless = StartStep(kEndless);
  executor.RunRounds(5);
  const auto get = StartGet("frame {}");
  executor.RunRound();
  EXPECT_EQ(get.response().frame().step(), 5);
  EXPECT_EQ(get.response().session().activity(), v1::ACTIVITY_STEPPING);
  EXPECT_FALSE(endless.done());
}

TEST_F(SessionTest, ACancelledStepStopsWhereItIs) {
  const auto endless = StartStep(kEndless);
  const auto never_begun = StartStep("steps: 100");
  const auto next = StartStep("steps: 2");
  executor.RunRounds(5);
  never_begun.call()->Cancel();
  endless.call()->Cancel();
  EXPECT_TRUE(absl::IsCancelled(endless.status()));
  executor.RunUntilIdle();
  EXPECT_EQ(next.response().session().step(), 7);
  EXPECT_EQ(Describe().activity(), v1::ACTIVITY_PAUSED);
}

TEST_F(SessionTest, PauseInterruptsALongStepButKeepsWaitingEdits) {
  const auto endless = StartStep(kEndless);
  const auto edit = StartEdit("edits {set {target: 'gravity.y' value: 0}}");
  executor.RunRounds(5);
  EXPECT_EQ(Pause().response().session().step(), 5);
  EXPECT_TRUE(Fails(endless.status(), {"paused at step 5"}));
  EXPECT_EQ(edit.response().session().revision(), 7);
}

TEST_F(SessionTest, ExpectedRevisionLetsOnlyOneOfTwoDriversThrough) {
  const auto first = StartStep("expected_revision: 1");
  const auto second = StartStep("expected_revision: 1");
  const auto edit = Edit("expected_revision: 1 edits {remove {name: 'ball'}}");
  EXPECT_TRUE(first.status().ok());
  EXPECT_TRUE(absl::IsAborted(second.status()));
  EXPECT_TRUE(Fails(edit.status(), {"revision 2, not 1"}));
  EXPECT_EQ(Describe().revision(), 2);
  EXPECT_TRUE(
      Edit("expected_revision: 2 edits {remove {name: 'ball'}}").status().ok());
}

TEST_F(SessionTest, EditsApplyTogether) {
  const auto reply = Edit(R"(
      edits {add {nodes {name: 'crate' shape {box {}}}}}
      edits {remove {name: 'ball'}}
      edits {set {target: 'crate.position' text: '[1, 2, 3]'}}
      frame {nodes: 'crate'})")
                         .response();
  EXPECT_EQ(reply.session().revision(), 2);
  EXPECT_THAT(reply.frame().nodes().at(0).position(), ElementsAre(1, 2, 3));
  const auto state = Get("scene: true properties: 'crate.position'").response();
  EXPECT_EQ(state.scene().nodes().at(1).name(), "crate");
  EXPECT_THAT(state.properties().at(0).value(), ElementsAre(1, 2, 3));
}

TEST_F(SessionTest, ARefusedEditChangesNothing) {
  Step("steps: 5").response();
  const std::string before = Hash();
  const std::string good =
      "edits {set {target: 'gravity.y' value: 1}} edits {add {nodes {name: "
      "'n'}}} ";
  for (const char* bad : {"edits {set {target: 'spray.position.x' value: nan}}",
                          "edits {set {target: 'nobody.position.x' value: 1}}",
                          "edits {set {target: 'ball.position.y' value: 1}}",
                          "edits {add {nodes {name: 'ball'}}}",
                          "edits {add {nodes {name: 'loop' parent: 'loop'}}}",
                          "edits {remove {name: 'nobody'}}", "edits {}",
                          "frame {nodes: 'nobody'}"}) {
    EXPECT_FALSE(Edit(good + bad).status().ok()) << bad;
    EXPECT_EQ(Hash(), before) << bad;
    EXPECT_EQ(Describe().revision(), 6) << bad;
    EXPECT_EQ(Get("scene: true").response().scene().nodes_size(), 2) << bad;
  }
}

TEST_F(SessionTest, RefusesAnUnknownProperty) {
  EXPECT_TRUE(Fails(Get("properties: 'ball.positon'").status(), {"position"}));
}

// Fails at step 21, the first past 2 s.
constexpr const char* kAddDoomed = R"x(edits {add {nodes {
    name: 'doomed' tracks {property: 'position.x' formula: 'sqrt(2.05 - t)'}}}})x";

TEST_F(SessionTest, ANonFiniteWorldReturnsToTheStepBefore) {
  const auto run_with_edits = [&] {
    Edit(kAddDoomed).response();
    Step("steps: 4").response();
    Edit("edits {set {target: 'gravity.x' value: 3}}").response();
    Step("steps: 6").response();
    Edit("edits {set {target: 'spray.position.z' value: 1}}").response();
  };
  run_with_edits();
  Step("steps: 10").response();
  const std::string whole = Hash();
  Edit("edits {remove {name: 'doomed'}}").response();
  Step("steps: 5").response();
  const std::string mended = Hash();

  Create();
  run_with_edits();
  for (int attempt = 0; attempt < 2; ++attempt) {
    const absl::Status status = Step("steps: 100").status();
    EXPECT_TRUE(absl::IsAborted(status));
    EXPECT_TRUE(Fails(status, {"doomed", "step 21"}));
    EXPECT_EQ(Describe().step(), 20);
    EXPECT_THAT(Describe().fault(), HasSubstr("doomed"));
    EXPECT_EQ(Hash(), whole);
  }
  EXPECT_EQ(
      Edit("edits {remove {name: 'doomed'}}").response().session().fault(), "");
  Step("steps: 5").response();
  EXPECT_EQ(Hash(), mended);
}

TEST_F(SessionTest, AFaultPausesPlayAndReachesWatchers) {
  Edit(kAddDoomed).response();
  const auto watcher = Watch("delivery: DELIVERY_EVERY");
  Play().response();
  executor.RunFor(std::chrono::seconds(5));
  const v1::Session& last = watcher->messages.back().session();
  EXPECT_EQ(last.activity(), v1::ACTIVITY_PAUSED);
  EXPECT_THAT(last.fault(), HasSubstr("step 21"));
  EXPECT_EQ(watcher->LastFrame().step(), 20);
}

TEST(SessionLimits, BoundTheCallsThatWait) {
  TestHost test({.session = {.max_waiting_calls = 2}});
  test.Create();
  const auto endless = test.StartStep(kEndless);
  const auto waiting = test.StartStep();
  const auto refused = test.StartStep();
  test.executor.RunRound();
  EXPECT_TRUE(absl::IsResourceExhausted(refused.status()));
  EXPECT_FALSE(waiting.done());
}

}  // namespace
}  // namespace kinema::test
