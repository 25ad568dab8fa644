// A server that is killed again and again, while sessions of every family are
// driven.

#include <atomic>
#include <chrono>
#include <csignal>
#include <filesystem>
#include <random>
#include <string>
#include <thread>
#include <vector>

#include "client/sdk/client.h"
#include "client/sdk/driver.h"
#include "fmt/core.h"
#include "tests/end_to_end/kinema_fixture.h"
#include "tests/end_to_end/moves.h"
#include "tests/support/matchers.h"

namespace kinema::test {
namespace {

using namespace std::chrono_literals;

class Crash : public KinemaTest {
 protected:
  sdk::Client Restart() {
    // Checkpoints and idle sessions are written all the time, so kills hit them
    // too.
    StartServer(socket_, "off",
                {"--data=data", "--checkpoint-interval=1ms", "--idle-time=30ms",
                 "--max-history=200kB"});
    return Must(sdk::Client::Connect(address_));
  }

  void CreateAll() {
    for (const auto& entry : std::filesystem::directory_iterator(
             std::filesystem::absolute("tests/stored/scenes"))) {
      Output({"create", entry.path()});
      scripts_.push_back({entry.path().stem()});
      Must(sdk::Client::Connect(address_))
          .Step(scripts_.back().Next())
          .IgnoreError();
    }
    Output({"create", "scene.yaml", "--name=playing"});
  }

  // It has all that was acknowledged, and at most some of the move that was
  // not.
  static void ExpectKept(const sdk::Client& client, const Script& script) {
    if (script.marks.empty()) return;
    v1::GetSessionRequest request;
    request.set_session(script.name);
    request.add_properties("counter.position.x");
    request.mutable_frame()->set_hash(true);
    const v1::GetSessionResponse found = Must(client.Get(request));
    const Mark now = {found.session().step(), found.frame().hash(),
                      found.properties(0).value(0)};
    const Mark& last = script.marks.back();
    EXPECT_EQ(found.session().warning(), "") << script.name;
    if (now == last) return;
    EXPECT_EQ(now.moves, last.moves + 1) << script.name;
    EXPECT_GE(now.step, last.step) << script.name;
    EXPECT_LE(now.step, last.step + script.Next().steps()) << script.name;
  }

  // By calls, on a stream, and in batches, until the server is gone.
  std::vector<std::jthread> Drive(const sdk::Client& client) {
    const auto each = [this](size_t first, const auto& step) {
      for (size_t i = first; scripts_[i].Note(step(scripts_[i].Next()));)
        i = i + 3 < scripts_.size() ? i + 3 : first;
    };
    std::vector<std::jthread> drivers;
    drivers.emplace_back([=] {
      each(0, [&](const v1::StepSessionRequest& move) {
        return client.Step(move);
      });
    });
    drivers.emplace_back([=] {
      sdk::Driver driver(client);
      each(1, [&](const v1::StepSessionRequest& move) {
        return driver.Step(move);
      });
    });
    drivers.emplace_back([=, this] {
      while (true) {
        v1::StepSessionsRequest batch;
        for (size_t i = 2; i < scripts_.size(); i += 3)
          *batch.add_steps() = scripts_[i].Next();
        const auto results = client.StepAll(batch);
        if (!results.ok()) return;
        for (size_t i = 0; i < results->size(); ++i)
          scripts_[2 + 3 * i].Note((*results)[i]);
      }
    });
    return drivers;
  }

