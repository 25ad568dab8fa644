#include <string>

#include "gmock/gmock.h"
#include "proto/wire/error_detail.h"
#include "tests/server/session/test_host.h"
#include "tests/support/files.h"

namespace kinema::test {
namespace {

class Batch : public testing::Test {
 protected:
  Batch() {
    for (const char* name : {"a", "b", "c"})
      Must(test_.Create(CreateRequest(name)));
    test_.executor.RunUntilIdle();
    test_.executor.set_round_time(std::chrono::milliseconds(100));
  }

  std::string StoredSteps() const {
    std::map<std::string, uint64_t> steps;
    for (const store::Listing& listing : Must(test_.store->List())) {
      stored::Head head;
      EXPECT_TRUE(head.ParseFromString(listing.head));
      steps[listing.name] = head.session().step();
    }
    return std::to_string(steps["a"]) + " " + std::to_string(steps["b"]) + " " +
           std::to_string(steps["c"]);
  }

  const TemporaryFolder data_;
  TestHost test_{{}, {.folder = data_.path(), .sync = false}};
};

TEST_F(Batch, EachHasItsOwnOutcomeAndAllOneCommit) {
  const uint64_t commits = test_.host.counters().commits;
  const auto batch = test_.StartSteps(R"(
      steps {session: 'a' steps: 30 values: 'ball.position.y'}
      steps {session: 'nobody'}
      steps {session: 'b' edits {remove {name: 'nothing'}}}
      steps {session: 'c' edits {set {target: 'gravity.x' value: 2}} values: 'gravity.x'})");
  while (!batch.done()) {
    EXPECT_EQ(StoredSteps(), "0 0 0");
    ASSERT_TRUE(test_.executor.RunRound());
  }
  EXPECT_EQ(StoredSteps(), "30 0 1");
  EXPECT_EQ(test_.host.counters().commits, commits + 1);
  const auto results = batch.response().results();
  EXPECT_EQ(results.at(0).step().values(0), 3);
  EXPECT_TRUE(absl::IsNotFound(wire::ToStatus(results.at(1).error())));
  EXPECT_EQ(results.at(2).error().detail().errors(0).field(),
            "edits[0].remove.name");
  EXPECT_EQ(results.at(3).step().values(0), 2);
}

TEST_F(Batch, BatchesThatCrossDoNotWaitForEachOther) {
  const auto first =
      test_.StartSteps("steps {session: 'a'} steps {session: 'b' steps: 9}");
  const auto single = test_.StartStep("steps: 2");
  const auto second = test_.StartSteps(
      "steps {session: 'b'} steps {session: 'c'} steps {session: 'a' steps: "
      "5}");
  test_.Steps("steps {session: 'c'} steps {session: 'a'}").response();
  EXPECT_TRUE(first.status().ok() && single.status().ok() &&
              second.status().ok());
  EXPECT_EQ(StoredSteps(), "7 10 4");
}

TEST_F(Batch, CancellingOrDeletingFreesTheRest) {
  const std::string request =
      std::string("steps {session: 'a'} steps {session: 'c' ") + kEndless + "}";
  const auto cancelled = test_.StartSteps(request);
  test_.executor.RunRounds(5);
  cancelled.call()->Cancel();
  const auto orphaned = test_.StartSteps(request);
  test_.executor.RunRounds(9);
  test_.Delete();
  EXPECT_EQ(orphaned.response().results(0).step().session().step(), 2);
  EXPECT_TRUE(
      absl::IsNotFound(wire::ToStatus(orphaned.response().results(1).error())));
}

TEST_F(Batch, TakesNoSessionTwice) {
  EXPECT_TRUE(
      Fails(test_.Steps("steps {session: 'a'} steps {session: 'a'}").status(),
            {"steps[1]", "twice"}));
  EXPECT_EQ(test_.Steps("").response().results_size(), 0);
}

}  // namespace
}  // namespace kinema::test
