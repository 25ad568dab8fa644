#include "server/rpc/http_server.h"

#include <netinet/tcp.h>
#include <sys/socket.h>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <thread>
#include <utility>

#include "boost/asio/io_context.hpp"
#include "boost/asio/ip/tcp.hpp"
#include "boost/asio/post.hpp"
#include "boost/asio/ssl/context.hpp"
#include "boost/asio/steady_timer.hpp"
#include "core/base/status.h"
#include "server/rpc/http_connection.h"

namespace kinema::rpc {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;

constexpr size_t kMaxConnections = 4096;
// What gRPC-Web puts before a message.
constexpr uint64_t kFramingBytes = 5;
constexpr std::chrono::milliseconds kAcceptRetry(100);

void Tune(tcp::socket& socket) {
  error_code ignored;
  socket.set_option(tcp::no_delay(true), ignored);
  socket.set_option(tcp::socket::keep_alive(true), ignored);
  // Frames queued in the kernel would go stale where newer cannot replace them.
  const int most_unsent = 16 << 10;
  setsockopt(socket.native_handle(), IPPROTO_TCP, TCP_NOTSENT_LOWAT,
             &most_unsent, sizeof(most_unsent));
}

asio::ssl::context ContextOf(const Tls& tls) {
  asio::ssl::context context(asio::ssl::context::tls_server);
  SSL_CTX_set_min_proto_version(context.native_handle(), TLS1_2_VERSION);
  context.use_certificate_chain(asio::buffer(tls.certificate_chain));
  context.use_private_key(asio::buffer(tls.key), asio::ssl::context::pem);
  if (tls.client_authority.empty()) return context;
  context.add_certificate_authority(asio::buffer(tls.client_authority));
  context.set_verify_mode(asio::ssl::verify_peer |
                          asio::ssl::verify_fail_if_no_peer_cert);
  // Without one, OpenSSL fails every client that resumes a session.
  constexpr unsigned char kSessionContext = 'k';
  SSL_CTX_set_session_id_context(context.native_handle(), &kSessionContext, 1);
  return context;
}

}  // namespace

class HttpServer::Listener {
 public:
  Listener(const Port& options, HttpHandler& handler)
      : max_body_bytes_(options.max_request_bytes + kFramingBytes),
        handler_(handler) {
    if (options.tls) tls_ = ContextOf(*options.tls);
  }

  // Returns the port.
  absl::StatusOr<uint16_t> Start(const Address& address) {
    error_code error;
    const auto found = tcp::resolver(context_).resolve(
        address.host, std::to_string(address.port),
        tcp::resolver::numeric_service, error);
    for (const auto& entry : found) {
      error = Listen(entry.endpoint());
      if (!error) break;
    }
    if (error) return CannotListen(address, error.message());
    const uint16_t port = acceptor_.local_endpoint().port();
    Accept();
    thread_ = std::thread([this] { context_.run(); });
    return port;
  }

  void Stop(std::chrono::milliseconds grace) {
    if (!thread_.joinable()) return;
    asio::post(context_, [this, grace] {
      error_code ignored;
      acceptor_.close(ignored);
      timer_.expires_after(connections_.empty() ? grace.zero() : grace);
      timer_.async_wait(
          [this](error_code) { ForEach(&HttpConnection::Close); });
      ForEach(&HttpConnection::Retire);
    });
    thread_.join();
  }

 private:
  error_code Listen(const tcp::endpoint& endpoint) {
    error_code error;
    acceptor_.close(error);
    acceptor_.open(endpoint.protocol(), error);
    if (!error) acceptor_.set_option(tcp::acceptor::reuse_address(true), error);
    if (!error) acceptor_.bind(endpoint, error);
    if (!error) acceptor_.listen(tcp::acceptor::max_listen_connections, error);
    return error;
  }

  void Accept() {
    acceptor_.async_accept([this](error_code error, tcp::socket socket) {
      if (!acceptor_.is_open()) return;
      if (error) {
        // Most likely the process is out of file descriptors for now.
        timer_.expires_after(kAcceptRetry);
        timer_.async_wait([this](error_code) { Accept(); });
        return;
      }
      if (connections_.size() < kMaxConnections) Serve(std::move(socket));
      Accept();
    });
  }

  void Serve(tcp::socket socket) {
    Tune(socket);
    const uint64_t id = next_id_++;
    connections_[id] = HttpConnection::Start(
        std::move(socket), tls_ ? &*tls_ : nullptr, max_body_bytes_, handler_,
        [this, id] {
          connections_.erase(id);
          if (connections_.empty() && !acceptor_.is_open()) timer_.cancel();
        });
  }

  void ForEach(void (HttpConnection::*act)()) {
    for (const auto& [id, connection] : std::map(connections_))
      ((*connection).*act)();
  }

  const uint64_t max_body_bytes_;
  std::optional<asio::ssl::context> tls_;
  HttpHandler& handler_;
  // Given a concurrency hint of 1, it would let other threads' posts overtake
  // its own, and so a stream's first message its head.
  asio::io_context context_;
  tcp::acceptor acceptor_{context_};
  asio::steady_timer timer_{context_};
  std::map<uint64_t, std::shared_ptr<HttpConnection>> connections_;
  uint64_t next_id_ = 0;
  std::thread thread_;
};

absl::StatusOr<std::unique_ptr<HttpServer>> HttpServer::Start(
    const Port& options, HttpHandler& handler) {
  const Address& address = options.address;
  if (address.is_unix()) return CannotListen(address, "browsers need a port");
  KINEMA_RETURN_IF_ERROR(CheckVacant(address));
  auto listener = std::make_unique<Listener>(options, handler);
  Address bound = address;
  KINEMA_ASSIGN_OR_RETURN(bound.port, listener->Start(address));
  return std::unique_ptr<HttpServer>(
      new HttpServer(std::move(bound), std::move(listener)));
}

HttpServer::HttpServer(Address address, std::unique_ptr<Listener> listener)
    : address_(std::move(address)), listener_(std::move(listener)) {}

HttpServer::~HttpServer() { Stop({}); }

void HttpServer::Stop(std::chrono::milliseconds grace) {
  listener_->Stop(grace);
}

}  // namespace kinema::rpc
