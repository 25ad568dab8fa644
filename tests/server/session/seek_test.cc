#include <string>

#include "fmt/core.h"
#include "gmock/gmock.h"
#include "tests/server/session/test_host.h"

namespace kinema::test {
namespace {

using testing::ElementsAre;

constexpr const char* kTiltGravity =
    "edits {set {target: 'gravity.x' value: 3}}";

class SeekTest : public testing::Test, public TestHost {
 protected:
  // Ten steps, an edit, and ten more.
  SeekTest() {
    Create();
    for (int step = 0; step <= 20; ++step) {
      if (step > 0) Step().response();
      if (step == 10) Edit(kTiltGravity).response();
      hashes_.push_back(Hash());
    }
  }

  std::vector<std::string> hashes_;
};

TEST_F(SeekTest, ReachesEveryStepWithItsEditsUnderANewRevision) {
  for (const int step : {10, 9, 0, 20, 11, 11, 19}) {
    const uint64_t revision = Describe().revision();
    const auto reply =
        Seek(fmt::format("step: {} frame {{hash: true}}", step)).response();
    EXPECT_EQ(reply.frame().hash(), hashes_[step]) << step;
    EXPECT_GT(reply.session().revision(), revision);
    EXPECT_EQ(reply.session().last_step(), 20);
  }
}

TEST_F(SeekTest, SteppingOnMakesTheRecordedEditsAgain) {
  Seek("step: 4").response();
  Step("steps: 16").response();
  EXPECT_EQ(Hash(), hashes_[20]);
  EXPECT_EQ(Describe().warning(), "");
}

TEST_F(SeekTest, AnEditOrADiscardStartsANewFutureButARefusedEditDoesNot) {
  Seek("step: 4").response();
  EXPECT_FALSE(Edit("edits {remove {name: 'nobody'}}").status().ok());
  EXPECT_EQ(Describe().last_step(), 20);
  EXPECT_EQ(Edit("edits {set {target: 'gravity.z' value: 1}}")
                .response()
                .session()
                .last_step(),
            4);
  EXPECT_THAT(Step("steps: 16 values: 'gravity.x'").response().values(),
              ElementsAre(0));
  EXPECT_EQ(
      Seek("step: 3 discard_future: true").response().session().last_step(), 3);
  Step("steps: 6").response();
  EXPECT_EQ(Hash(), hashes_[9]);
}

TEST_F(SeekTest, ARefusedOrCancelledSeekMovesNothing) {
  EXPECT_TRUE(absl::IsOutOfRange(Seek("step: 21").status()));
  EXPECT_TRUE(absl::IsOutOfRange(Seek("step: 18446744073709551615").status()));
  EXPECT_TRUE(absl::IsAborted(Seek("step: 3 expected_revision: 1").status()));
  EXPECT_TRUE(Fails(Seek("step: 3 frame {nodes: 'bal'}").status(), {"ball"}));
  const auto seek = StartSeek("step: 19");
  executor.RunRounds(5);
  EXPECT_EQ(Describe().activity(), v1::ACTIVITY_STEPPING);
  seek.call()->Cancel();
  EXPECT_EQ(Hash(), hashes_[20]);
  EXPECT_EQ(Describe().revision(), 22);
}

TEST_F(SeekTest, WatchersFollowAndPlayGoesOn) {
  const auto watcher = Watch();
  Play().response();
  Seek("step: 5").response();
  executor.RunFor(std::chrono::milliseconds(250));
  EXPECT_THAT(watcher->Steps(), ElementsAre(20, 5, 6, 7));
}

TEST_F(SeekTest, ReadingThePastDisturbsNothing) {
  const auto reader = ReadFrames(
      "from_step: 4 to_step: 17 step_interval: 6 frame {hash: true}");
  EXPECT_TRUE(reader->outcome.value().ok());
  ASSERT_THAT(reader->Steps(), ElementsAre(4, 10, 16));
  for (const auto& message : reader->messages)
    EXPECT_EQ(message.frame().hash(), hashes_[message.session().step()]);
  EXPECT_EQ(ReadFrames("")->Steps().size(), 21);
  EXPECT_EQ(Describe().revision(), 22);
  EXPECT_TRUE(absl::IsOutOfRange(ReadFrames("to_step: 21")->outcome.value()));
  EXPECT_TRUE(Fails(ReadFrames("from_step: 5 to_step: 4")->outcome.value(),
                    {"to_step"}));
}

TEST_F(SeekTest, AReaderKeepsThePastThatItStartedWithUntilItStalls) {
  const auto reader = std::make_shared<RecordingWatcher>();
  const auto sleeper = std::make_shared<RecordingWatcher>();
  for (const auto& one : {reader, sleeper}) {
    one->Stall();
    Must(host.Find("session"))
        ->ReadFrames(std::make_shared<v1::ReadFramesRequest>(
                         FromText<v1::ReadFramesRequest>("frame {hash: true}")),
                     one);
  }
  Step("reset {seed: 4}").response();
  reader->Resume();
  executor.RunFor(std::chrono::seconds(31));
  EXPECT_EQ(reader->LastFrame().hash(), hashes_[20]);
  EXPECT_TRUE(absl::IsDeadlineExceeded(sleeper->outcome.value()));
}

TEST_F(SeekTest, AForkHasThePastAndAFutureOfItsOwn) {
  const v1::Session fork = Fork("step: 12").response().session();
  EXPECT_EQ(fork.name(), "session-2");
  EXPECT_EQ(fork.last_step(), 12);
  EXPECT_TRUE(absl::IsOutOfRange(Fork("step: 21").status()));
  EXPECT_TRUE(absl::IsAlreadyExists(Fork("name: 'session-2'").status()));
  Delete();
  Use("session-2");
  Step("steps: 8").response();
  EXPECT_EQ(Hash(), hashes_[20]);
  Seek("step: 3").response();
  EXPECT_EQ(Hash(), hashes_[3]);
}

TEST_F(SeekTest, AForkSharesTheModel) {
  const auto model_of = [&](const std::string& name) {
    const Model* model = nullptr;
    Must(host.Find(name))
        ->Visit(Pending<v1::Session>().call(), [&](session::Stage& stage) {
          model = &stage.world().model();
          return absl::OkStatus();
        });
    executor.RunUntilIdle();
    return model;
  };
  Fork("name: 'early' step: 2").response();
  EXPECT_NE(model_of("session"), nullptr);
  EXPECT_EQ(model_of("early"), model_of("session"));
}

}  // namespace
}  // namespace kinema::test
