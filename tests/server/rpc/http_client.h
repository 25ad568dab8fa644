#ifndef KINEMA_TESTS_SERVER_RPC_HTTP_CLIENT_H_
#define KINEMA_TESTS_SERVER_RPC_HTTP_CLIENT_H_

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "absl/status/status.h"

namespace kinema::test {

// One connection to a port of this machine. It sends whatever it is given, so
// that tests can send what no browser would. Throws if the server hangs up.
class HttpClient {
 public:
  explicit HttpClient(uint16_t port);
  HttpClient(const HttpClient&) = delete;
  HttpClient& operator=(const HttpClient&) = delete;
  ~HttpClient();

  void Send(const std::string& bytes);
  // Each of `headers` ends in CRLF.
  void Get(const std::string& path,
           const std::string& headers = "Host: localhost\r\n");
  void Post(const std::string& path, const std::string& body,
            const std::string& headers = "");
  // A gRPC-Web call.
  void Call(const std::string& method, const std::string& message,
            const std::string& headers = "");

  // Reads a response's head, and returns its status.
  int ReadHead();
  // `name` is in lower case.
  std::string Header(const std::string& name) { return headers_[name]; }
  // The next `size` bytes of the body.
  std::string ReadBody(size_t size);
  std::string ReadBody();

  // The next gRPC-Web message, or nothing once the trailers have come.
  std::optional<std::string> ReadMessage();
  // Reads to the end of the call.
  absl::Status Finish();

 private:
  std::string Read(size_t size);
  std::string ReadLine();

  int socket_;
  std::map<std::string, std::string> headers_;
  size_t left_in_chunk_ = 0;
  std::optional<absl::Status> outcome_;
};

}  // namespace kinema::test

#endif  // KINEMA_TESTS_SERVER_RPC_HTTP_CLIENT_H_
