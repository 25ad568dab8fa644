// The one place in the SDK that speaks gRPC.

#ifndef KINEMA_CLIENT_SDK_INTERNAL_CHANNEL_H_
#define KINEMA_CLIENT_SDK_INTERNAL_CHANNEL_H_

#include <chrono>
#include <functional>
#include <memory>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "client/sdk/client.h"
#include "client/sdk/internal/retry.h"
#include "grpcpp/client_context.h"
#include "kinema/v1/service.grpc.pb.h"

namespace kinema::sdk {

using Stub = v1::KinemaService::Stub;

class Channel {
 public:
  static absl::StatusOr<std::shared_ptr<const Channel>> Open(
      const std::string& address, const CallOptions& options,
      const Credentials& credentials);

  Channel(std::string address, std::string token,
          std::shared_ptr<grpc::Channel> connection);

  // Empty for a Unix socket.
  std::string host() const;
  Stub& stub() const { return *stub_; }
  // For calls that do not say how long to go on trying.
  std::chrono::milliseconds usual_patience() const { return usual_patience_; }

  // For calls that are retried. gRPC attends to a lost connection only every
  // five seconds, unless somebody waits for it.
  void AwaitReconnection(const CallOptions& options) const;
  void Authorize(grpc::ClientContext& context) const;
  // Lets a load balancer send a session's calls to one server.
  template <typename Request>
  static void Address(const Request& request, grpc::ClientContext& context) {
    if constexpr (requires { request.session(); }) {
      AddSessionHeader(request.session(), context);
    } else if constexpr (requires { request.name(); }) {
      AddSessionHeader(request.name(), context);
    }
  }
  absl::Status Explain(const grpc::Status& status,
                       const CallOptions& options) const;

  // Runs `call` in a context that follows `options`.
  absl::Status Run(
      const CallOptions& options,
      const std::function<grpc::Status(grpc::ClientContext&)>& call) const;

  // It retries as `options` say.
  template <typename Request, typename Response>
  absl::StatusOr<Response> Call(
      grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&,
                                   Response*),
      const Request& request, const CallOptions& options) const {
    Response response;
    absl::Status status = Retrying(options, [&] {
      return Run(options, [&](grpc::ClientContext& context) {
        Address(request, context);
        return (stub().*method)(&context, request, &response);
      });
    });
    if (!status.ok()) return status;
    return response;
  }

  // Hands over each response until the stream ends or `receive` returns false.
  template <typename Request, typename Response, typename Receive>
  absl::Status Read(std::unique_ptr<grpc::ClientReader<Response>> (
                        Stub::*method)(grpc::ClientContext*, const Request&),
                    const Request& request, const CallOptions& options,
                    const Receive& receive) const {
    return Run(options, [&](grpc::ClientContext& context) {
      Address(request, context);
      const auto reader = (stub().*method)(&context, request);
      for (Response message; reader->Read(&message); message = {}) {
        if (receive(message)) continue;
        context.TryCancel();
        while (reader->Read(&message)) message.Clear();
        reader->Finish();
        return grpc::Status::OK;
      }
      return reader->Finish();
    });
  }

 private:
  static void AddSessionHeader(const std::string& session,
                               grpc::ClientContext& context);
  bool IsCluster(const CallOptions& options) const;

  std::string address_;
  std::string token_;
  std::shared_ptr<grpc::Channel> connection_;
  std::unique_ptr<Stub> stub_;
  std::chrono::milliseconds usual_patience_{};
};

}  // namespace kinema::sdk

#endif  // KINEMA_CLIENT_SDK_INTERNAL_CHANNEL_H_
