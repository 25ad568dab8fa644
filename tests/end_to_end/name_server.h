#ifndef KINEMA_TESTS_END_TO_END_NAME_SERVER_H_
#define KINEMA_TESTS_END_TO_END_NAME_SERVER_H_

#include <string>
#include <thread>
#include <vector>

namespace kinema::test {

// Answers every DNS query with the same IPv4 addresses, as Compose and
// Kubernetes do for a service. The messages are those of RFC 1035.
class NameServer {
 public:
  NameServer(const std::string& host, const std::vector<std::string>& answers);
  NameServer(const NameServer&) = delete;
  NameServer& operator=(const NameServer&) = delete;
  ~NameServer();

  const std::string& address() const { return address_; }

 private:
  const int socket_;
  std::string address_;
  std::jthread thread_;
};

}  // namespace kinema::test

#endif  // KINEMA_TESTS_END_TO_END_NAME_SERVER_H_
