// The binary form of gRPC-Web, as in gRPC's doc/PROTOCOL-WEB.md.

#ifndef KINEMA_SERVER_RPC_GRPC_WEB_H_
#define KINEMA_SERVER_RPC_GRPC_WEB_H_

#include <memory>

#include "server/rpc/http.h"
#include "server/rpc/service.h"

namespace kinema::rpc {

bool IsGrpcWeb(const HttpRequest& request);

HttpResponse GrpcWebResponse(const session::Reply& reply);

void ServeGrpcWeb(HttpRequest request,
                  const std::shared_ptr<HttpExchange>& exchange,
                  Service& service);

}  // namespace kinema::rpc

#endif  // KINEMA_SERVER_RPC_GRPC_WEB_H_
