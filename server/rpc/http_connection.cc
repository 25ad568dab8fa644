#include "server/rpc/http_connection.h"

#include <sys/socket.h>

#include <cerrno>
#include <chrono>
#include <deque>
#include <exception>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "boost/asio/post.hpp"
#include "boost/asio/ssl/stream.hpp"
#include "boost/asio/steady_timer.hpp"
#include "boost/asio/write.hpp"
#include "boost/beast/core/flat_buffer.hpp"
#include "boost/beast/http/parser.hpp"
#include "boost/beast/http/string_body.hpp"
#include "fmt/core.h"
#include "spdlog/spdlog.h"

namespace kinema::rpc {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;
using Callback = HttpExchange::Callback;

// Browsers send every cookie of `localhost`, whichever program set it.
constexpr uint32_t kMaxHeaderBytes = 64 << 10;
constexpr size_t kReadBytes = size_t{64} << 10;
constexpr std::chrono::seconds kReadTimeout(60);
constexpr std::chrono::seconds kLinger(5);

class Connection final : public HttpConnection,
                         public std::enable_shared_from_this<Connection> {
 public:
  Connection(tcp::socket socket, uint64_t max_body_bytes, HttpHandler& handler,
             Callback on_close)
      : socket_(std::move(socket)),
        timer_(socket_.get_executor()),
        max_body_bytes_(max_body_bytes),
        handler_(handler),
        on_close_(std::move(on_close)) {}

  void ShakeHands(asio::ssl::context& context);

  void ReadRequest() {
    parser_.emplace();
    parser_->header_limit(kMaxHeaderBytes);
    parser_->body_limit(max_body_bytes_);
    SetTimer(kReadTimeout, [this] { Close(); });
    Parse();
  }

  void Retire() override {
    keep_alive_ = false;
    retired_ = true;
    if (!answering_) Close();
  }

  void Close() override {
    if (!socket_.is_open()) return;
    error_code ignored;
    socket_.close(ignored);
    const Callback gone = std::move(gone_);
    EndExchange();
    if (gone) gone();
    on_close_();
  }

 private:
  class Exchange;
  struct Output {
    absl::Cord bytes;
    Callback written;
  };

  // Wraps a completion handler, which is skipped if the connection has closed.
  template <typename Handler>
  auto WhileOpen(Handler handler) {
    return [self = shared_from_this(),
            handler = std::move(handler)](auto... results) mutable {
      if (!self->socket_.is_open()) return;
      try {
        handler(results...);
      } catch (const std::exception& error) {
        spdlog::warn("a web request failed: {}", error.what());
        self->Close();
      }
    };
  }

  // Calls `use` with the stream that requests and responses go over.
  template <typename Use>
  void WithStream(Use use) {
    if (tls_) {
      use(*tls_);
    } else {
      use(socket_);
    }
  }

  void SetTimer(std::chrono::nanoseconds wait, Callback expired) {
    timer_.expires_after(wait);
    timer_.async_wait(WhileOpen(
        [this, number = ++timers_, expired = std::move(expired)](error_code) {
          if (number == timers_) expired();
        }));
  }

  void CancelTimer() {
    ++timers_;
    timer_.cancel();
  }

  void Receive(Callback then) {
    auto received = WhileOpen(
        [this, then = std::move(then)](error_code error, size_t size) {
          input_.commit(size);
          if (error) {
            Close();
          } else {
            then();
          }
        });
    WithStream([&](auto& stream) {
      stream.async_read_some(input_.prepare(kReadBytes), std::move(received));
    });
  }

  void Parse() {
    while (!parser_->is_done() && input_.size() > 0) {
      const bool had_header = parser_->is_header_done();
      error_code error;
      input_.consume(parser_->put(input_.data(), error));
      if (error == http::error::need_more) break;
      if (error) {
        Refuse(HttpResponse::Text(
            StatusFor(error),
            error == http::error::body_limit
                ? "The request is past the limit (--max-request)."
                : error.message()));
        return;
      }
      if (!had_header && parser_->is_header_done() && !AcceptHeader()) return;
    }
    if (parser_->is_done()) {
      Dispatch();
      return;
    }
    // A header has one timeout in all, and a body one for each piece.
    if (parser_->is_header_done()) SetTimer(kReadTimeout, [this] { Close(); });
    Receive([this] { Parse(); });
  }

  static int StatusFor(error_code error) {
    if (error == http::error::body_limit) return 413;
    return error == http::error::header_limit ? 431 : 400;
  }

  bool AcceptHeader() {
    const auto& head = parser_->get();
    const std::string target(head.target());
    request_ = {.method = std::string(head.method_string()),
                .path = target.substr(0, target.find('?'))};
    for (const auto& field : head) {
      std::string& value =
          request_
              .headers[absl::AsciiStrToLower(std::string(field.name_string()))];
      value += (value.empty() ? "" : ",") + std::string(field.value());
    }
    chunked_ = head.version() >= 11;
    keep_alive_ = chunked_ && parser_->keep_alive();
    head_only_ = head.method() == http::verb::head;
    if (std::optional<HttpResponse> refusal = handler_.Screen(request_)) {
      Refuse(*std::move(refusal));
      return false;
    }
    if (chunked_ && request_.Header("expect") == "100-continue")
      Send({absl::Cord("HTTP/1.1 100 Continue\r\n\r\n")});
    return true;
  }

  void Refuse(HttpResponse response) {
    keep_alive_ = false;
    answering_ = true;
    Respond(std::move(response));
  }

  void Dispatch();

  void WatchForHangUp() {
    socket_.async_wait(tcp::socket::wait_read,
                       WhileOpen([this, number = exchanges_](error_code) {
                         if (number != exchanges_) return;
                         char next = 0;
                         const ssize_t size =
                             recv(socket_.native_handle(), &next, 1,
                                  MSG_PEEK | MSG_DONTWAIT);
                         if (size < 0 && errno == EAGAIN) {
                           WatchForHangUp();
                         } else if (size <= 0 || tls_) {
                           // Under TLS a hang-up starts with an alert.
                           Close();
                         }
                       }));
  }

  void Respond(HttpResponse response) {
    std::string head = fmt::format(
        "HTTP/1.1 {} {}\r\n"
        "Content-Type: {}\r\n"
        "Cache-Control: no-cache\r\n"
        "X-Content-Type-Options: nosniff\r\n"
        "Content-Security-Policy: frame-ancestors 'self'\r\n",
        response.status,
        std::string(
            http::obsolete_reason(http::int_to_status(response.status))),
        response.content_type);
    if (!response.open)
      head += fmt::format("Content-Length: {}\r\n", response.body.size());
    if (response.open && chunked_) head += "Transfer-Encoding: chunked\r\n";
    if (!keep_alive_) head += "Connection: close\r\n";
    absl::Cord bytes(head + "\r\n");
    if (response.open) {
      bytes.Append(AsChunk(std::move(response.body)));
      Send({std::move(bytes)});
    } else {
      if (!head_only_) bytes.Append(std::move(response.body));
      SendLast(std::move(bytes));
    }
  }

  absl::Cord AsChunk(absl::Cord bytes) const {
    if (!chunked_ || bytes.empty()) return bytes;
    bytes.Prepend(fmt::format("{:x}\r\n", bytes.size()));
    bytes.Append("\r\n");
    return bytes;
  }

  void Finish(absl::Cord bytes) {
    bytes = AsChunk(std::move(bytes));
    if (chunked_) bytes.Append("0\r\n\r\n");
    SendLast(std::move(bytes));
  }

  void EndExchange() {
    ++exchanges_;
    gone_ = nullptr;
    CancelTimer();
  }

  void SendLast(absl::Cord bytes) {
    EndExchange();
    Send({std::move(bytes), [this] { AfterResponse(); }});
  }

  void AfterResponse() {
    answering_ = false;
    if (retired_) {
      Close();
    } else if (keep_alive_) {
      ReadRequest();
    } else {
      // Closing with input unread would reset the connection, and the client
      // could lose the response.
      error_code ignored;
      socket_.shutdown(tcp::socket::shutdown_send, ignored);
      SetTimer(kLinger, [this] { Close(); });
      Discard();
    }
  }

  void Discard() {
    input_.clear();
    Receive([this] { Discard(); });
  }

  void Send(Output output) {
    output_.push_back(std::move(output));
    if (output_.size() == 1) SendFirst();
  }

  void SendFirst() {
    std::vector<asio::const_buffer> pieces;
    for (const absl::string_view piece : output_.front().bytes.Chunks())
      pieces.emplace_back(piece.data(), piece.size());
    auto sent = WhileOpen([this](error_code error, size_t /*size*/) {
      if (error) {
        Close();
        return;
      }
      const Callback written = std::move(output_.front().written);
      output_.pop_front();
      if (!output_.empty()) SendFirst();
      if (written) written();
    });
    WithStream([&](auto& stream) {
      asio::async_write(stream, pieces, std::move(sent));
    });
  }

  tcp::socket socket_;
  std::optional<asio::ssl::stream<tcp::socket&>> tls_;
  asio::steady_timer timer_;
  const uint64_t max_body_bytes_;
  HttpHandler& handler_;
  const Callback on_close_;
  // These counts tell a late event from one for the present exchange or timer.
  uint64_t exchanges_ = 0;
  uint64_t timers_ = 0;

  boost::beast::flat_buffer input_;
  std::optional<http::request_parser<http::string_body>> parser_;
  HttpRequest request_;
  std::deque<Output> output_;
  Callback gone_;
  bool answering_ = false;
  bool chunked_ = false;
  bool head_only_ = false;
  bool keep_alive_ = false;
  bool retired_ = false;
};

class Connection::Exchange final : public HttpExchange {
 public:
  explicit Exchange(Connection& connection)
      : connection_(connection.weak_from_this()),
        executor_(connection.socket_.get_executor()),
        number_(connection.exchanges_) {}

