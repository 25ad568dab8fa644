#include "client/sdk/internal/channel.h"

#include <chrono>
#include <stop_token>
#include <utility>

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

absl::Status Interrupted() { return absl::CancelledError("interrupted"); }

std::string HostOf(const std::string& address) {
  if (address.starts_with("unix:")) return "";
  return address.substr(0, address.rfind(':'));
}

bool IsThisMachine(const std::string& host) {
  return host.empty() || host == "localhost" || host == "[::1]" ||
         host == "0.0.0.0" || host.starts_with("127.");
}

}  // namespace

absl::StatusOr<std::shared_ptr<const Channel>> Channel::Open(
    const std::string& address, const CallOptions& options, bool small_window) {
  grpc::ChannelArguments arguments;
  if (small_window) {
    arguments.SetInt(GRPC_ARG_HTTP2_BDP_PROBE, 0);
    arguments.SetInt(GRPC_ARG_HTTP2_STREAM_LOOKAHEAD_BYTES, 1024);
  }
  arguments.SetMaxReceiveMessageSize(wire::kMaxResponseBytes);
  arguments.SetMaxSendMessageSize(wire::kMaxRequestBytes);
  // Diagnostics and the names of missing files come in a trailer.
  arguments.SetInt(GRPC_ARG_MAX_METADATA_SIZE, 16 << 20);
  // A shared subchannel would bring along the back-off of an earlier failure.
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  // gRPC would send even a call to this machine through `http_proxy`.
  if (IsThisMachine(HostOf(address))) {
    arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  }
  const std::shared_ptr<grpc::Channel> channel = grpc::CreateCustomChannel(
      address, grpc::InsecureChannelCredentials(), arguments);

  const auto deadline = std::chrono::steady_clock::now() +
                        options.timeout.value_or(kConnectTimeout);
  for (grpc_connectivity_state state = channel->GetState(true);
       state != GRPC_CHANNEL_READY; state = channel->GetState(true)) {
    if (options.stop.stop_requested()) return Interrupted();
    if (state == GRPC_CHANNEL_TRANSIENT_FAILURE ||
        state == GRPC_CHANNEL_SHUTDOWN ||
        std::chrono::steady_clock::now() > deadline) {
      return absl::UnavailableError("no server answers at " + address);
    }
    channel->WaitForStateChange(state, Clock::now() + kStopCheckInterval);
  }
  return std::make_shared<const Channel>(address,
                                         v1::KinemaService::NewStub(channel));
}

Channel::Channel(std::string address, std::unique_ptr<Stub> stub)
    : address_(std::move(address)), stub_(std::move(stub)) {}

std::string Channel::host() const { return HostOf(address_); }

absl::Status Channel::Run(
    const CallOptions& options,
    const std::function<grpc::Status(Stub&, grpc::ClientContext&)>& call)
    const {
  if (options.stop.stop_requested()) return Interrupted();
  grpc::ClientContext context;
  if (options.timeout) context.set_deadline(Clock::now() + *options.timeout);
  const std::stop_callback cancel(options.stop, [&] { context.TryCancel(); });
  const grpc::Status status = call(*stub_, context);
  if (status.ok()) return absl::OkStatus();
  if (options.stop.stop_requested()) return Interrupted();
  switch (status.error_code()) {
    // A server that stops cancels the calls that it has not answered.
    case grpc::StatusCode::CANCELLED:
    case grpc::StatusCode::UNAVAILABLE:
      return absl::UnavailableError(fmt::format(
          "lost the server at {}: {}", address_, status.error_message()));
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
