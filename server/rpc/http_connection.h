#ifndef KINEMA_SERVER_RPC_HTTP_CONNECTION_H_
#define KINEMA_SERVER_RPC_HTTP_CONNECTION_H_

#include <cstdint>
#include <functional>
#include <memory>

#include "boost/asio/ip/tcp.hpp"
#include "boost/asio/ssl/context.hpp"
#include "server/rpc/http.h"

namespace kinema::rpc {

// Serves one client's requests in turn, on the thread of its socket's context.
class HttpConnection {
 public:
  // `tls` may be null. `on_close` runs once, and only after this has returned.
  static std::shared_ptr<HttpConnection> Start(
      boost::asio::ip::tcp::socket socket, boost::asio::ssl::context* tls,
      uint64_t max_body_bytes, HttpHandler& handler,
      std::function<void()> on_close);
  virtual ~HttpConnection() = default;

  // Lets the response in progress end first.
  virtual void Retire() = 0;
  virtual void Close() = 0;
};

}  // namespace kinema::rpc

#endif  // KINEMA_SERVER_RPC_HTTP_CONNECTION_H_
