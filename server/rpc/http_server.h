// A small HTTP/1.1 server on one thread. Boost.Beast is slow to compile, so it
// stays behind this header.

#ifndef KINEMA_SERVER_RPC_HTTP_SERVER_H_
#define KINEMA_SERVER_RPC_HTTP_SERVER_H_

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/cord.h"
#include "server/rpc/port.h"

namespace kinema::rpc {

struct HttpRequest {
  // Empty if absent. `name` is in lower case.
  std::string Header(const std::string& name) const;

  std::string method;
  // Without the query.
  std::string path;
  // The values of a repeated header are joined with commas.
  std::map<std::string, std::string> headers;
  std::string body;
};

struct HttpResponse {
  static HttpResponse Text(int status, const std::string& line);

  int status = 200;
  std::string content_type;
  absl::Cord body;
  // Whether more of the body follows.
  bool open = false;
};

// The answering of one request. Thread-safe. Callbacks run on the server's
// thread, and once the client has gone nothing has any effect.
class HttpExchange {
 public:
  using Callback = std::function<void()>;

  virtual ~HttpExchange() = default;

  // Comes first, and once.
  virtual void Respond(HttpResponse response) = 0;
  // These go on with an open response.
  virtual void Write(absl::Cord bytes, Callback written) = 0;
  virtual void Finish(absl::Cord bytes) = 0;

  // For a client that goes, or a time that passes, before the response ends.
  // Only HttpHandler::Handle may set these.
  virtual void OnGone(Callback gone) = 0;
  virtual void OnTimeout(std::chrono::nanoseconds wait, Callback expired) = 0;
};

class HttpHandler {
 public:
  virtual ~HttpHandler() = default;

  // The refusal of a request whose body should not even be read.
  virtual std::optional<HttpResponse> Screen(const HttpRequest& head) = 0;
  // Must not block.
  virtual void Handle(HttpRequest request,
                      const std::shared_ptr<HttpExchange>& exchange) = 0;
};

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
