#include "server/rpc/grpc_web.h"

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/escaping.h"
#include "core/base/names.h"
#include "core/base/status.h"
#include "server/rpc/trailer_status.h"
#include "server/stream/watcher.h"

namespace kinema::rpc {
namespace {

using ExchangePtr = std::shared_ptr<HttpExchange>;
using Timeout = std::optional<std::chrono::nanoseconds>;

constexpr const char* kContentType = "application/grpc-web+proto";
constexpr size_t kPrefixBytes = 5;
constexpr char kMessageFlag = 0;
constexpr char kCompressedFlag = 1;
constexpr char kTrailersFlag = '\x80';

std::string Prefix(char flag, size_t size) {
  std::string prefix(1, flag);
  for (const int shift : {24, 16, 8, 0})
    prefix += static_cast<char>(size >> shift & 0xff);
  return prefix;
}

absl::Cord Framed(char flag, absl::Cord bytes) {
  bytes.Prepend(Prefix(flag, bytes.size()));
  return bytes;
}

absl::Cord Trailers(const absl::Status& status) {
  const TrailerStatus trailer = TrailerStatus::Of(status);
  std::string lines = fmt::format("grpc-status: {}\r\n", trailer.code);
  if (!trailer.message.empty())
    lines += "grpc-message: " + PercentEncoded(trailer.message) + "\r\n";
  if (!trailer.details.empty()) {
    lines += "grpc-status-details-bin: " + absl::Base64Escape(trailer.details) +
             "\r\n";
  }
  return Framed(kTrailersFlag, absl::Cord(lines));
}

absl::Status Expired() {
  return absl::DeadlineExceededError("the call's deadline has passed");
}

absl::StatusOr<Timeout> ParseTimeout(const std::string& text) {
  if (text.empty()) return std::nullopt;
  constexpr double kLongestSeconds = 1e9;
  const std::map<char, double> units = {{'H', 3600}, {'M', 60},   {'S', 1},
                                        {'m', 1e-3}, {'u', 1e-6}, {'n', 1e-9}};
  uint64_t count = 0;
  const auto [end, error] = std::from_chars(text.data(), &text.back(), count);
  const auto unit = units.find(text.back());
  if (error != std::errc() || end != &text.back() || unit == units.end())
    return Invalid("grpc-timeout: {} is not a time", Quoted(text));
  return std::chrono::duration_cast<std::chrono::nanoseconds>(
      std::chrono::duration<double>(std::min(
          static_cast<double>(count) * unit->second, kLongestSeconds)));
}

absl::Status Unframe(std::string& body) {
  if (body.starts_with(kCompressedFlag))
    return absl::UnimplementedError("the server takes no compressed requests");
  if (body.size() < kPrefixBytes ||
      !body.starts_with(Prefix(kMessageFlag, body.size() - kPrefixBytes))) {
    return Invalid("the body is not exactly one gRPC-Web message");
  }
  body.erase(0, kPrefixBytes);
  return absl::OkStatus();
}

class WebWatcher final : public stream::Watcher,
                         public std::enable_shared_from_this<WebWatcher> {
 public:
  explicit WebWatcher(ExchangePtr exchange) : exchange_(std::move(exchange)) {}

  void Write(absl::Cord message) override {
    exchange_->Write(Framed(kMessageFlag, std::move(message)),
                     [self = shared_from_this()] { self->Written(); });
  }
  void End(absl::Status status) override {
    exchange_->Finish(Trailers(status));
  }

 private:
  const ExchangePtr exchange_;
};

stream::WatcherPtr StartStream(const ExchangePtr& exchange, Timeout timeout) {
  const auto watcher = std::make_shared<WebWatcher>(exchange);
  exchange->OnGone([watcher] { watcher->Leave(); });
  if (timeout) {
    exchange->OnTimeout(*timeout, [watcher] {
      watcher->Leave();
      watcher->End(Expired());
    });
  }
  exchange->Respond({.content_type = kContentType, .open = true});
  return watcher;
}

void Attend(const session::CallPtr& call, const ExchangePtr& exchange,
            Timeout timeout) {
  const auto cancel = [weak = std::weak_ptr(call)](const absl::Status& why) {
    if (const session::CallPtr pending = weak.lock()) pending->Cancel(why);
  };
  exchange->OnGone([cancel] { cancel(absl::CancelledError()); });
  if (timeout) exchange->OnTimeout(*timeout, [cancel] { cancel(Expired()); });
}

absl::Status Start(HttpRequest request, const ExchangePtr& exchange,
                   Service& service) {
  const std::string prefix = fmt::format("/{}/", kServiceName);
  if (!request.path.starts_with(prefix))
    return absl::UnimplementedError("no service at " + Quoted(request.path));
  const std::string method = request.path.substr(prefix.size());
  KINEMA_ASSIGN_OR_RETURN(const Timeout timeout,
                          ParseTimeout(request.Header("grpc-timeout")));
  KINEMA_RETURN_IF_ERROR(Unframe(request.body));
  const Service::Caller caller =
      service.gate().Admit(request.Header("authorization"));
  if (service.IsStream(method)) {
    service.Stream(method, std::move(request.body), caller,
                   StartStream(exchange, timeout));
  } else {
    const auto send = [exchange](const session::Reply& reply) {
      exchange->Respond(GrpcWebResponse(reply));
    };
    Attend(service.Unary(method, std::move(request.body), caller, send),
           exchange, timeout);
  }
  return absl::OkStatus();
}

}  // namespace

bool IsGrpcWeb(const HttpRequest& request) {
  const std::string type = request.Header("content-type");
  return request.method == "POST" &&
         (type == kContentType || type == "application/grpc-web");
}

HttpResponse GrpcWebResponse(const session::Reply& reply) {
  absl::Cord body;
  if (reply.ok()) body = Framed(kMessageFlag, *reply);
  body.Append(Trailers(reply.status()));
  return {.content_type = kContentType, .body = std::move(body)};
}

void ServeGrpcWeb(HttpRequest request, const ExchangePtr& exchange,
                  Service& service) {
  const absl::Status status = Start(std::move(request), exchange, service);
  if (!status.ok()) exchange->Respond(GrpcWebResponse(status));
}

}  // namespace kinema::rpc
