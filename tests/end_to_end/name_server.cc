#include "tests/end_to_end/name_server.h"

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <stdexcept>
#include <string_view>

namespace kinema::test {
namespace {

std::string AnswerTo(std::string_view query,
                     const std::vector<std::string>& hosts) {
  using std::string_literals::operator""s;
  constexpr size_t kHeaderBytes = 12;
  // The name ends with a zero, and a type and a class follow it.
  const std::string_view question = query.substr(
      kHeaderBytes, query.find('\0', kHeaderBytes) + 5 - kHeaderBytes);
  std::string answer(query.substr(0, 2));
  answer.append("\x85\x80\0\1\0"s)
      .append(1, static_cast<char>(hosts.size()))
      .append(4, '\0')
      .append(question);
  for (const std::string& host : hosts) {
    const in_addr_t address = inet_addr(host.c_str());
    // The question's name, type A, class IN, a minute to live, and four bytes.
    answer.append("\xc0\x0c\0\1\0\1\0\0\0\x3c\0\4"s)
        .append(reinterpret_cast<const char*>(&address), sizeof address);
  }
  return answer;
}

}  // namespace

NameServer::NameServer(const std::string& host,
                       const std::vector<std::string>& answers)
    : socket_(socket(AF_INET, SOCK_DGRAM, 0)) {
  sockaddr_in own = {.sin_family = AF_INET,
                     .sin_addr = {inet_addr(host.c_str())}};
  socklen_t own_size = sizeof own;
  if (bind(socket_, reinterpret_cast<sockaddr*>(&own), own_size) != 0 ||
      getsockname(socket_, reinterpret_cast<sockaddr*>(&own), &own_size) != 0)
    throw std::runtime_error("cannot listen on " + host);
  address_ = host + ":" + std::to_string(ntohs(own.sin_port));
  thread_ = std::jthread([this, answers] {
    std::array<char, 512> query{};
    sockaddr from{};
    socklen_t size = sizeof from;
    for (ssize_t count = 0;
         (count = recvfrom(socket_, query.data(), query.size(), 0, &from,
                           &size)) > 0;) {
      const std::string answer =
          AnswerTo({query.data(), static_cast<size_t>(count)}, answers);
      sendto(socket_, answer.data(), answer.size(), 0, &from, size);
    }
  });
}

NameServer::~NameServer() {
  shutdown(socket_, SHUT_RDWR);
  thread_.join();
  close(socket_);
}

}  // namespace kinema::test
