// The one place in the SDK that speaks gRPC.

#ifndef KINEMA_CLIENT_SDK_INTERNAL_CHANNEL_H_
#define KINEMA_CLIENT_SDK_INTERNAL_CHANNEL_H_

#include <functional>
#include <memory>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "client/sdk/client.h"
#include "grpcpp/client_context.h"
#include "kinema/v1/service.grpc.pb.h"

namespace kinema::sdk {

using Stub = v1::KinemaService::Stub;

class Channel {
 public:
  // With a `small_window`, what has not been read stays with the server.
  static absl::StatusOr<std::shared_ptr<const Channel>> Open(
      const std::string& address, const CallOptions& options,
      bool small_window = false);

  Channel(std::string address, std::unique_ptr<Stub> stub);

  const std::string& address() const { return address_; }
  // Empty for a Unix socket.
  std::string host() const;

  // Runs `call` in a context that follows `options`.
  absl::Status Run(
      const CallOptions& options,
      const std::function<grpc::Status(Stub&, grpc::ClientContext&)>& call)
      const;

  template <typename Request, typename Response>
  absl::StatusOr<Response> Call(
      grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&,
                                   Response*),
      const Request& request, const CallOptions& options) const {
    Response response;
    absl::Status status =
        Run(options, [&](Stub& stub, grpc::ClientContext& context) {
          return (stub.*method)(&context, request, &response);
        });
    if (!status.ok()) return status;
    return response;
  }

 private:
  std::string address_;
  std::unique_ptr<Stub> stub_;
};

}  // namespace kinema::sdk

#endif  // KINEMA_CLIENT_SDK_INTERNAL_CHANNEL_H_
