#include <chrono>
#include <numeric>
#include <vector>

#include "gmock/gmock.h"
#include "proto/wire/error_detail.h"
#include "tests/server/session/test_host.h"

namespace kinema::test {
namespace {

using std::chrono::seconds;
using testing::ElementsAre;

constexpr const char* kEvery = "delivery: DELIVERY_EVERY";
constexpr size_t kBacklog = 4;

std::vector<uint64_t> UpTo(uint64_t last) {
  std::vector<uint64_t> steps(last + 1);
  std::iota(steps.begin(), steps.end(), 0);
  return steps;
}

std::vector<std::string> NodeNames(const v1::Frame& frame) {
  std::vector<std::string> names;
  for (const v1::NodeFrame& node : frame.nodes()) names.push_back(node.name());
  return names;
}

class WatchTest : public testing::Test, public TestHost {
 protected:
  WatchTest()
      : TestHost({.session = {.stream = {.max_watchers = 3,
                                         .backlog_frames = kBacklog,
                                         .stall_timeout = seconds(30)}}}) {
    Create();
  }
};

TEST_F(WatchTest, ALateJoinerGetsThePresentAndNotThePast) {
  const auto early = Watch(kEvery);
  Step("steps: 9").response();
  EXPECT_THAT(Watch()->Steps(), ElementsAre(9));
  EXPECT_THAT(Watch(kEvery)->Steps(), ElementsAre(9));
  EXPECT_EQ(early->Steps(), UpTo(9));
}

TEST_F(WatchTest, LatestSkipsFramesOfABusyWorldAndEndsOnThePresent) {
  const auto watcher = Watch();
  executor.set_round_time(std::chrono::milliseconds(1));
  Step("steps: 200").response();
  EXPECT_GT(watcher->Steps().size(), 10);
  EXPECT_LT(watcher->Steps().size(), 40);
  EXPECT_EQ(watcher->LastFrame().step(), 200);
  EXPECT_EQ(watcher->messages.back().session().activity(), v1::ACTIVITY_PAUSED);
}

TEST_F(WatchTest, LatestGetsEachFrameOfAWorldThatKeepsUp) {
  const auto watcher = Watch();
  Play().response();
  executor.RunFor(std::chrono::milliseconds(2050));
  EXPECT_EQ(watcher->Steps(), UpTo(20));
}

TEST_F(WatchTest, AStalledLatestHoldsNothingBackAndResumesFresh) {
  const auto watcher = StartWatch();
  watcher->Stall();
  EXPECT_TRUE(Step("steps: 100").done());
  Edit("edits {remove {name: 'ball'}} edits {add {nodes {name: 'new'}}}")
      .response();
  Step("steps: 100").response();
  executor.RunFor(seconds(1000));
  watcher->Resume();
  executor.RunUntilIdle();
  EXPECT_THAT(watcher->Steps(), ElementsAre(0, 200));
  EXPECT_THAT(NodeNames(watcher->LastFrame()), ElementsAre("spray", "new"));
  EXPECT_FALSE(watcher->outcome);
}

TEST_F(WatchTest, EveryHasAFrameForEachStepAndEdit) {
  const auto watcher = Watch(kEvery);
  const auto first = StartStep("steps: 2");
  const auto edit = StartEdit("edits {set {target: 'gravity.y' value: 0}}");
  Step().response();
  EXPECT_THAT(watcher->Steps(), ElementsAre(0, 1, 2, 2, 3));
  EXPECT_EQ(watcher->LastFrame().revision(), 5);
}

TEST_F(WatchTest, FramesThatWaitedShowTheirOwnStep) {
  const auto prompt = Watch("delivery: DELIVERY_EVERY frame {hash: true}");
  const auto slow = StartWatch("delivery: DELIVERY_EVERY frame {hash: true}");
  slow->Stall();
  Step("steps: 20");
  slow->Resume();
  executor.RunUntilIdle();
  const auto frames = [](const RecordingWatcher& watcher) {
    std::vector<std::string> texts;
    for (const auto& message : watcher.messages) {
      if (message.has_frame()) texts.push_back(message.frame().DebugString());
    }
    return texts;
  };
  EXPECT_EQ(slow->Steps(), UpTo(20));
  EXPECT_EQ(frames(*slow), frames(*prompt));
}

TEST_F(WatchTest, TheWorldWaitsForEveryAndLosesItNoFrame) {
  const auto watcher = StartWatch(kEvery);
  watcher->Stall();
  const auto step = Step("steps: 50");
  executor.RunFor(seconds(29));
  EXPECT_FALSE(step.done());
  EXPECT_EQ(Describe().step(), kBacklog);
  EXPECT_EQ(Get("frame {}").response().frame().step(), kBacklog);
  watcher->Resume();
  executor.RunUntilIdle();
  EXPECT_TRUE(step.status().ok());
  EXPECT_EQ(watcher->Steps(), UpTo(50));
}

TEST_F(WatchTest, AStalledEveryIsDroppedWithTheStepToResumeFrom) {
  const auto stalled = Watch(kEvery);
  const auto other = Watch(kEvery);
  Step("steps: 6").response();
  stalled->Stall();
  const auto step = Step("steps: 44");
  executor.RunFor(seconds(31));
  EXPECT_EQ(stalled->Steps(), UpTo(7));
  EXPECT_TRUE(absl::IsDeadlineExceeded(stalled->outcome.value()));
  EXPECT_EQ(wire::DetailOf(*stalled->outcome).resume_step(), 8);
  EXPECT_EQ(step.response().session().watcher_count(), 1);
  EXPECT_EQ(other->Steps(), UpTo(50));
}

TEST_F(WatchTest, EveryIsNotDroppedWhileItHoldsNothingUp) {
  const auto watcher = StartWatch(kEvery);
  watcher->Stall();
  Step().response();
  executor.RunFor(seconds(1000));
  EXPECT_FALSE(watcher->outcome);
}

TEST_F(WatchTest, APlayingWorldThatEveryHoldsBackRunsSlow) {
  const auto watcher = StartWatch(kEvery);
  watcher->Stall();
  Play().response();
  executor.RunFor(seconds(5));
  EXPECT_TRUE(Describe().running_slow());
  EXPECT_EQ(Describe().achieved_speed(), 0);
  watcher->Resume();
  executor.RunFor(seconds(5));
  EXPECT_FALSE(Describe().running_slow());
  EXPECT_EQ(watcher->Steps(), UpTo(Describe().step()));
}

TEST_F(WatchTest, AWatcherThatLeavesFreesTheWorldAtOnce) {
  const auto watcher = StartWatch(kEvery);
  watcher->Stall();
  const auto step = Step("steps: 50");
  watcher->Leave();
  executor.RunUntilIdle();
  EXPECT_EQ(step.response().session().watcher_count(), 0);
}

TEST_F(WatchTest, AWatcherThatLeftBeforeJoiningTakesNoSeat) {
  const auto watcher = StartWatch(kEvery);
  watcher->Leave();
  EXPECT_EQ(Step().response().session().watcher_count(), 0);
  EXPECT_TRUE(watcher->messages.empty());
}

TEST_F(WatchTest, AChangeOfActivityComesWithoutAFrame) {
  const auto watcher = Watch();
  Play().response();
  ASSERT_EQ(watcher->messages.size(), 2);
  EXPECT_EQ(watcher->messages[1].session().activity(), v1::ACTIVITY_PLAYING);
  EXPECT_FALSE(watcher->messages[1].has_frame());
}

TEST_F(WatchTest, ChosenNodesGoByNameAcrossEdits) {
  const auto watcher = Watch("frame {nodes: 'ball'}");
  EXPECT_THAT(NodeNames(watcher->LastFrame()), ElementsAre("ball"));
  const uint64_t first_id = watcher->LastFrame().nodes().at(0).id();
  Edit("edits {remove {name: 'ball'}}").response();
  EXPECT_EQ(watcher->LastFrame().nodes_size(), 0);
  Edit("edits {add {nodes {name: 'ball'}}}").response();
  EXPECT_NE(watcher->LastFrame().nodes().at(0).id(), first_id);
}

TEST_F(WatchTest, RefusesBadWatches) {
  EXPECT_TRUE(Fails(Watch("frame {nodes: 'bal'}")->outcome.value(),
                    {"frame.nodes[0]", "ball"}));
  EXPECT_TRUE(Fails(Watch("delivery: 9")->outcome.value(), {"delivery"}));
  for (int i = 0; i < 3; ++i) EXPECT_FALSE(Watch()->outcome);
  EXPECT_TRUE(absl::IsResourceExhausted(Watch()->outcome.value()));
}

TEST_F(WatchTest, DeletionBringsWatchersUpToTheLastStateAndEndsThem) {
  const auto every = StartWatch(kEvery);
  const auto latest = StartWatch();
  const auto never_reads = StartWatch();
  for (const auto& watcher : {every, latest, never_reads}) watcher->Stall();
  executor.RunUntilIdle();
  Step("steps: 3").response();
  Delete();
  every->Resume();
  latest->Resume();
  executor.RunUntilIdle();
  EXPECT_EQ(every->Steps(), UpTo(3));
  EXPECT_THAT(latest->Steps(), ElementsAre(0, 3));
  EXPECT_TRUE(every->outcome.value().ok());
  EXPECT_TRUE(latest->outcome.value().ok());
  executor.RunFor(seconds(31));
  EXPECT_TRUE(never_reads->outcome);
  EXPECT_EQ(executor.live_strands(), 0);
}

TEST(WatchLimits, ALargeWorldRunsFewerFramesAhead) {
  TestHost test({.session = {.stream = {.backlog_bytes = 1 << 20}}});
  test.Create("nodes: [{name: dust, particles: {count: 100000}}]");
  test.StartWatch(kEvery)->Stall();
  test.Step("steps: 50");
  EXPECT_EQ(test.Describe().step(), 1);
}

TEST(WatchLimits, AFrameThatIsTooLargeEndsOnlyThoseWhoAskedForIt) {
  TestHost test({.session = {.stream = {.max_frame_bytes = 1000}}});
  test.Create();
  const auto all = test.Watch();
  const auto ball = test.Watch("frame {nodes: 'ball'}");
  test.Step("steps: 20").response();
  EXPECT_TRUE(Fails(all->outcome.value(), {"1000 bytes", "fewer nodes"}));
  EXPECT_EQ(ball->LastFrame().step(), 20);
  EXPECT_TRUE(absl::IsResourceExhausted(test.Get("frame {}").status()));
}

}  // namespace
}  // namespace kinema::test
