#include <chrono>
#include <string>

#include "fmt/core.h"
#include "gmock/gmock.h"
#include "tests/server/session/test_host.h"
#include "tests/support/files.h"

namespace kinema::test {
namespace {

TEST(Thinning, KeepsToTheBudgetWithGapsThatGrowWithAge) {
  history::History history;
  for (int64_t step = 10; step <= 10'000; step += 10) {
    history.last_step = step;
    history.Add(
        history::Checkpoint{.point = {step, 0}, .state = {.size = 100}});
    history.Thin(3000, {step, 0});
  }
  ASSERT_EQ(history.checkpoints.size(), 30);
  int64_t before = 0;
  for (const history::Checkpoint& checkpoint : history.checkpoints) {
    const int64_t step = checkpoint.point.step;
    EXPECT_LE(step - before, 10 + (10'000 - step) * 3 / 4) << step;
    before = step;
  }
}

TEST(Thinning, DropsTheOldestStepsWhenTheEditsOutgrowTheirs) {
  const TemporaryFolder data;
  const session::HostLimits limits = {.session = {.edit_log_bytes = 8000}};
  std::vector<std::string> hashes;
  {
    TestHost test(limits, {.folder = data.path(), .sync = false});
    test.Create();
    for (int step = 0; step < 300; ++step) {
      hashes.push_back(
          test.Edit(fmt::format("edits {{set {{target: 'gravity.x' value: "
                                "{}}}}} frame {{hash: true}}",
                                step % 7))
              .response()
              .frame()
              .hash());
      test.Step().response();
    }
  }
  TestHost test(limits, {.folder = data.path()});
  test.Use("session");
  const uint64_t first = test.Describe().first_step();
  ASSERT_THAT(first, testing::AllOf(testing::Gt(200), testing::Lt(270)));
  EXPECT_TRUE(absl::IsOutOfRange(
      test.Seek(fmt::format("step: {}", first - 1)).status()));
  const auto reader = test.ReadFrames("to_step: 299 frame {hash: true}");
  ASSERT_EQ(reader->messages.size(), 300 - first);
  for (const auto& message : reader->messages)
    EXPECT_EQ(message.frame().hash(), hashes[message.frame().step()]);
  EXPECT_EQ(test.Step("reset {}").response().session().first_step(), 0);
}

constexpr const char* kLarge =
    "nodes: [{name: a, shape: {box: {}}, copies: {count: [100, 100, 1]}}]";

uint64_t ClaimOfOne() {
  TestHost probe;
  probe.Create(kLarge);
  return probe.host.TakeCensus().claimed_bytes;
}

TEST(MemoryLimit, ASeekTakesOneMoreWorldWhichViewersLeaveFree) {
  TestHost test({.memory_bytes = ClaimOfOne() * 5 / 2});
  test.Create(kLarge);
  test.Step("steps: 20").response();
  Must(test.Seek("step: 1").status());
  const auto viewer = std::make_shared<RecordingWatcher>();
  Must(test.host.Find("session"))
      ->ViewFrames(std::make_shared<v1::ReadFramesRequest>(), viewer);
  Must(test.Seek("step: 20").status());
  EXPECT_TRUE(Fails(viewer->outcome.value(), {"--max-memory"}));
}

TEST(WaitingCalls, AreBoundedWhileTheSessionIsBusy) {
  TestHost test(
      {.session = {.max_waiting_calls = 2, .stream = {.max_watchers = 1}}});
  test.Create();
  for (int i = 0; i < 3; ++i) EXPECT_FALSE(test.StartStep().done());
  EXPECT_TRUE(Fails(test.StartStep().status(), {"--max-waiting-calls"}));
}

TEST(MemoryLimit, IdleSessionsMakeWayAndOthersRefuse) {
  const TemporaryFolder data;
  TestHost test({.memory_bytes = ClaimOfOne() * 5 / 2},
                {.folder = data.path(), .sync = false});
  Must(test.Create(CreateRequest("a", kLarge)));
  const auto watcher = test.Watch();
  Must(test.Create(CreateRequest("b", kLarge)));
  const absl::Status refusal = test.Create(CreateRequest("c", kLarge)).status();
  EXPECT_TRUE(absl::IsResourceExhausted(refusal));
  EXPECT_TRUE(Fails(refusal, {"--max-memory"}));
  EXPECT_TRUE(absl::IsResourceExhausted(test.Fork("").status()));
  test.executor.RunFor(std::chrono::seconds(2));
  EXPECT_EQ(test.host.TakeCensus().dormant, 1);
  Must(test.Create(CreateRequest("c", kLarge)));

  test.Use("b");
  EXPECT_TRUE(
      Fails(test.Step().status(), {"cannot be brought back", "--max-memory"}));
  test.executor.RunFor(std::chrono::seconds(2));
  EXPECT_EQ(test.Step().response().session().fault(), "");
}

TEST(Options, AreChecked) {
  TestHost test;
  const auto create = [&](const std::string& options) {
    v1::CreateSessionRequest request = CreateRequest("");
    *request.mutable_options() = FromText<v1::SessionOptions>(options);
    return test.Create(request).status();
  };
  EXPECT_TRUE(Fails(create("storage: STORAGE_DISK"), {"--data"}));
  EXPECT_TRUE(Fails(create("storage: 9"), {"options.storage"}));
  EXPECT_TRUE(Fails(create("expire_seconds: nan"), {"expire_seconds"}));
  EXPECT_TRUE(
      Fails(create("labels {key: 'a' value: 'b\\nc'}"), {"labels", "control"}));
  EXPECT_TRUE(Fails(create("labels {value: 'b'}"), {"labels", "key"}));
}

}  // namespace
}  // namespace kinema::test
