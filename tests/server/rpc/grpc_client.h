#ifndef KINEMA_TESTS_SERVER_RPC_GRPC_CLIENT_H_
#define KINEMA_TESTS_SERVER_RPC_GRPC_CLIENT_H_

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "grpcpp/channel.h"
#include "grpcpp/support/channel_arguments.h"
#include "kinema/v1/service.grpc.pb.h"
#include "tests/server/session/messages.h"

namespace kinema::test {

using Stub = v1::KinemaService::Stub;

absl::Status FromGrpc(const grpc::Status& status);

// A plain client, with gRPC's own limits but for the size of responses.
class GrpcClient {
 public:
  class Watch {
   public:
    // The request is in protobuf text.
    Watch(GrpcClient& client, const std::string& request);
    ~Watch() { context_.TryCancel(); }

    std::optional<v1::WatchSessionResponse> Next();
    // Reads to the end.
    absl::Status Finish();

   private:
    grpc::ClientContext context_;
    std::unique_ptr<grpc::ClientReader<v1::WatchSessionResponse>> reader_;
  };

  explicit GrpcClient(const std::string& address,
                      grpc::ChannelArguments arguments = {});

  template <typename Request, typename Response>
  absl::StatusOr<Response> Call(
      grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&,
                                   Response*),
      const Request& request, grpc::ClientContext&& context = {}) {
    Response response;
    const grpc::Status status =
        ((*stub_).*method)(&context, request, &response);
    if (!status.ok()) return FromGrpc(status);
    return response;
  }

  // The request is in protobuf text.
  template <typename Request, typename Response>
  absl::StatusOr<Response> Call(
      grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&,
                                   Response*),
      const std::string& request) {
    return Call(method, FromText<Request>(request));
  }

  // Any bytes to any method, such as `/grpc.health.v1.Health/Check`.
  absl::StatusOr<std::string> CallRaw(const std::string& method,
                                      const std::string& request);

  void Create(const std::string& name, const std::string& yaml = kScene);
  // Polls the session for as long as it takes.
  v1::Session WaitUntil(const std::string& name,
                        const std::function<bool(const v1::Session&)>& holds);

  const std::shared_ptr<grpc::Channel>& channel() const { return channel_; }

 private:
  std::shared_ptr<grpc::Channel> channel_;
  std::unique_ptr<Stub> stub_;
};

inline bool IsStepping(const v1::Session& session) {
  return session.activity() == v1::ACTIVITY_STEPPING;
}
inline bool IsPaused(const v1::Session& session) {
  return session.activity() == v1::ACTIVITY_PAUSED;
}
inline bool IsUnwatched(const v1::Session& session) {
  return session.watcher_count() == 0;
}

}  // namespace kinema::test

#endif  // KINEMA_TESTS_SERVER_RPC_GRPC_CLIENT_H_
