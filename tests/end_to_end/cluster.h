#ifndef KINEMA_TESTS_END_TO_END_CLUSTER_H_
#define KINEMA_TESTS_END_TO_END_CLUSTER_H_

#include <array>
#include <memory>
#include <string>

#include "client/sdk/client.h"
#include "tests/end_to_end/name_server.h"
#include "tests/support/postgres.h"
#include "tests/support/process.h"

namespace kinema::test {

// PostgreSQL, up to three servers and docker/haproxy.cfg, on loopback.
class Cluster {
 public:
  static constexpr int kServers = 3;

  // Any in its place is killed first.
  void Start(int server, const Words& flags = {});
  void StartAll(const Words& flags = {});
  // Returns the proxy's address.
  std::string StartProxy();

  Postgres& database() { return database_; }
  Process& process(int server) const { return *servers_.at(server); }
  // That of number kServers is the proxy's.
  std::string address(int server) const;
  sdk::Client Connect(int server,
                      const sdk::Credentials& credentials = {}) const;
  // By the database, or -1 for none.
  int HolderOf(const std::string& session) const;

 private:
  Postgres database_;
  const std::string grpc_port_ = std::to_string(FreePort(OwnHost(1)));
  std::string web_port_ = grpc_port_;
  std::array<std::unique_ptr<Process>, kServers> servers_;
  const NameServer names_{OwnHost(kServers + 1),
                          {OwnHost(1), OwnHost(2), OwnHost(3)}};
  std::unique_ptr<Process> proxy_;
};

}  // namespace kinema::test

#endif  // KINEMA_TESTS_END_TO_END_CLUSTER_H_
