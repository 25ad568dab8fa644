// Requests and responses, as a handler sees them.

#ifndef KINEMA_SERVER_RPC_HTTP_H_
#define KINEMA_SERVER_RPC_HTTP_H_

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "absl/strings/cord.h"

namespace kinema::rpc {

struct HttpRequest {
  // Empty if absent. `name` is in lower case.
  std::string Header(const std::string& name) const {
    const auto found = headers.find(name);
    return found == headers.end() ? "" : found->second;
  }

  std::string method;
  // Without the query.
  std::string path;
  // The values of a repeated header are joined with commas.
  std::map<std::string, std::string> headers;
  std::string body;
};

struct HttpResponse {
  static HttpResponse Text(int status, const std::string& line) {
    return {status, "text/plain; charset=utf-8", absl::Cord(line + "\n")};
  }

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

}  // namespace kinema::rpc

#endif  // KINEMA_SERVER_RPC_HTTP_H_
