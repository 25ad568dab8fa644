#include "server/rpc/address.h"

#include <arpa/inet.h>
#include <netdb.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <filesystem>
#include <memory>
#include <system_error>

#include "core/base/names.h"
#include "core/base/status.h"

namespace kinema::rpc {
namespace {

constexpr std::string_view kUnixScheme = "unix:";
constexpr size_t kMaxPathBytes = sizeof(sockaddr_un::sun_path) - 1;

absl::StatusOr<Address> ParseUnix(std::string_view path) {
  if (path.starts_with("///")) path.remove_prefix(2);
  if (path.empty() || path.size() > kMaxPathBytes)
    return Invalid("a socket's path needs 1 to {} bytes", kMaxPathBytes);
  return Address{.path = std::string(path)};
}

absl::Status CannotListen(const Address& address, int error) {
  return rpc::CannotListen(
      address, error == EADDRINUSE ? "the address is already in use"
                                   : std::generic_category().message(error));
}

// 0, or the error that binding gives.
int TryBind(const sockaddr* address, socklen_t size) {
  const int probe = socket(address->sa_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (probe < 0) return errno;
  const int on = 1;
  setsockopt(probe, SOL_SOCKET, SO_REUSEADDR, &on, sizeof(on));
  const int error = bind(probe, address, size) == 0 ? 0 : errno;
  close(probe);
  return error;
}

bool IsAbandoned(const sockaddr* address, socklen_t size) {
  const int probe =
      socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
  if (probe < 0) return false;
  const bool refused =
      connect(probe, address, size) != 0 && errno == ECONNREFUSED;
  close(probe);
  return refused;
}

absl::Status CheckVacantPath(const Address& address) {
  sockaddr_un path = {.sun_family = AF_UNIX};
  address.path.copy(path.sun_path, kMaxPathBytes);
  const auto* name = reinterpret_cast<const sockaddr*>(&path);
  const int error = TryBind(name, sizeof(path));
  std::error_code ignored;
  if (error == EADDRINUSE && !std::filesystem::is_socket(address.path, ignored))
    return rpc::CannotListen(address, "a file is in the way");
  if (error != 0 && (error != EADDRINUSE || !IsAbandoned(name, sizeof(path))))
    return CannotListen(address, error);
  std::filesystem::remove(address.path, ignored);
  return absl::OkStatus();
}

absl::Status CheckVacantPort(const Address& address) {
  const addrinfo hints = {.ai_socktype = SOCK_STREAM};
  addrinfo* first = nullptr;
  if (const int error =
          getaddrinfo(address.host.c_str(),
                      std::to_string(address.port).c_str(), &hints, &first)) {
    return rpc::CannotListen(address, gai_strerror(error));
  }
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner(first,
                                                             freeaddrinfo);
  // A name may have an address of a family that the machine lacks, but none of
  // its addresses may lead to another program.
  int outcome = EADDRNOTAVAIL;
  for (const addrinfo* one = first; one != nullptr; one = one->ai_next) {
    const int error = TryBind(one->ai_addr, one->ai_addrlen);
    if (error == EADDRINUSE) return CannotListen(address, error);
    if (outcome != 0) outcome = error;
  }
  return outcome == 0 ? absl::OkStatus() : CannotListen(address, outcome);
}

}  // namespace

absl::StatusOr<Address> Address::Parse(std::string_view text) {
  if (text.starts_with(kUnixScheme))
    return ParseUnix(text.substr(kUnixScheme.size()));
  const size_t colon = text.rfind(':');
  std::string_view host = text.substr(0, colon);
  const bool bracketed = host.starts_with('[') && host.ends_with(']');
  if (bracketed) host = host.substr(1, host.size() - 2);
  if (colon == std::string_view::npos || host.empty() ||
      host.find_first_of(bracketed ? "/[]" : "/[]:") !=
          std::string_view::npos) {
    return Invalid("{} is not HOST:PORT", Quoted(text));
  }
  Address address = {.host = std::string(host)};
  const std::string_view port = text.substr(colon + 1);
  const auto [end, error] =
      std::from_chars(port.data(), port.data() + port.size(), address.port);
  if (error != std::errc() || end != port.data() + port.size())
    return Invalid("{} is not a port from 0 to 65535", Quoted(port));
  return address;
}

std::string Address::ToString() const {
  if (is_unix()) return std::string(kUnixScheme) + path;
  return host.find(':') == std::string::npos
             ? fmt::format("{}:{}", host, port)
             : fmt::format("[{}]:{}", host, port);
}

bool Address::IsLocal() const {
  return is_unix() || host == "localhost" || host == "::1" ||
         (host.starts_with("127.") && IsIpAddress(host));
}

bool IsIpAddress(const std::string& host) {
  in6_addr bytes{};
  return inet_pton(AF_INET, host.c_str(), &bytes) == 1 ||
         inet_pton(AF_INET6, host.c_str(), &bytes) == 1;
}

absl::Status CheckVacant(const Address& address) {
  return address.is_unix() ? CheckVacantPath(address)
                           : CheckVacantPort(address);
}

absl::Status CannotListen(const Address& address, const std::string& reason) {
  return absl::UnavailableError(
      fmt::format("cannot listen on {}: {}", address.ToString(), reason));
}

}  // namespace kinema::rpc
