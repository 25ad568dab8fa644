// A small HTTP/1.1 server on one thread. Boost.Asio is slow to compile, so it
// stays behind this header.

#ifndef KINEMA_SERVER_RPC_HTTP_SERVER_H_
#define KINEMA_SERVER_RPC_HTTP_SERVER_H_

#include <chrono>
#include <memory>

#include "absl/status/statusor.h"
#include "server/rpc/http.h"
#include "server/rpc/port.h"

namespace kinema::rpc {

class HttpServer {
 public:
  static absl::StatusOr<std::unique_ptr<HttpServer>> Start(
      const Port& options, HttpHandler& handler);
  // No other thread may still be using an exchange.
  ~HttpServer();

  // With the port that was chosen.
  const Address& address() const { return address_; }

  // Refuses new requests, and cuts off the responses left after `grace`.
  void Stop(std::chrono::milliseconds grace);

 private:
  class Listener;
  HttpServer(Address address, std::unique_ptr<Listener> listener);

  Address address_;
  std::unique_ptr<Listener> listener_;
};

}  // namespace kinema::rpc

#endif  // KINEMA_SERVER_RPC_HTTP_SERVER_H_
