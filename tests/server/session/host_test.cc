#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "proto/wire/error_detail.h"
#include "tests/server/session/test_host.h"

namespace kinema::test {
namespace {

using testing::ElementsAre;

v1::ListSessionsResponse List(TestHost& test, const std::string& request = "") {
  return Must(test.host.List(FromText<v1::ListSessionsRequest>(request)));
}

std::vector<std::string> Names(const v1::ListSessionsResponse& page) {
  std::vector<std::string> names;
  for (const v1::Session& one : page.sessions()) names.push_back(one.name());
  return names;
}

TEST(Host, StartsASessionPausedAtStepZero) {
  TestHost test;
  const v1::Session session = Must(test.Create(CreateRequest("a"))).session();
  EXPECT_EQ(session.name(), "a");
  EXPECT_EQ(session.activity(), v1::ACTIVITY_PAUSED);
  EXPECT_EQ(session.step(), 0);
  EXPECT_EQ(session.revision(), 1);
  EXPECT_EQ(session.rate(), 10);
  EXPECT_EQ(session.node_count(), 2);
}

TEST(Host, NamesASessionAfterItsFile) {
  TestHost test;
  v1::CreateSessionRequest request = CreateRequest("");
  Must(test.Create(request));
  request.mutable_source()->mutable_text()->set_name("shots/jet.yaml");
  Must(test.Create(request));
  Must(test.Create(request));
  EXPECT_THAT(Names(List(test)), ElementsAre("jet", "jet-2", "session"));
}

TEST(Host, RefusesBadAndTakenNames) {
  TestHost test;
  Must(test.Create(CreateRequest("<b>é / 雨")));
  EXPECT_TRUE(
      absl::IsAlreadyExists(test.Create(CreateRequest("<b>é / 雨")).status()));
  EXPECT_TRUE(Fails(test.Create(CreateRequest("a\nb")), {"name", "control"}));
  EXPECT_TRUE(
      Fails(test.Create(CreateRequest(std::string(129, 'a'))), {"128"}));
  EXPECT_EQ(List(test).sessions_size(), 1);
}

TEST(Host, RefusesABadSceneAsValidationDoes) {
  TestHost test;
  const auto request = CreateRequest("a", "nodes:\n- {name: a, parent: b}");
  const absl::Status refusal = test.Create(request).status();
  EXPECT_TRUE(absl::IsInvalidArgument(refusal));
  EXPECT_EQ(wire::DetailOf(refusal).errors().at(0).line(), 2);
  v1::ValidateSceneRequest validate;
  *validate.mutable_source() = request.source();
  EXPECT_EQ(test.host.Validate(validate).status(), refusal);
  EXPECT_EQ(List(test).sessions_size(), 0);
}

TEST(Host, LeavesNoSessionBehindForACancelledCall) {
  TestHost test;
  const Pending<v1::CreateSessionResponse> pending;
  pending.call()->Cancel();
  EXPECT_FALSE(test.host.Create(CreateRequest("a"), *pending.call()).ok());
  EXPECT_EQ(List(test).sessions_size(), 0);
}

TEST(Host, LimitsTheNumberOfSessions) {
  TestHost test({.max_sessions = 1});
  test.Create();
  EXPECT_TRUE(
      absl::IsResourceExhausted(test.Create(CreateRequest("b")).status()));
  test.Delete();
  EXPECT_TRUE(test.Create(CreateRequest("b")).ok());
}

TEST(Host, PagesNeitherRepeatNorSkipWhileSessionsComeAndGo) {
  TestHost test;
  for (const char* name : {"e", "c", "d", "b"})
    Must(test.Create(CreateRequest(name)));
  const v1::ListSessionsResponse first = List(test, "page_size: 2");
  EXPECT_THAT(Names(first), ElementsAre("b", "c"));
  Must(test.host.Delete("c"));
  Must(test.Create(CreateRequest("a")));
  const v1::ListSessionsResponse second =
      List(test, "page_size: 2 page_token: '" + first.next_page_token() + "'");
  EXPECT_THAT(Names(second), ElementsAre("d", "e"));
  EXPECT_EQ(second.next_page_token(), "");
  EXPECT_TRUE(Fails(
      test.host.List(FromText<v1::ListSessionsRequest>("page_token: 'x!'")),
      {"page_token"}));
}

TEST(Host, SuggestsTheNearestName) {
  TestHost test;
  Must(test.Create(CreateRequest("fountain")));
  EXPECT_TRUE(Fails(test.host.Find("fountian"), {"did you mean", "fountain"}));
  EXPECT_TRUE(absl::IsNotFound(test.host.Find("fountian").status()));
  EXPECT_TRUE(absl::IsInvalidArgument(test.host.Find("").status()));
}

TEST(Host, DeletionEndsCallsAndStrands) {
  TestHost test;
  test.Create();
  const auto running = test.StartStep(kEndless);
  const auto waiting = test.StartStep();
  test.executor.RunRounds(3);
  test.Delete();
  EXPECT_TRUE(absl::IsNotFound(running.status()));
  EXPECT_TRUE(absl::IsNotFound(waiting.status()));
  EXPECT_TRUE(absl::IsNotFound(test.Step().status()));
  EXPECT_EQ(test.executor.live_strands(), 0);
}

TEST(Host, StoppingEndsEverythingAsUnavailable) {
  TestHost test;
  test.Create();
  const auto watcher = test.Watch();
  const auto running = test.StartStep(kEndless);
  test.executor.RunRounds(3);
  test.host.Stop();
  test.executor.RunUntilIdle();
  EXPECT_TRUE(absl::IsUnavailable(running.status()));
  EXPECT_TRUE(absl::IsUnavailable(watcher->outcome.value()));
  EXPECT_TRUE(absl::IsUnavailable(test.Create(CreateRequest("b")).status()));
  EXPECT_EQ(test.executor.live_strands(), 0);
}

}  // namespace
}  // namespace kinema::test
