#include "client/sdk/client.h"

#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>
#include <utility>

#include "client/sdk/internal/channel.h"
#include "fmt/core.h"
#include "proto/wire/asset_names.h"
#include "proto/wire/error_detail.h"
#include "proto/wire/limits.h"

namespace kinema::sdk {
namespace {

// A server that is short of room forgets files, and asks for them again.
constexpr int kMostAttempts = 3;

absl::Status Forgotten(std::string_view name) {
  return absl::ResourceExhaustedError(fmt::format(
      "the server keeps asking for \"{}\"; it may have no room for the files",
      name));
}

template <typename Response>
absl::StatusOr<v1::Session> SessionOf(absl::StatusOr<Response> response) {
  if (!response.ok()) return response.status();
  return std::move(*response->mutable_session());
}

// Runs `call` under options whose stop comes `create_grace` late.
template <typename Call>
auto WithGrace(const CallOptions& options, Call call) {
  if (options.stop.stop_requested()) return call(options);
  std::stop_source late;
  std::jthread timer;
  const std::stop_callback start_timer(options.stop, [&] {
    timer = std::jthread([&](const std::stop_token& answered) {
      std::mutex mutex;
      std::unique_lock lock(mutex);
      std::condition_variable_any().wait_for(
          lock, answered, options.create_grace, [] { return false; });
      late.request_stop();
    });
  });
  return call(CallOptions{.stop = late.get_token(),
                          .timeout = options.timeout,
                          .retry_for = options.retry_for});
}

}  // namespace

absl::StatusOr<Client> Client::Connect(const std::string& address,
                                       CallOptions options,
                                       const Credentials& credentials) {
  auto channel = Channel::Open(address, options, credentials);
  if (!channel.ok()) return channel.status();
  return Client(*std::move(channel), std::move(options));
}

Client::Client(std::shared_ptr<const Channel> channel, CallOptions options)
    : channel_(std::move(channel)), options_(std::move(options)) {
  if (!options_.retry_for) options_.retry_for = channel_->usual_patience();
}

Client Client::With(CallOptions options) const {
  return {channel_, std::move(options)};
}

absl::StatusOr<v1::GetServerResponse> Client::Server() const {
  return channel_->Call(&Stub::GetServer, v1::GetServerRequest(), options_);
}

absl::StatusOr<v1::CreateTokenResponse> Client::CreateToken(
    const v1::CreateTokenRequest& request) const {
  return channel_->Call(&Stub::CreateToken, request, options_);
}

absl::StatusOr<std::string> Client::WebAddress() const {
  const auto server = Server();
  if (!server.ok()) return server.status();
  const std::string& address = server->web_address();
  if (!address.starts_with("0.0.0.0:") && !address.starts_with("[::]:")) {
    return address;
  }
  const std::string host = channel_->host();
  return (host.empty() ? "127.0.0.1" : host) +
         address.substr(address.rfind(':'));
}

absl::StatusOr<std::string> Client::Upload(std::string_view name,
                                           std::string_view bytes) const {
  // The first chunk has no data, and so asks how much the server has.
  v1::UploadAssetRequest chunk;
  chunk.set_sha256(wire::Sha256(bytes));
  chunk.set_size(bytes.size());
  for (int setbacks = 0; setbacks < kMostAttempts;) {
    const auto reply = channel_->Call(&Stub::UploadAsset, chunk, options_);
    if (!reply.ok() && !absl::IsOutOfRange(reply.status())) {
      return absl::Status(reply.status().code(),
                          fmt::format("uploading \"{}\": {}", name,
                                      std::string(reply.status().message())));
    }
    // OUT_OF_RANGE says that the server has dropped the chunks before.
    const uint64_t received = reply.ok() ? reply->received() : 0;
    if (received > bytes.size()) {
      return absl::InternalError(
          fmt::format("the server claims {} bytes of \"{}\", which has {}",
                      received, name, bytes.size()));
    }
    if (options_.on_upload) options_.on_upload(name, received, bytes.size());
    if (reply.ok() && reply->complete()) return chunk.sha256();
    if (received <= chunk.offset()) ++setbacks;
    chunk.set_offset(received);
    chunk.set_data(
        std::string(bytes.substr(received, wire::kUploadChunkBytes)));
  }
  return Forgotten(name);
}

absl::StatusOr<std::string> Client::Supply(const v1::MissingAsset& asset,
                                           SceneFiles& files) const {
  const absl::StatusOr<std::optional<std::string>> read = files.Read(asset);
  if (!read.ok()) return read.status();
  const std::optional<std::string>& bytes = *read;
  if (!bytes) return std::string();
  return Upload(asset.name(), *bytes);
}

template <typename Call>
auto Client::WithAssets(AssetHashes& hashes, SceneFiles& files,
                        Call call) const {
  using Result = decltype(call());
  for (std::map<std::string, int> attempts;;) {
    Result result = call();
    if (!absl::IsFailedPrecondition(result.status())) return result;
    const v1::ErrorDetail detail = wire::DetailOf(result.status());
    if (detail.missing_assets().empty()) return result;
    for (const v1::MissingAsset& asset : detail.missing_assets()) {
      if (++attempts[asset.name()] > kMostAttempts) {
        return Result(Forgotten(asset.name()));
      }
      absl::StatusOr<std::string> hash = Supply(asset, files);
      if (!hash.ok()) return Result(hash.status());
      hashes[asset.name()] = *std::move(hash);
    }
  }
}

absl::StatusOr<v1::ValidateSceneResponse> Client::Validate(
    v1::ValidateSceneRequest request, SceneFiles& files) const {
  return WithAssets(*request.mutable_source()->mutable_assets(), files, [&] {
    return channel_->Call(&Stub::ValidateScene, request, options_);
  });
}

absl::StatusOr<v1::CreateSessionResponse> Client::Create(
    v1::CreateSessionRequest request, SceneFiles& files) const {
  MakeRetriable(request, options_);
  return WithAssets(*request.mutable_source()->mutable_assets(), files, [&] {
    return WithGrace(options_, [&](const CallOptions& options) {
      return channel_->Call(&Stub::CreateSession, request, options);
    });
  });
}

absl::StatusOr<v1::EditSessionResponse> Client::Edit(
    v1::EditSessionRequest request, SceneFiles& files) const {
  MakeRetriable(request, options_);
  return WithAssets(*request.mutable_assets(), files, [&] {
    return channel_->Call(&Stub::EditSession, request, options_);
  });
}

absl::StatusOr<v1::GetSessionResponse> Client::Get(
    const v1::GetSessionRequest& request) const {
  return channel_->Call(&Stub::GetSession, request, options_);
}

absl::StatusOr<std::vector<v1::Session>> Client::List(
    v1::ListSessionsRequest request) const {
  std::vector<v1::Session> sessions;
  while (true) {
    const auto page = channel_->Call(&Stub::ListSessions, request, options_);
    if (!page.ok()) return page.status();
    sessions.insert(sessions.end(), page->sessions().begin(),
                    page->sessions().end());
    if (page->next_page_token().empty()) return sessions;
    request.set_page_token(page->next_page_token());
  }
}

absl::Status Client::Delete(const std::string& session) const {
  v1::DeleteSessionRequest request;
  request.set_session(session);
  if (options_.retry_for <= std::chrono::milliseconds(0))
    return channel_->Call(&Stub::DeleteSession, request, options_).status();

  // An attempt that seemed lost may have done it, and the name may since have
  // gone to another session.
  v1::GetSessionRequest look;
  look.set_session(session);
  const CallOptions once = {.stop = options_.stop, .timeout = options_.timeout};
  std::optional<std::string> born;
  return Retrying(options_, [&] {
    const auto found = channel_->Call(&Stub::GetSession, look, once);
    const bool repeat = born.has_value();
    absl::Status status = found.status();
    if (found.ok()) {
      std::string time = found->session().create_time().SerializeAsString();
      if (repeat && time != born) return absl::OkStatus();
      born = std::move(time);
      status = channel_->Call(&Stub::DeleteSession, request, once).status();
    }
    return repeat && absl::IsNotFound(status) ? absl::OkStatus() : status;
  });
}

absl::StatusOr<v1::StepSessionResponse> Client::Step(
    v1::StepSessionRequest request) const {
  MakeRetriable(request, options_);
  return channel_->Call(&Stub::StepSession, request, options_);
}

absl::StatusOr<std::vector<absl::StatusOr<v1::StepSessionResponse>>>
Client::StepAll(v1::StepSessionsRequest request) const {
  for (v1::StepSessionRequest& step : *request.mutable_steps())
    MakeRetriable(step, options_);
  std::vector<absl::StatusOr<v1::StepSessionResponse>> results;
  absl::Status status = Retrying(options_, [&] {
    results.clear();
    auto reply =
        channel_->Call(&Stub::StepSessions, request,
                       {.stop = options_.stop, .timeout = options_.timeout});
    if (!reply.ok()) return reply.status();
    absl::Status lost;
    for (v1::StepResult& result : *reply->mutable_results()) {
      if (result.has_step()) {
        results.emplace_back(std::move(*result.mutable_step()));
      } else if (absl::IsUnavailable(
                     results.emplace_back(wire::ToStatus(result.error()))
                         .status())) {
        lost = results.back().status();
      }
    }
    return lost;
  });
  if (results.empty() && !status.ok()) return status;
  return results;
}

absl::StatusOr<v1::QuerySessionResponse> Client::Query(
    const v1::QuerySessionRequest& request) const {
  return channel_->Call(&Stub::QuerySession, request, options_);
}

absl::StatusOr<v1::Session> Client::Play(const std::string& session,
                                         double speed) const {
  v1::PlaySessionRequest request;
  request.set_session(session);
  request.set_speed(speed);
  return SessionOf(channel_->Call(&Stub::PlaySession, request, options_));
}

absl::StatusOr<v1::Session> Client::Pause(const std::string& session) const {
  v1::PauseSessionRequest request;
  request.set_session(session);
  return SessionOf(channel_->Call(&Stub::PauseSession, request, options_));
}

absl::StatusOr<v1::SeekSessionResponse> Client::Seek(
    v1::SeekSessionRequest request) const {
  MakeRetriable(request, options_);
  return channel_->Call(&Stub::SeekSession, request, options_);
}

absl::StatusOr<v1::Session> Client::Fork(v1::ForkSessionRequest request) const {
  MakeRetriable(request, options_);
  return SessionOf(channel_->Call(&Stub::ForkSession, request, options_));
}

absl::StatusOr<v1::Session> Client::Load(v1::LoadSessionRequest request,
                                         std::string_view name,
                                         std::string_view file) const {
  absl::StatusOr<std::string> sha256 = Upload(name, file);
  if (!sha256.ok()) return sha256.status();
  request.set_sha256(*std::move(sha256));
  MakeRetriable(request, options_);
  return SessionOf(channel_->Call(&Stub::LoadSession, request, options_));
}

}  // namespace kinema::sdk
