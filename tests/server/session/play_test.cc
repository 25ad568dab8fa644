#include <chrono>

#include "gtest/gtest.h"
#include "tests/server/session/test_host.h"

namespace kinema::test {
namespace {

using std::chrono::milliseconds;
using std::chrono::seconds;

class PlayTest : public testing::Test, public TestHost {
 protected:
  PlayTest() { Create(); }
};

TEST_F(PlayTest, KeepsToTheClockUntilPaused) {
  EXPECT_EQ(Play().response().session().activity(), v1::ACTIVITY_PLAYING);
  executor.RunFor(milliseconds(3050));
  EXPECT_EQ(Describe().step(), 30);
  EXPECT_NEAR(Describe().achieved_speed(), 1, 1e-6);
  EXPECT_FALSE(Describe().running_slow());
  EXPECT_EQ(Pause().response().session().activity(), v1::ACTIVITY_PAUSED);
  executor.RunFor(seconds(3));
  EXPECT_EQ(Describe().step(), 30);
}

TEST_F(PlayTest, ChangesSpeed) {
  Play("speed: 0.5").response();
  executor.RunFor(milliseconds(2010));
  EXPECT_EQ(Describe().step(), 10);
  EXPECT_EQ(Play("speed: 4").response().session().speed(), 4);
  executor.RunFor(milliseconds(1010));
  EXPECT_EQ(Describe().step(), 50);
}

TEST_F(PlayTest, SaysWhenItCannotKeepUpAndWhenItCanAgain) {
  Play("speed: 10").response();
  executor.set_round_time(milliseconds(20));
  executor.RunFor(seconds(2));
  EXPECT_TRUE(Describe().running_slow());
  EXPECT_NEAR(Describe().achieved_speed(), 5, 0.01);
  executor.set_round_time({});
  executor.RunFor(seconds(2));
  EXPECT_FALSE(Describe().running_slow());
  EXPECT_NEAR(Describe().achieved_speed(), 10, 0.01);
}

TEST_F(PlayTest, DoesNotRaceToMakeUpForAStall) {
  Play().response();
  executor.Skip(seconds(100));
  executor.RunFor(milliseconds(50));
  EXPECT_LE(Describe().step(), 2);
}

TEST_F(PlayTest, TakesEditsButNotSteps) {
  Play().response();
  executor.RunFor(milliseconds(250));
  EXPECT_TRUE(absl::IsFailedPrecondition(Step().status()));
  const v1::Session edited =
      Edit("edits {remove {name: 'spray'}}").response().session();
  EXPECT_EQ(edited.step(), 2);
  EXPECT_EQ(edited.activity(), v1::ACTIVITY_PLAYING);
}

TEST_F(PlayTest, RefusesBadSpeeds) {
  for (const char* bad : {"speed: 0", "speed: -1", "speed: nan", "speed: inf"})
    EXPECT_TRUE(Fails(Play(bad).status(), {"speed"})) << bad;
  EXPECT_EQ(Describe().activity(), v1::ACTIVITY_PAUSED);
}

TEST_F(PlayTest, BearsExtremeSpeeds) {
  Play("speed: 1e-320").response();
  executor.RunFor(std::chrono::hours(5));
  EXPECT_EQ(Describe().step(), 0);
  const auto fastest = StartPlay("speed: 1e308");
  executor.RunRounds(11);
  EXPECT_EQ(Pause().response().session().step(), 10);
}

}  // namespace
}  // namespace kinema::test