  const std::string socket_ = "unix:" + (temporary_.path() / "socket").string();
  std::vector<Script> scripts_;
};

TEST_F(Crash, AHundredKillsLoseNothingThatWasAcknowledged) {
  Restart();
  CreateAll();
  Output({"play", "playing", "--speed=20"});
  std::mt19937 random(1);
  for (int kill = 0; kill < 100 && !HasFailure(); ++kill) {
    const sdk::Client client = Restart();
    // Every other kill may come while the sessions are still being brought
    // back.
    if (kill % 2 == 0) {
      for (const Script& script : scripts_) ExpectKept(client, script);
    }
    const std::vector<std::jthread> drivers = Drive(client);
    std::this_thread::sleep_for(std::chrono::microseconds(random() % 120'000));
    server_->Signal(SIGKILL);
  }

  const sdk::Client survivor = Restart();
  for (Script& script : scripts_) {
    ExpectKept(survivor, script);
    ASSERT_TRUE(script.Note(survivor.Step(script.Next())));
  }
  const v1::Session played = Must(survivor.Pause("playing"));
  const std::string played_hash = HashOf(survivor, "playing");
  EXPECT_GT(played.step(), 0);

  const std::vector<Script> broken = std::exchange(scripts_, {});
  StartServer();
  CreateAll();
  const sdk::Client unbroken = Must(sdk::Client::Connect(address_));
  for (size_t i = 0; i < broken.size(); ++i) {
    Script& script = scripts_[i];
    EXPECT_GT(broken[i].marks.size(), 16)
        << script.name << " saw too little load";
    while (script.marks.size() < broken[i].marks.size())
      ASSERT_TRUE(script.Note(unbroken.Step(script.Next())));
    EXPECT_TRUE(script.marks == broken[i].marks) << script.name;
  }
  EXPECT_EQ(Frame({"step", "playing", "--steps", std::to_string(played.step())})
                .at("hash"),
            played_hash);
}

TEST_F(Crash, APatientClientNeverNotices) {
  Restart();
  Output({"create", "scene.yaml", "--name=a"});
  const sdk::Client client =
      Must(sdk::Client::Connect(address_, {.retry_for = 2min}));
  std::vector<uint64_t> seen;
  std::atomic<uint64_t> reached = 0;
  constexpr uint64_t kCalls = 200;
  std::jthread watcher([&] {
    v1::WatchSessionRequest request;
    request.set_session("a");
    request.set_delivery(v1::DELIVERY_EVERY);
    request.set_from_step(0);
    Must(client.Watch(request, [&](const v1::WatchSessionResponse& message) {
      if (message.has_frame()) seen.push_back(message.frame().step());
      return seen.empty() || seen.back() < 3 * kCalls;
    }));
  });
  std::jthread stepper([&] {
    v1::StepSessionRequest request;
    request.set_session("a");
    request.set_steps(3);
    sdk::Driver driver(client);
    for (uint64_t call = 1; call <= kCalls; reached = call++) {
      EXPECT_EQ(
          Must(call % 2 == 0 ? driver.Step(request) : client.Step(request))
              .session()
              .step(),
          3 * call);
    }
  });
  for (const uint64_t call : {40, 80, 120}) {
    Await("progress", [&] { return reached >= call; });
    if (call == 80) {
      server_->Signal(SIGTERM);
      EXPECT_EQ(server_->Wait().status, 0);
    }
    Restart();
  }
  stepper.join();
  watcher.join();
  ASSERT_EQ(seen.size(), 3 * kCalls + 1);
  for (uint64_t step = 0; step < seen.size(); ++step)
    ASSERT_EQ(seen[step], step);
}

TEST_F(Crash, AResumedWatchDoesNotGoOnInANamesake) {
  Restart();
  Output({"create", "scene.yaml", "--name=a"});
  const sdk::Client client =
      Must(sdk::Client::Connect(address_, {.retry_for = 2min}));
  v1::WatchSessionRequest request;
  request.set_session("a");
  request.set_delivery(v1::DELIVERY_EVERY);
  int messages = 0;
  const absl::Status ended = client.Watch(request, [&](const auto& message) {
    if (++messages > 1) return message.session().step() == 0;
    Restart();
    Output({"delete", "a"});
    Output({"create", "scene.yaml", "--name=a"});
    Output({"step", "a", "--steps=5"});
    return true;
  });
  EXPECT_TRUE(Fails(ended, {"was deleted"}));
}

}  // namespace
}  // namespace kinema::test
