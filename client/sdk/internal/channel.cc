#include "client/sdk/internal/channel.h"

#include <algorithm>
#include <chrono>
#include <stop_token>
#include <utility>

#include "absl/strings/ascii.h"
#include "fmt/core.h"
#include "grpcpp/create_channel.h"
#include "grpcpp/security/credentials.h"
#include "proto/wire/error_detail.h"
#include "proto/wire/limits.h"

namespace kinema::sdk {
namespace {

using Clock = std::chrono::system_clock;

constexpr std::chrono::seconds kConnectTimeout(20);
constexpr std::chrono::milliseconds kStopCheckInterval(50);
// Three times the usual lease.
constexpr std::chrono::seconds kClusterPatience(30);

absl::Status Interrupted() { return absl::CancelledError("interrupted"); }

std::string HostOf(const std::string& address) {
  if (address.starts_with("unix:")) return "";
  return address.substr(0, address.rfind(':'));
}

bool IsThisMachine(const std::string& host) {
  return host.empty() || host == "localhost" || host == "[::1]" ||
         host == "0.0.0.0" || host.starts_with("127.");
}

absl::Status AwaitReady(grpc::Channel& channel, const CallOptions& options) {
  const auto deadline = std::chrono::steady_clock::now() +
                        options.timeout.value_or(kConnectTimeout);
  for (grpc_connectivity_state state = channel.GetState(true);
       state != GRPC_CHANNEL_READY; state = channel.GetState(true)) {
    if (options.stop.stop_requested()) return Interrupted();
    if (state == GRPC_CHANNEL_TRANSIENT_FAILURE ||
        state == GRPC_CHANNEL_SHUTDOWN ||
        std::chrono::steady_clock::now() > deadline) {
      return absl::UnavailableError("");
    }
    channel.WaitForStateChange(state, Clock::now() + kStopCheckInterval);
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::shared_ptr<const Channel>> Channel::Open(
    const std::string& address, const CallOptions& options,
    const Credentials& credentials) {
  if (!std::ranges::all_of(credentials.token,
                           [](char c) { return c > ' ' && c < 0x7f; }))
    return absl::InvalidArgumentError(
        "a token has no spaces, and only ASCII characters");
  if (credentials.certificate.empty() != credentials.key.empty())
    return absl::InvalidArgumentError(
        "a client's certificate and its key go together");
  grpc::ChannelArguments arguments;
  // A server that restarts is back in a moment, and gRPC would wait up to
  // minutes.
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 1000);
  // A connection that breaks in silence would otherwise leave a watch waiting
  // for good.
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, 30'000);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, 60'000);
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  arguments.SetMaxReceiveMessageSize(wire::kMaxResponseBytes);
  // Diagnostics and the names of missing files come in a trailer.
  arguments.SetInt(GRPC_ARG_MAX_METADATA_SIZE, 16 << 20);
  // A shared subchannel would bring along the back-off of an earlier failure.
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  // gRPC would send even a call to this machine through `http_proxy`.
  if (IsThisMachine(HostOf(address))) {
    arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  }
  const std::shared_ptr<grpc::Channel> channel = grpc::CreateCustomChannel(
      address,
      credentials.tls
          ? grpc::SslCredentials({credentials.authority, credentials.key,
                                  credentials.certificate})
          : grpc::InsecureChannelCredentials(),
      arguments);
  auto opened = std::make_shared<Channel>(address, credentials.token, channel);
  absl::Status status =
      Retrying(options, [&] { return AwaitReady(*channel, options); });
  if (status.ok()) {
    if (opened->IsCluster(options)) opened->usual_patience_ = kClusterPatience;
    return opened;
  }
  if (!absl::IsUnavailable(status)) return status;
  return absl::UnavailableError(
      "no server answers at " + address +
      (credentials.tls ? " with TLS that these certificates suit" : ""));
}

Channel::Channel(std::string address, std::string token,
                 std::shared_ptr<grpc::Channel> connection)
    : address_(std::move(address)),
      token_(std::move(token)),
      connection_(std::move(connection)),
      stub_(v1::KinemaService::NewStub(connection_)) {}

std::string Channel::host() const { return HostOf(address_); }

bool Channel::IsCluster(const CallOptions& options) const {
  const CallOptions once = {
      .stop = options.stop,
      .timeout = options.timeout.value_or(kConnectTimeout)};
  const auto server = Call(&Stub::GetServer, v1::GetServerRequest(), once);
  if (server.ok()) return !server->address().empty();
  // Only a proxy stays connected when the server behind it is lost.
  return absl::IsUnavailable(server.status()) &&
         connection_->GetState(false) == GRPC_CHANNEL_READY;
}

void Channel::AddSessionHeader(const std::string& session,
                               grpc::ClientContext& context) {
  constexpr size_t kLongestName = 128;
  std::string encoded;
  for (const char c : session.substr(0, kLongestName)) {
    if (absl::ascii_isalnum(c) ||
        std::string_view("-._~").find(c) != std::string_view::npos) {
      encoded += c;
    } else {
      encoded += fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
  }
  if (!encoded.empty()) context.AddMetadata("kinema-session", encoded);
}

void Channel::AwaitReconnection(const CallOptions& options) const {
  if (options.retry_for > std::chrono::milliseconds(0) &&
      connection_->GetState(false) != GRPC_CHANNEL_READY)
    connection_->WaitForConnected(Clock::now() + kStopCheckInterval);
}

void Channel::Authorize(grpc::ClientContext& context) const {
  if (!token_.empty()) context.AddMetadata("authorization", "Bearer " + token_);
}

absl::Status Channel::Run(
    const CallOptions& options,
    const std::function<grpc::Status(grpc::ClientContext&)>& call) const {
  if (options.stop.stop_requested()) return Interrupted();
  AwaitReconnection(options);
  grpc::ClientContext context;
  Authorize(context);
  if (options.timeout) context.set_deadline(Clock::now() + *options.timeout);
  const std::stop_callback cancel(options.stop, [&] { context.TryCancel(); });
  return Explain(call(context), options);
}

absl::Status Channel::Explain(const grpc::Status& status,
                              const CallOptions& options) const {
  if (status.ok()) return absl::OkStatus();
  if (options.stop.stop_requested()) return Interrupted();
  if (wire::IsLoss(status.error_code(), status.error_message()))
    return absl::UnavailableError(fmt::format(
        "lost the server at {}: {}", address_, status.error_message()));
  switch (status.error_code()) {
    case grpc::StatusCode::RESOURCE_EXHAUSTED:
      // gRPC refuses a long request before the server sees it.
      if (status.error_message().starts_with(
              "Received message larger than max"))
        return absl::ResourceExhaustedError(
            "the request is past the server's limit (--max-request): " +
            status.error_message());
      return wire::DecodeStatus(status.error_code(), status.error_message(),
                                status.error_details());
    case grpc::StatusCode::UNIMPLEMENTED:
      return absl::UnimplementedError(fmt::format(
          "the server at {} is not Kinema's, or is too old for this call",
          address_));
    default:
      return wire::DecodeStatus(status.error_code(), status.error_message(),
                                status.error_details());
  }
}

}  // namespace kinema::sdk
