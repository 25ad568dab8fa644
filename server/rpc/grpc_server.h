#ifndef KINEMA_SERVER_RPC_GRPC_SERVER_H_
#define KINEMA_SERVER_RPC_GRPC_SERVER_H_

#include <chrono>
#include <memory>

#include "absl/status/statusor.h"
#include "server/rpc/port.h"
#include "server/rpc/service.h"

namespace kinema::rpc {

// Serves a Service over gRPC, with health and reflection.
class GrpcServer {
 public:
  static absl::StatusOr<std::unique_ptr<GrpcServer>> Start(const Port& options,
                                                           Service& service);
  ~GrpcServer();

  // With the port that was chosen.
  const Address& address() const { return address_; }

  // Refuses new calls, and cancels those that are left after `grace`.
  void Stop(std::chrono::milliseconds grace);

 private:
  struct Parts;
  GrpcServer(Address address, std::unique_ptr<Parts> parts);

  Address address_;
  std::unique_ptr<Parts> parts_;
};

// Sends what gRPC and protobuf log to spdlog.
void CaptureLibraryLogs();

}  // namespace kinema::rpc

#endif  // KINEMA_SERVER_RPC_GRPC_SERVER_H_
