// gRPC's ends of the three kinds of call. They take and give bytes, so that a
// frame is not encoded for each reader. Each deletes itself.

#ifndef KINEMA_SERVER_RPC_REACTORS_H_
#define KINEMA_SERVER_RPC_REACTORS_H_

#include <string_view>

#include "grpcpp/server_context.h"
#include "grpcpp/support/byte_buffer.h"
#include "grpcpp/support/server_callback.h"
#include "server/rpc/outbox.h"
#include "server/rpc/service.h"

namespace kinema::rpc {

grpc::ServerUnaryReactor* ServeUnary(Service& service, std::string_view method,
                                     const grpc::CallbackServerContext& context,
                                     const grpc::ByteBuffer& request,
                                     grpc::ByteBuffer* response);

grpc::ServerWriteReactor<grpc::ByteBuffer>* ServeStream(
    Service& service, Outbox& outbox, std::string_view method,
    const grpc::CallbackServerContext& context,
    const grpc::ByteBuffer& request);

// Each request is a unary call, which ends before the next begins.
grpc::ServerBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer>* ServeTurns(
    Service& service, std::string_view method,
    const grpc::CallbackServerContext& context);

}  // namespace kinema::rpc

#endif  // KINEMA_SERVER_RPC_REACTORS_H_
