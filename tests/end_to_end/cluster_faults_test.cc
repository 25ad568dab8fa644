// A cluster behind HAProxy that loses its parts while clients step and watch.
// The clients have the default options, and must never see an error.

#include <atomic>
#include <csignal>
#include <filesystem>
#include <functional>
#include <list>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "client/sdk/client.h"
#include "client/sdk/driver.h"
#include "tests/end_to_end/cluster.h"
#include "tests/end_to_end/kinema_fixture.h"
#include "tests/end_to_end/moves.h"
#include "tests/support/matchers.h"

namespace kinema::test {
namespace {

class ClusterFaults : public KinemaTest {
 protected:
  // A thread, and how much it has got done.
  struct Worker {
    std::atomic<uint64_t> progress = 0;
    std::atomic<bool> ended = false;
    std::jthread thread;
  };

  void CreateAll(const std::function<std::string()>& next_server) {
    const auto create = [&](const std::string& file, const std::string& name) {
      Output({"create", file, "--name", name, "--server", next_server()});
    };
    for (const auto& entry : std::filesystem::directory_iterator(
             std::filesystem::absolute("tests/stored/scenes")))
      create(entry.path(),
             scripts_.emplace_back(Script{entry.path().stem()}).name);
    create("scene.yaml", "watched");
    create("scene.yaml", "playing");
  }

  void Repeat(std::function<bool()> work) {
    Worker& worker = workers_.emplace_back();
    worker.thread = std::jthread(
        [&worker, work = std::move(work)](const std::stop_token& stop) {
          while (!stop.stop_requested() && work()) ++worker.progress;
          EXPECT_TRUE(stop.stop_requested()) << "a client saw a fault";
          worker.ended = true;
        });
  }

  // By calls, on a stream, and in batches.
  void Drive(const sdk::Client& client) {
    const auto each = [this](size_t first, const auto& step) {
      for (size_t i = first; i < scripts_.size(); i += 3) {
        const auto reply = step(scripts_[i].Next());
        EXPECT_TRUE(reply.ok()) << reply.status();
        if (!scripts_[i].Note(reply)) return false;
      }
      return true;
    };
    Repeat([=] {
      return each(0, [&](const auto& move) { return client.Step(move); });
    });
    Repeat([=, driver = std::make_shared<sdk::Driver>(client)] {
      return each(1, [&](const auto& move) { return driver->Step(move); });
    });
    Repeat([=, this] {
      v1::StepSessionsRequest batch;
      for (size_t i = 2; i < scripts_.size(); i += 3)
        *batch.add_steps() = scripts_[i].Next();
      const auto results = client.StepAll(batch);
      size_t next = 0;
      return each(2, [&](const auto&) {
        return results.ok() ? results->at(next++) : results.status();
      });
    });
    // Its request ids are the client's own.
    Repeat([=, this] {
      v1::StepSessionRequest request;
      request.set_session("watched");
      const auto reply = client.Step(request);
      EXPECT_TRUE(reply.ok()) << reply.status();
      return reply.ok() && reply->session().step() == ++watched_steps_;
    });
  }

  // Until each client has been answered well after now.
  void AwaitProgress() const {
    for (const Worker& worker : workers_) {
      const uint64_t goal = worker.progress + 5;
      Await("progress",
            [&] { return worker.progress >= goal || worker.ended; });
    }
  }

  void RepeatOnOneServer(const std::vector<std::string>& watched,
                         uint64_t played, const std::string& played_hash) {
    const std::vector<Script> broken = std::exchange(scripts_, {});
    StartServer();
    CreateAll([this] { return address_; });
    const sdk::Client unbroken = Must(sdk::Client::Connect(address_));
    for (size_t i = 0; i < broken.size(); ++i) {
      Script& script = scripts_[i];
      while (script.marks.size() < broken[i].marks.size())
        ASSERT_TRUE(script.Note(unbroken.Step(script.Next())));
      EXPECT_TRUE(script.marks == broken[i].marks) << script.name;
    }
    v1::StepSessionRequest step;
    step.set_session("watched");
    for (const std::string& hash : watched) {
      ASSERT_EQ(HashOf(unbroken, "watched"), hash);
      Must(unbroken.Step(step));
    }
    EXPECT_EQ(Frame({"step", "playing", "--steps", std::to_string(played)})
                  .at("hash"),
              played_hash);
  }

