#include "tests/server/session/test_host.h"

#include <stdexcept>
#include <utility>

#include "core/base/status.h"

namespace kinema::test {
namespace {

using session::Session;

template <typename Request>
session::RequestPtr<Request> Shared(const std::string& text) {
  return std::make_shared<Request>(FromText<Request>(text));
}

struct FileTaker final : stream::Watcher {
  void Write(absl::Cord message) override {
    v1::SaveSessionResponse piece;
    EXPECT_TRUE(piece.ParseFromString(std::string(message)));
    bytes += piece.data();
    Written();
  }
  void End(absl::Status status) override { outcome = std::move(status); }

  std::string bytes;
  std::optional<absl::Status> outcome;
};

template <typename Response, typename Request>
Pending<Response> Start(Session& session,
                        void (Session::*method)(session::RequestPtr<Request>,
                                                const session::CallPtr&),
                        const std::string& request) {
  Pending<Response> pending;
  (session.*method)(Shared<Request>(request), pending.call());
  return pending;
}

}  // namespace

void RecordingWatcher::Write(absl::Cord message) {
  EXPECT_FALSE(writing_) << "a second write before the first was done";
  EXPECT_FALSE(outcome) << "a write after the end";
  EXPECT_TRUE(messages.emplace_back().ParseFromString(std::string(message)));
  bytes.push_back(std::move(message));
  writing_ = true;
  if (!stalled_) Resume();
}

void RecordingWatcher::End(absl::Status status) {
  EXPECT_FALSE(outcome) << "a second end";
  outcome = std::move(status);
}

void RecordingWatcher::Resume() {
  stalled_ = false;
  if (std::exchange(writing_, false)) Written();
}

std::vector<uint64_t> RecordingWatcher::Steps() const {
  std::vector<uint64_t> steps;
  for (const v1::WatchSessionResponse& message : messages) {
    if (message.has_frame()) steps.push_back(message.frame().step());
  }
  return steps;
}

const v1::Frame& RecordingWatcher::LastFrame() const {
  for (size_t i = messages.size(); i-- > 0;) {
    if (messages[i].has_frame()) return messages[i].frame();
  }
  throw std::runtime_error("no frame has come");
}

TestHost::TestHost(const session::HostLimits& limits,
                   const store::StoreOptions& data)
    : TestHost(limits, data.folder.empty()
                           ? nullptr
                           : Must(store::OpenSqliteStore(data))) {}

TestHost::TestHost(const session::HostLimits& limits,
                   std::unique_ptr<store::Store> opened)
    : store(std::move(opened)),
      assets(std::make_unique<store::AssetStore>(store::AssetOptions(),
                                                 store.get())),
      host(limits, executor, *assets, {store.get(), &executor}) {
  Must(host.Recover());
}

TestHost::~TestHost() { executor.DropAll(); }

absl::StatusOr<v1::CreateSessionResponse> TestHost::Create(
    const v1::CreateSessionRequest& request) {
  const Pending<v1::CreateSessionResponse> pending;
  KINEMA_ASSIGN_OR_RETURN(auto response, host.Create(request, *pending.call()));
  session_ = Must(host.Find(response.session().name()));
  return response;
}

void TestHost::Create(const std::string& yaml) {
  Must(Create(CreateRequest("", yaml)));
}

void TestHost::Delete() {
  Must(host.Delete(Describe().name()));
  executor.RunUntilIdle();
}

Pending<v1::StepSessionResponse> TestHost::StartStep(
    const std::string& request) {
  return Start<v1::StepSessionResponse>(*session_, &Session::Step, request);
}

Pending<v1::EditSessionResponse> TestHost::StartEdit(
    const std::string& request) {
  return Start<v1::EditSessionResponse>(*session_, &Session::Edit, request);
}

Pending<v1::GetSessionResponse> TestHost::StartGet(const std::string& request) {
  return Start<v1::GetSessionResponse>(*session_, &Session::Get, request);
}

Pending<v1::QuerySessionResponse> TestHost::StartQuery(
    const std::string& request) {
  return Start<v1::QuerySessionResponse>(*session_, &Session::Query, request);
}

Pending<v1::PauseSessionResponse> TestHost::StartPause() {
  return Start<v1::PauseSessionResponse>(*session_, &Session::Pause, "");
}

Pending<v1::PlaySessionResponse> TestHost::StartPlay(
    const std::string& request) {
  return Start<v1::PlaySessionResponse>(*session_, &Session::Play, request);
}

std::shared_ptr<RecordingWatcher> TestHost::StartWatch(
    const std::string& request) {
  auto watcher = std::make_shared<RecordingWatcher>();
  session_->Watch(Shared<v1::WatchSessionRequest>(request), watcher);
  return watcher;
}

Pending<v1::SeekSessionResponse> TestHost::StartSeek(
    const std::string& request) {
  return Start<v1::SeekSessionResponse>(*session_, &Session::Seek, request);
}

Pending<v1::StepSessionsResponse> TestHost::StartSteps(
    const std::string& request) {
  const Pending<v1::StepSessionsResponse> pending;
  pending.Refuse(host.batcher().Step(
      Shared<v1::StepSessionsRequest>(request),
      [this](const std::string& name) { return host.Find(name); },
      pending.call()));
  return pending;
}

Pending<v1::ForkSessionResponse> TestHost::StartFork(
    const std::string& request) {
  auto fork = FromText<v1::ForkSessionRequest>(request);
  fork.set_session(Describe().name());
  Pending<v1::ForkSessionResponse> pending;
  pending.Refuse(host.Fork(fork, pending.call()));
  return pending;
}

std::shared_ptr<RecordingWatcher> TestHost::ReadFrames(
    const std::string& request) {
  const auto reader = std::make_shared<RecordingWatcher>();
  session_->ReadFrames(Shared<v1::ReadFramesRequest>(request), reader);
  return Run(reader);
}

void TestHost::Acknowledge(const std::string& request) {
  Run(Start<v1::AcknowledgeWatchResponse>(*session_, &Session::Acknowledge,
                                          request))
      .response();
}

std::string TestHost::Save(const std::string& request) {
  const auto file = std::make_shared<FileTaker>();
  session_->Save(Shared<v1::SaveSessionRequest>(request), file);
  Must(Run(file)->outcome.value());
  return file->bytes;
}

std::string TestHost::Upload(const std::string& file) {
  v1::UploadAssetRequest whole;
  whole.set_data(file);
  return Must(assets->Upload(whole)).sha256();
}

Pending<v1::LoadSessionResponse> TestHost::Load(const std::string& file,
                                                const std::string& request) {
  auto load = FromText<v1::LoadSessionRequest>(request);
  load.set_sha256(Upload(file));
  const Pending<v1::LoadSessionResponse> pending;
  pending.Refuse(host.Load(load, pending.call()));
  if (Run(pending).status().ok()) Use(pending.response().session().name());
  return pending;
}

void TestHost::StopCleanly() {
  host.Stop();
  executor.RunUntilIdle();
}

std::string TestHost::Hash() {
  return Get("frame {hash: true}").response().frame().hash();
}

}  // namespace kinema::test
