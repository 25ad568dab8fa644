// Sessions without threads, sockets or a real clock.

#ifndef KINEMA_TESTS_SERVER_SESSION_TEST_HOST_H_
#define KINEMA_TESTS_SERVER_SESSION_TEST_HOST_H_

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/session/host.h"
#include "server/store/asset_store.h"
#include "server/store/sqlite_store.h"
#include "tests/server/session/manual_executor.h"
#include "tests/server/session/messages.h"
#include "tests/support/matchers.h"

namespace kinema::test {

// A call that may not have been answered yet.
template <typename Response>
class Pending {
 public:
  Pending()
      : call_(std::make_shared<session::Call>(
            [reply = reply_](session::Reply answer) {
              *reply = std::move(answer);
            })) {}

  const session::CallPtr& call() const { return call_; }
  void Refuse(const absl::Status& status) const {
    if (!status.ok()) call_->Answer(status);
  }
  bool done() const { return reply_->has_value(); }
  // These throw until it is done.
  absl::Status status() const { return reply_->value().status(); }
  Response response() const {
    Response response;
    EXPECT_TRUE(response.ParseFromString(std::string(Must(reply_->value()))));
    return response;
  }

 private:
  std::shared_ptr<std::optional<session::Reply>> reply_ =
      std::make_shared<std::optional<session::Reply>>();
  session::CallPtr call_;
};

class RecordingWatcher final : public stream::Watcher {
 public:
  void Write(absl::Cord message) override;
  void End(absl::Status status) override;

  // A stalled watcher leaves its next write unfinished.
  void Stall() { stalled_ = true; }
  void Resume();

  std::vector<uint64_t> Steps() const;
  const v1::Frame& LastFrame() const;

  std::vector<absl::Cord> bytes;
  std::vector<v1::WatchSessionResponse> messages;
  std::optional<absl::Status> outcome;

 private:
  bool stalled_ = false;
  bool writing_ = false;
};

// Requests are in protobuf text, and go to the session that Create made last.
// Start... only submits a call; the others also run all the work that is due.
class TestHost {
 public:
  // With a folder it takes up the sessions there, and its end is a crash.
  explicit TestHost(const session::HostLimits& limits = {},
                    const store::StoreOptions& data = {});
  TestHost(const session::HostLimits& limits,
           std::unique_ptr<store::Store> opened);
  ~TestHost();

  // Later requests go to this session.
  void Use(const std::string& name) { session_ = Must(host.Find(name)); }

  absl::StatusOr<v1::CreateSessionResponse> Create(
      const v1::CreateSessionRequest& request);
  void Create(const std::string& yaml = kScene);
  void Delete();

  Pending<v1::StepSessionResponse> StartStep(const std::string& request = "");
  Pending<v1::EditSessionResponse> StartEdit(const std::string& request);
  Pending<v1::GetSessionResponse> StartGet(const std::string& request = "");
  Pending<v1::QuerySessionResponse> StartQuery(const std::string& request);
  Pending<v1::PauseSessionResponse> StartPause();
  Pending<v1::PlaySessionResponse> StartPlay(const std::string& request = "");
  Pending<v1::SeekSessionResponse> StartSeek(const std::string& request);
  Pending<v1::StepSessionsResponse> StartSteps(const std::string& request);
  Pending<v1::ForkSessionResponse> StartFork(const std::string& request);
  std::shared_ptr<RecordingWatcher> StartWatch(const std::string& request = "");

  Pending<v1::StepSessionResponse> Step(const std::string& request = "") {
    return Run(StartStep(request));
  }
  Pending<v1::EditSessionResponse> Edit(const std::string& request) {
    return Run(StartEdit(request));
  }
  Pending<v1::GetSessionResponse> Get(const std::string& request = "") {
    return Run(StartGet(request));
  }
  Pending<v1::QuerySessionResponse> Query(const std::string& request) {
    return Run(StartQuery(request));
  }
  Pending<v1::PauseSessionResponse> Pause() { return Run(StartPause()); }
  Pending<v1::PlaySessionResponse> Play(const std::string& request = "") {
    return Run(StartPlay(request));
  }
  std::shared_ptr<RecordingWatcher> Watch(const std::string& request = "") {
    return Run(StartWatch(request));
  }

  Pending<v1::SeekSessionResponse> Seek(const std::string& request) {
    return Run(StartSeek(request));
  }
  Pending<v1::StepSessionsResponse> Steps(const std::string& request) {
    return Run(StartSteps(request));
  }
  Pending<v1::ForkSessionResponse> Fork(const std::string& request) {
    return Run(StartFork(request));
  }
  std::shared_ptr<RecordingWatcher> ReadFrames(const std::string& request);
  void Acknowledge(const std::string& request);
  std::string Save(const std::string& request = "");
  Pending<v1::LoadSessionResponse> Load(const std::string& file,
                                        const std::string& request = "");
  // Returns its hash.
  std::string Upload(const std::string& file);
  // As a server does when it is told to.
  void StopCleanly();

  v1::Session Describe() const { return session_->Describe(); }
  std::string Hash();

  const std::unique_ptr<store::Store> store;
  const std::unique_ptr<store::AssetStore> assets;
  ManualExecutor executor;
  session::Host host;

 private:
  template <typename Started>
  Started Run(Started started) {
    executor.RunUntilIdle();
    return started;
  }

  std::shared_ptr<session::Session> session_;
};

}  // namespace kinema::test

#endif  // KINEMA_TESTS_SERVER_SESSION_TEST_HOST_H_