  Cluster cluster_;
  std::vector<Script> scripts_;
  std::atomic<uint64_t> watched_steps_ = 0;
  std::list<Worker> workers_;
};

TEST_F(ClusterFaults, AKillAFreezeAndADatabaseRestartChangeNoBit) {
  const Words flags = {"--lease=2s", "--checkpoint-interval=5ms"};
  cluster_.StartAll(flags);
  int turn = 0;
  CreateAll([&] { return cluster_.address(turn++ % Cluster::kServers); });
  const sdk::Client client = Must(sdk::Client::Connect(cluster_.StartProxy()));
  Must(client.Play("playing"));

  std::vector<std::string> watched;
  std::atomic<uint64_t> frames = 0;
  std::jthread watcher([&](const std::stop_token& stop) {
    v1::WatchSessionRequest request;
    request.set_session("watched");
    request.set_delivery(v1::DELIVERY_EVERY);
    request.set_from_step(0);
    request.mutable_frame()->set_hash(true);
    const absl::Status ended =
        client.With({.stop = stop})
            .Watch(request, [&](const v1::WatchSessionResponse& message) {
              if (!message.has_frame()) return true;
              EXPECT_EQ(message.frame().step(), frames++);
              watched.push_back(message.frame().hash());
              return true;
            });
    EXPECT_TRUE(absl::IsCancelled(ended)) << ended;
  });
  Drive(client);
  AwaitProgress();

  const int killed = cluster_.HolderOf("watched");
  cluster_.process(killed).Signal(SIGKILL);
  AwaitProgress();
  cluster_.Start(killed, flags);

  // They go on only once its lease is over, and it wakes with work in hand.
  const int frozen = cluster_.HolderOf("watched");
  cluster_.process(frozen).Signal(SIGSTOP);
  AwaitProgress();
  EXPECT_NE(cluster_.HolderOf("watched"), frozen);
  cluster_.process(frozen).Signal(SIGCONT);
  cluster_.process(frozen).AwaitLine("lease has ended");
  AwaitProgress();

  cluster_.database().Crash();
  cluster_.database().Start();
  AwaitProgress();

  // This time for longer than a lease.
  cluster_.database().Crash();
  const sdk::Client impatient =
      client.With({.retry_for = std::chrono::seconds(0)});
  Await("the proxy to give up", [&] { return !impatient.Server().ok(); });
  cluster_.database().Start();
  AwaitProgress();

  Process& stopped = cluster_.process(cluster_.HolderOf("watched"));
  stopped.Signal(SIGTERM);
  EXPECT_EQ(stopped.Wait().status, 0);
  AwaitProgress();

  workers_.clear();
  ASSERT_FALSE(HasFailure());
  Await("the last frame",
        [&] { return frames > watched_steps_ || HasFailure(); });
  watcher = {};
  for (const Script& script : scripts_)
    EXPECT_EQ(HashOf(client, script.name), script.marks.back().hash)
        << script.name;
  for (const v1::Session& session : Must(client.List())) {
    EXPECT_EQ(session.warning(), "") << session.name();
    EXPECT_EQ(session.activity() == v1::ACTIVITY_PLAYING,
              session.name() == "playing")
        << session.name();
  }
  const uint64_t played = Must(client.Pause("playing")).step();
  EXPECT_GT(played, 0);
  RepeatOnOneServer(watched, played, HashOf(client, "playing"));
}

}  // namespace
}  // namespace kinema::test