  void Respond(HttpResponse response) override {
    Post([response = std::move(response)](Connection& c) {
      c.Respond(response);
    });
  }
  void Write(absl::Cord bytes, Callback written) override {
    Post([bytes = std::move(bytes), written = std::move(written)](
             Connection& c) { c.Send({c.AsChunk(bytes), written}); });
  }
  void Finish(absl::Cord bytes) override {
    Post([bytes = std::move(bytes)](Connection& c) { c.Finish(bytes); });
  }
  void OnGone(Callback gone) override {
    if (const auto connection = connection_.lock())
      connection->gone_ = std::move(gone);
  }
  void OnTimeout(std::chrono::nanoseconds wait, Callback expired) override {
    if (const auto connection = connection_.lock())
      connection->SetTimer(wait, std::move(expired));
  }

 private:
  void Post(std::function<void(Connection&)> work) {
    const std::shared_ptr<Connection> connection = connection_.lock();
    if (!connection) return;
    asio::post(executor_,
               connection->WhileOpen([&target = *connection, number = number_,
                                      work = std::move(work)] {
                 if (target.exchanges_ == number) work(target);
               }));
  }

  const std::weak_ptr<Connection> connection_;
  const tcp::socket::executor_type executor_;
  const uint64_t number_;
};

void Connection::ShakeHands(asio::ssl::context& context) {
  SetTimer(kReadTimeout, [this] { Close(); });
  tls_.emplace(socket_, context)
      .async_handshake(asio::ssl::stream_base::server,
                       WhileOpen([this](error_code error) {
                         if (error) {
                           Close();
                         } else {
                           ReadRequest();
                         }
                       }));
}

void Connection::Dispatch() {
  CancelTimer();
  answering_ = true;
  request_.body = std::move(parser_->get().body());
  parser_.reset();
  WatchForHangUp();
  handler_.Handle(std::move(request_), std::make_shared<Exchange>(*this));
}

}  // namespace

std::shared_ptr<HttpConnection> HttpConnection::Start(
    tcp::socket socket, asio::ssl::context* tls, uint64_t max_body_bytes,
    HttpHandler& handler, std::function<void()> on_close) {
  auto connection = std::make_shared<Connection>(
      std::move(socket), max_body_bytes, handler, std::move(on_close));
  if (tls != nullptr) {
    connection->ShakeHands(*tls);
  } else {
    connection->ReadRequest();
  }
  return connection;
}

}  // namespace kinema::rpc
