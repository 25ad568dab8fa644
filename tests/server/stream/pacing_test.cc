#include <chrono>
#include <string>

#include "gmock/gmock.h"
#include "proto/wire/error_detail.h"
#include "tests/server/session/test_host.h"

namespace kinema::test {
namespace {

using std::chrono::milliseconds;
using testing::ElementsAre;

class Pacing : public testing::Test, public TestHost {
 protected:
  Pacing() { Create(); }
};

TEST_F(Pacing, EachWatcherHasItsOwnRateAndEndsOnThePresent) {
  const auto slow = Watch("max_rate: 2");
  const auto sparse = Watch("delivery: DELIVERY_EVERY step_interval: 8");
  const auto all = Watch();
  Play().response();
  executor.RunFor(milliseconds(2230));
  Pause().response();
  executor.RunFor(milliseconds(500));
  EXPECT_THAT(slow->Steps(), ElementsAre(0, 5, 10, 15, 20, 22));
  EXPECT_THAT(sparse->Steps(), ElementsAre(0, 8, 16));
  EXPECT_EQ(all->Steps().size(), 23);
}

TEST_F(Pacing, AWindowBoundsWhatCanGoStale) {
  const auto watcher = Watch("window: 2 watch_id: 'w'");
  for (int i = 0; i < 50; ++i) Step().response();
  EXPECT_EQ(watcher->messages.size(), 2);
  Acknowledge("watch_id: 'other' messages: 2");
  EXPECT_EQ(watcher->messages.size(), 2);
  // It cannot have had more than were sent.
  Acknowledge("watch_id: 'w' messages: 99");
  EXPECT_EQ(watcher->LastFrame().step(), 50);
  for (int i = 0; i < 5; ++i) Step().response();
  EXPECT_EQ(watcher->messages.size(), 4);
  EXPECT_TRUE(
      absl::IsAlreadyExists(Watch("window: 2 watch_id: 'w'")->outcome.value()));
}

TEST_F(Pacing, ADroppedWatcherResumesWithoutAGap) {
  const std::string every = "delivery: DELIVERY_EVERY frame {hash: true}";
  const auto steady = Watch(every);
  const auto dropped = Watch(every);
  Step("steps: 5").response();
  dropped->Stall();
  Step("steps: 40");
  executor.RunFor(std::chrono::seconds(31));
  const uint64_t from = wire::DetailOf(dropped->outcome.value()).resume_step();
  const auto resumed =
      StartWatch(every + " from_step: " + std::to_string(from));
  Step("steps: 40").response();
  std::vector<std::string> whole, pieced;
  for (const auto& [watcher, hashes] :
       {std::pair(steady, &whole), {dropped, &pieced}, {resumed, &pieced}}) {
    for (const auto& message : watcher->messages) {
      if (message.has_frame()) hashes->push_back(message.frame().hash());
    }
  }
  EXPECT_EQ(whole.size(), 86);
  EXPECT_EQ(pieced, whole);
}

TEST_F(Pacing, AStepToComeIsWaitedFor) {
  const auto watcher = Watch("delivery: DELIVERY_EVERY from_step: 4");
  Step("steps: 5").response();
  EXPECT_THAT(watcher->Steps(), ElementsAre(4, 5));
}

TEST_F(Pacing, RefusesWhatDoesNotGoTogether) {
  for (const char* bad :
       {"max_rate: -1", "max_rate: nan", "window: 2", "from_step: 0",
        "step_interval: 2", "delivery: DELIVERY_EVERY max_rate: 5",
        "frame {precision: 2}"}) {
    EXPECT_TRUE(absl::IsInvalidArgument(Watch(bad)->outcome.value())) << bad;
  }
}

}  // namespace
}  // namespace kinema::test
