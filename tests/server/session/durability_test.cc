#include <chrono>
#include <memory>
#include <string>

#include "fmt/core.h"
#include "gmock/gmock.h"
#include "server/store/database.h"
#include "tests/server/session/test_host.h"
#include "tests/support/files.h"

namespace kinema::test {
namespace {

using std::chrono::minutes;
using std::chrono::seconds;
using testing::HasSubstr;

constexpr const char* kTriangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

class Durability : public testing::Test {
 protected:
  Durability() {
    Crash();
    test_->Create();
  }

  void Crash() {
    test_.reset();
    test_ = std::make_unique<TestHost>(limits_, options_);
    if (test_->host.Find("session").ok()) test_->Use("session");
  }
  void Restart() {
    test_->StopCleanly();
    Crash();
  }
  // Leaves a checkpoint at the present.
  void Sleep() {
    test_->executor.RunFor(minutes(6));
    ASSERT_TRUE(test_->Describe().dormant());
  }

  std::unique_ptr<store::Database> Database() const {
    return Must(store::Database::Open(data_.path() / "kinema.db"));
  }
  int64_t Count(const char* sql) const {
    return Must(Database()->Number(sql)).value();
  }
  stored::Head StoredHead() const {
    stored::Head head;
    EXPECT_TRUE(head.ParseFromString(Must(test_->store->List()).at(0).head));
    return head;
  }

