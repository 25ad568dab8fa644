#include "tests/server/rpc/http_client.h"

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_split.h"
#include "fmt/core.h"
#include "proto/wire/error_detail.h"

namespace kinema::test {
namespace {

void Require(bool condition, const char* failure) {
  if (!condition) throw std::runtime_error(failure);
}

void AddField(const std::string& line,
              std::map<std::string, std::string>& fields) {
  const size_t colon = line.find(": ");
  fields[absl::AsciiStrToLower(line.substr(0, colon))] = line.substr(colon + 2);
}

absl::Status ParseTrailers(const std::string& text) {
  std::map<std::string, std::string> fields;
  for (const auto line : absl::StrSplit(text, "\r\n", absl::SkipEmpty()))
    AddField(std::string(line), fields);
  std::string details;
  Require(absl::Base64Unescape(fields["grpc-status-details-bin"], &details),
          "the details are not base64");
  return wire::DecodeStatus(std::stoi(fields.at("grpc-status")),
                            fields["grpc-message"], details);
}

}  // namespace

HttpClient::HttpClient(uint16_t port)
    : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  const sockaddr_in address = {.sin_family = AF_INET,
                               .sin_port = htons(port),
                               .sin_addr = {htonl(INADDR_LOOPBACK)}};
  Require(connect(socket_, reinterpret_cast<const sockaddr*>(&address),
                  sizeof(address)) == 0,
          "cannot connect");
}

HttpClient::~HttpClient() { close(socket_); }

void HttpClient::Send(const std::string& bytes) {
  Require(send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL) ==
              std::ssize(bytes),
          "cannot send");
}

void HttpClient::Get(const std::string& path, const std::string& headers) {
  Send(fmt::format("GET {} HTTP/1.1\r\n{}\r\n", path, headers));
}

void HttpClient::Post(const std::string& path, const std::string& body,
                      const std::string& headers) {
  Send(
      fmt::format("POST {} HTTP/1.1\r\nHost: localhost:8080\r\n"
                  "Content-Type: application/grpc-web+proto\r\n"
                  "Content-Length: {}\r\n{}\r\n{}",
                  path, body.size(), headers, body));
}

void HttpClient::Call(const std::string& method, const std::string& message,
                      const std::string& headers) {
  std::string prefix(5, '\0');
  const uint32_t size = htonl(message.size());
  std::memcpy(&prefix[1], &size, sizeof(size));
  Post("/kinema.v1.KinemaService/" + method, prefix + message, headers);
}

std::string HttpClient::Read(size_t size) {
  std::string bytes(size, '\0');
  Require(size == 0 || recv(socket_, bytes.data(), size, MSG_WAITALL) ==
                           std::ssize(bytes),
          "the server hung up");
  return bytes;
}

std::string HttpClient::ReadLine() {
  std::string line;
  while (!line.ends_with("\r\n")) line += Read(1);
  return line.substr(0, line.size() - 2);
}

int HttpClient::ReadHead() {
  headers_.clear();
  outcome_.reset();
  const std::string first = ReadLine();
  Require(first.starts_with("HTTP/1.1 "), "no status line");
  for (std::string line; !(line = ReadLine()).empty();)
    AddField(line, headers_);
  return std::stoi(first.substr(9));
}

std::string HttpClient::ReadBody(size_t size) {
  if (Header("transfer-encoding") != "chunked") return Read(size);
  std::string bytes;
  while (bytes.size() < size) {
    if (left_in_chunk_ == 0)
      left_in_chunk_ = std::stoul(ReadLine(), nullptr, 16);
    Require(left_in_chunk_ > 0, "the body ended early");
    const size_t piece = std::min(left_in_chunk_, size - bytes.size());
    bytes += Read(piece);
    left_in_chunk_ -= piece;
    if (left_in_chunk_ == 0) Require(ReadLine().empty(), "a chunk ran on");
  }
  return bytes;
}

std::string HttpClient::ReadBody() {
  return Read(std::stoul(Header("content-length")));
}

std::optional<std::string> HttpClient::ReadMessage() {
  if (outcome_) return std::nullopt;
  const std::string prefix = ReadBody(5);
  uint32_t size = 0;
  std::memcpy(&size, &prefix[1], sizeof(size));
  std::string bytes = ReadBody(ntohl(size));
  if (prefix[0] == 0) return bytes;
  Require(prefix[0] == '\x80', "an unknown kind of frame");
  outcome_ = ParseTrailers(bytes);
  if (Header("transfer-encoding") == "chunked")
    Require(Read(5) == "0\r\n\r\n", "the body goes on after the trailers");
  return std::nullopt;
}

absl::Status HttpClient::Finish() {
  while (ReadMessage()) {
  }
  return *outcome_;
}

}  // namespace kinema::test
