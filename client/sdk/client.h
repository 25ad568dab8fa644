// Calls to a Kinema server. kinema/v1/service.proto says what each one does.

#ifndef KINEMA_CLIENT_SDK_CLIENT_H_
#define KINEMA_CLIENT_SDK_CLIENT_H_

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "client/sdk/scene_files.h"
#include "kinema/v1/service.pb.h"

namespace kinema::sdk {

class Channel;

struct CallOptions {
  // A request to stop ends the calls in progress, and later ones, as CANCELLED.
  std::stop_token stop;
  // How long a Create that was already sent may go on after a stop. Cancelling
  // it leaves open whether a session is yet to appear.
  std::chrono::milliseconds create_grace = std::chrono::seconds(2);
  // For each call.
  std::optional<std::chrono::milliseconds> timeout;
  // How long to go on trying when the server is lost. Requests are then given
  // ids, so that none is done twice, and streams resume where they broke off.
  // Default 30 s for a cluster, and otherwise 0.
  std::optional<std::chrono::milliseconds> retry_for;
  // Told how much of a file the server has, before each chunk and at the end.
  std::function<void(std::string_view name, uint64_t received, uint64_t size)>
      on_upload;
};

struct Credentials {
  std::string token;
  bool tls = false;
  // In PEM. Without an authority, the system's are trusted. The other two are
  // for a server that asks for a client's certificate.
  std::string authority, certificate, key;
};

// Calls block, and any thread may make them. Copies share one connection. A
// failed call's wire::DetailOf holds the server's diagnostics.
class Client {
 public:
  // `address` is `HOST:PORT` or `unix:PATH`. UNAVAILABLE if nothing answers.
  static absl::StatusOr<Client> Connect(const std::string& address,
                                        CallOptions options = {},
                                        const Credentials& credentials = {});

  // The same connection, for calls under other options.
  Client With(CallOptions options) const;

  absl::StatusOr<v1::GetServerResponse> Server() const;
  absl::StatusOr<v1::CreateTokenResponse> CreateToken(
      const v1::CreateTokenRequest& request) const;
  // `HOST:PORT` of the server's viewer as seen from here; empty if it has none.
  absl::StatusOr<std::string> WebAddress() const;

  // Sends what the server lacks of `bytes`, and returns their SHA-256. `name`
  // is for progress and errors.
  absl::StatusOr<std::string> Upload(std::string_view name,
                                     std::string_view bytes) const;

  // These three upload whatever the server asks for from `files`.
  absl::StatusOr<v1::ValidateSceneResponse> Validate(
      v1::ValidateSceneRequest request, SceneFiles& files) const;
  absl::StatusOr<v1::CreateSessionResponse> Create(
      v1::CreateSessionRequest request, SceneFiles& files) const;
  absl::StatusOr<v1::EditSessionResponse> Edit(v1::EditSessionRequest request,
                                               SceneFiles& files) const;

  absl::StatusOr<v1::GetSessionResponse> Get(
      const v1::GetSessionRequest& request) const;
  // Every page.
  absl::StatusOr<std::vector<v1::Session>> List(
      v1::ListSessionsRequest request = {}) const;
  absl::Status Delete(const std::string& session) const;
  absl::StatusOr<v1::StepSessionResponse> Step(
      v1::StepSessionRequest request) const;
  // What became of each, in order.
  absl::StatusOr<std::vector<absl::StatusOr<v1::StepSessionResponse>>> StepAll(
      v1::StepSessionsRequest request) const;
  absl::StatusOr<v1::QuerySessionResponse> Query(
      const v1::QuerySessionRequest& request) const;
  absl::StatusOr<v1::Session> Play(const std::string& session,
                                   double speed = 1) const;
  absl::StatusOr<v1::Session> Pause(const std::string& session) const;

  absl::StatusOr<v1::SeekSessionResponse> Seek(
      v1::SeekSessionRequest request) const;
  absl::StatusOr<v1::Session> Fork(v1::ForkSessionRequest request) const;
  // Hands the file to `write`, a piece at a time.
  absl::Status Save(
      const v1::SaveSessionRequest& request,
      const std::function<absl::Status(std::string_view)>& write) const;
  // Uploads the file first, as Upload does.
  absl::StatusOr<v1::Session> Load(v1::LoadSessionRequest request,
                                   std::string_view name,
                                   std::string_view file) const;

  // These hand over each message until the stream ends or `receive` returns
  // false. One FrameDecoder should take all the frames, in order.
  absl::Status Watch(
      const v1::WatchSessionRequest& asked,
      const std::function<bool(v1::WatchSessionResponse)>& receive) const;
  absl::Status ReadFrames(
      const v1::ReadFramesRequest& asked,
      const std::function<bool(v1::ReadFramesResponse)>& receive) const;

 private:
  friend class Driver;
  using AssetHashes = google::protobuf::Map<std::string, std::string>;

  Client(std::shared_ptr<const Channel> channel, CallOptions options);

  // Repeats `call`, whose request holds `hashes`, until it lacks no file.
  template <typename Call>
  auto WithAssets(AssetHashes& hashes, SceneFiles& files, Call call) const;
  // The file's hash, or an empty one if there is no such file.
  absl::StatusOr<std::string> Supply(const v1::MissingAsset& asset,
                                     SceneFiles& files) const;

  std::shared_ptr<const Channel> channel_;
  CallOptions options_;
};

}  // namespace kinema::sdk

#endif  // KINEMA_CLIENT_SDK_CLIENT_H_