  const TemporaryFolder data_;
  session::HostLimits limits_;
  store::StoreOptions options_ = {.folder = data_.path(), .sync = false};
  std::unique_ptr<TestHost> test_;
};

TEST_F(Durability, NothingIsAcknowledgedBeforeItIsStored) {
  const auto step =
      test_->StartStep("steps: 3 edits {set {target: 'gravity.x' value: 1}}");
  while (!step.done()) ASSERT_TRUE(test_->executor.RunRound());
  Crash();
  EXPECT_EQ(test_->Describe().step(), 3);
  EXPECT_EQ(
      test_->Get("properties: 'gravity.x'").response().properties(0).value(0),
      1);
}

TEST_F(Durability, RevisionsThatWereSeenButNotStoredNeverComeAgain) {
  const uint64_t acknowledged = test_->Step().response().session().revision();
  for (int crash = 0; crash < 2; ++crash) {
    const auto endless = test_->StartStep(kEndless);
    test_->executor.RunRounds(30);
    const uint64_t seen = test_->Describe().revision();
    ASSERT_GT(seen, acknowledged);
    Crash();
    const uint64_t stored = test_->Describe().revision();
    EXPECT_LT(stored, seen);
    EXPECT_GT(test_->Step(fmt::format("expected_revision: {}", stored))
                  .response()
                  .session()
                  .revision(),
              seen);
  }
  const uint64_t last = test_->Describe().revision();
  Restart();
  EXPECT_EQ(test_->Step().response().session().revision(), last + 1);
}

TEST_F(Durability, ARequestThatACrashCutShortIsFinishedAndNotRepeated) {
  const std::string request =
      "request_id: 'r' steps: 50 edits {add {nodes {name: 'once'}}}";
  test_->executor.set_round_time(std::chrono::milliseconds(100));
  test_->StartStep(request);
  test_->executor.RunRounds(20);
  Crash();
  EXPECT_THAT(test_->Describe().step(),
              testing::AllOf(testing::Gt(0), testing::Lt(50)));
  EXPECT_EQ(test_->Step(request).response().session().step(), 50);
  Crash();
  const auto again = test_->Step(request).response();
  EXPECT_TRUE(again.already_done());
  EXPECT_EQ(again.session().step(), 50);
}

TEST_F(Durability, ABusyDriverDoesNotCrowdOutAnothersReceipt) {
  test_->Step("request_id: '@slow/7' steps: 5").response();
  for (int i = 0; i < 100; ++i) {
    test_->Step("request_id: '@busy/" + std::to_string(i) + "'").response();
    test_->Step("request_id: '" + std::to_string(i) + "'").response();
  }
  Crash();
  EXPECT_TRUE(
      test_->Step("request_id: '@slow/7' steps: 5").response().already_done());
  // As a server that was frozen might pass it on.
  EXPECT_TRUE(absl::IsAborted(test_->Step("request_id: '@busy/3'").status()));
  EXPECT_TRUE(test_->Step("request_id: '36'").response().already_done());
  EXPECT_EQ(test_->Step("request_id: '@slow/8'").response().session().step(),
            206);
  EXPECT_EQ(StoredHead().receipts_size(), 66);
}

TEST_F(Durability, PlayAndPauseCarryOn) {
  test_->Play("speed: 2").response();
  test_->executor.RunFor(seconds(5));
  Crash();
  EXPECT_GE(test_->Describe().step(), 85);
  test_->executor.RunFor(seconds(1));
  const uint64_t step = test_->Pause().response().session().step();
  EXPECT_GT(step, 100);
  Crash();
  test_->executor.RunFor(seconds(1));
  EXPECT_EQ(test_->Describe().step(), step);
}

TEST_F(Durability, ACleanStopLeavesNothingToReplayEvenAfterACrash) {
  test_->Step("steps: 30").response();
  EXPECT_TRUE(StoredHead().needs_replay());
  Crash();
  Restart();
  EXPECT_FALSE(StoredHead().needs_replay());
  test_->StartStep(kEndless);
  test_->executor.RunRounds(20);
  Restart();
  EXPECT_GT(test_->Describe().step(), 30);
  EXPECT_FALSE(StoredHead().needs_replay());
}

TEST_F(Durability, AnIdleSessionLeavesMemoryAndAWatchedOneDoesNot) {
  test_->Step("steps: 30").response();
  const std::string hash = test_->Hash();
  const auto watcher = test_->Watch();
  test_->executor.RunFor(minutes(60));
  watcher->Leave();
  test_->executor.RunFor(minutes(4));
  EXPECT_GT(test_->host.TakeCensus().claimed_bytes, 0);
  Sleep();
  EXPECT_EQ(test_->host.TakeCensus().claimed_bytes, 0);
  EXPECT_EQ(test_->Get().response().session().step(), 30);
  EXPECT_TRUE(test_->Describe().dormant());
  EXPECT_EQ(test_->Hash(), hash);
  EXPECT_EQ(test_->Describe().revision(), 31);
}

TEST_F(Durability, ADamagedCheckpointFallsBackToAnEarlierOne) {
  test_->Step("steps: 10").response();
  Sleep();
  test_->Step("steps: 15 edits {remove {name: 'ball'}}").response();
  const std::string hash = test_->Hash();
  Sleep();
  Must(
      Database()->Script("UPDATE parts SET bytes = zeroblob(9) WHERE rowid = "
                         "(SELECT max(rowid) FROM parts)"));
  EXPECT_EQ(test_->Hash(), hash);
  EXPECT_THAT(test_->Describe().warning(),
              testing::AllOf(HasSubstr("step 25 is damaged"),
                             HasSubstr("from step 10")));
  Sleep();
  EXPECT_EQ(test_->Hash(), hash);
  EXPECT_EQ(test_->host.counters().warnings, 1);
}

TEST_F(Durability, AReplayThatDiffersSaysSo) {
  test_->Step("steps: 10 edits {set {target: 'gravity.x' value: 1}}")
      .response();
  const uint64_t revision = test_->Describe().revision();
  // It replays as if by a build that simulates otherwise.
  Must(Database()->Script("UPDATE edits SET step = 5"));
  Crash();
  test_->Hash();
  Crash();
  EXPECT_THAT(test_->Describe().warning(), HasSubstr("step 10 with the hash"));
  EXPECT_GT(test_->Describe().revision(), revision);
  EXPECT_EQ(test_->Step("reset {}").response().session().warning(), "");
}

TEST_F(Durability, ASessionBeyondRepairIsListedAndCanBeDeleted) {
  for (const char* damage :
       {"UPDATE parts SET bytes = 'x'", "UPDATE contents SET bytes = 'x'",
        "UPDATE sessions SET head = 'x'"}) {
    Must(Database()->Script(damage));
    Crash();
    EXPECT_TRUE(absl::IsDataLoss(test_->Step().status())) << damage;
    EXPECT_NE(test_->Describe().fault(), "");
    test_->Delete();
    test_->Create();
  }
}

TEST_F(Durability, AFullDiskRefusesChangesAndLosesNothing) {
  options_.max_bytes = 200'000;
  Restart();
  Must(test_->Create(CreateRequest("other")));
  test_->Use("session");
  const auto watcher = test_->Watch();
  const auto add = [&](int i) {
    return test_
        ->Step(fmt::format(
            "edits {{add {{text {{content: '{{name: n{}}} #{}'}}}}}}", i,
            std::string(20'000, 'x')))
        .status();
  };
  int added = 0;
  std::string hash;
  for (; hash = test_->Hash(), add(added).ok(); ++added) ASSERT_LT(added, 20);
  EXPECT_TRUE(absl::IsResourceExhausted(add(added)));
  EXPECT_EQ(test_->Hash(), hash);
  EXPECT_EQ(watcher->LastFrame().step(), added);
  Must(test_->host.Delete("other"));
  options_.max_bytes = 0;
  Restart();
  EXPECT_EQ(test_->Hash(), hash);
  EXPECT_TRUE(add(added).ok());
}

TEST_F(Durability, FilesStayWhileAnyHistoryNeedsThem) {
  options_.keep_uploads = {};
  Restart();
  const auto add = [&](const std::string& name, const std::string& file) {
    test_
        ->Step(
            fmt::format("edits {{add {{nodes {{name: '{}' model {{file: "
                        "'m.obj'}}}}}}}} assets {{key: 'm.obj' value: '{}'}}",
                        name, test_->Upload(file)))
        .response();
  };
  test_->Hash();
  // Two files of one name.
  add("small", kTriangle);
  add("large", std::string(kTriangle) + "v 0 0 5\nf 1 2 4\n");
  const std::string frame = test_->Get("frame {vertices: true}")
                                .response()
                                .frame()
                                .nodes(2)
                                .DebugString();
  test_->Fork("name: 'fork'").response();
  test_->Upload("unused");
  test_->Delete();
  Restart();
  test_->executor.RunFor(minutes(1));
  EXPECT_EQ(Count("SELECT count(*) FROM blobs WHERE upload_time IS NOT NULL"),
            2);
  test_->Use("fork");
  EXPECT_EQ(test_->Get("frame {vertices: true}")
                .response()
                .frame()
                .nodes(2)
                .DebugString(),
            frame);
  test_->Delete();
  test_->executor.RunFor(minutes(1));
  EXPECT_EQ(Count("SELECT (SELECT count(*) FROM parts) + (SELECT count(*) FROM "
                  "edits) + (SELECT count(*) FROM holds)"),
            0);
}

TEST_F(Durability, AForkOutlivesAParentThatIsDeletedDuringItsReplay) {
  test_->Step("steps: 10").response();
  const std::string early = test_->Hash();
  Sleep();
  test_->Step("steps: 200").response();
  const auto fork = test_->StartFork("name: 'kid' step: 190");
  test_->executor.RunRounds(20);
  ASSERT_FALSE(fork.done());
  test_->Delete();
  test_->executor.RunFor(minutes(1));
  Must(fork.status());
  Crash();
  test_->Use("kid");
  EXPECT_EQ(test_->Seek("step: 10").response().session().warning(), "");
  EXPECT_EQ(test_->Hash(), early);
  Must(test_->Seek("step: 0").status());
}

TEST_F(Durability, AResumedWatchSkipsRepeatedStepsButNotASeek) {
  test_->Step("steps: 7").response();
  const std::string resume =
      fmt::format("delivery: DELIVERY_EVERY from_step: 10 seen_revision: {}",
                  test_->Describe().revision() + 2);
  Crash();
  test_->Step().response();
  const auto waiting = test_->Watch(resume);
  test_->Step().response();
  EXPECT_THAT(waiting->Steps(), testing::IsEmpty());
  test_->Seek("step: 2").response();
  const auto late = test_->Watch(resume);
  test_->Step().response();
  EXPECT_THAT(waiting->Steps(), testing::ElementsAre(2, 3));
  EXPECT_THAT(late->Steps(), testing::ElementsAre(2, 3));
}

TEST_F(Durability, AReaderPutsExpiryOffAndAForkCanShedIt) {
  v1::CreateSessionRequest request = CreateRequest("brief");
  request.mutable_options()->set_expire_seconds(5);
  Must(test_->Create(request));
  test_->Step("steps: 3").response();
  Must(test_->Fork("name: 'kept' options {expire_seconds: 0}").status());
  const auto reader = std::make_shared<RecordingWatcher>();
  reader->Stall();
  Must(test_->host.Find("brief"))
      ->ReadFrames(std::make_shared<v1::ReadFramesRequest>(), reader);
  test_->executor.RunFor(seconds(20));
  reader->Resume();
  test_->executor.RunFor(seconds(4));
  Must(reader->outcome.value());
  EXPECT_TRUE(test_->host.Find("brief").ok());
  test_->executor.RunFor(seconds(3));
  EXPECT_FALSE(test_->host.Find("brief").ok());
  EXPECT_TRUE(test_->host.Find("kept").ok());
}

TEST_F(Durability, ASessionExpiresOnlyWhenNobodyUsesIt) {
  v1::CreateSessionRequest request = CreateRequest("brief");
  request.mutable_options()->set_expire_seconds(600);
  Must(test_->Create(request));
  test_->executor.RunFor(minutes(9));
  test_->Get().response();
  test_->executor.RunFor(minutes(9));
  const auto watcher = test_->Watch();
  test_->executor.RunFor(minutes(60));
  watcher->Leave();
  test_->executor.RunFor(minutes(9));
  EXPECT_TRUE(test_->host.Find("brief").ok());
  test_->executor.RunFor(minutes(2));
  EXPECT_FALSE(test_->host.Find("brief").ok());
  EXPECT_EQ(Count("SELECT count(*) FROM sessions"), 1);
}

}  // namespace
}  // namespace kinema::test
