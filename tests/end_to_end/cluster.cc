#include "tests/end_to_end/cluster.h"

#include <filesystem>
#include <stdexcept>

#include "fmt/core.h"
#include "tests/support/matchers.h"

namespace kinema::test {

std::string Cluster::address(int server) const {
  return OwnHost(server + 1) + ":" + grpc_port_;
}

void Cluster::Start(int server, const Words& flags) {
  while (web_port_ == grpc_port_)
    web_port_ = std::to_string(FreePort(OwnHost(1)));
  Words command = {KINEMA_SERVER_PROGRAM,
                   "--store",
                   database_.url(),
                   "--listen",
                   address(server),
                   "--web",
                   OwnHost(server + 1) + ":" + web_port_};
  command.insert(command.end(), flags.begin(), flags.end());
  servers_.at(server).reset();
  servers_.at(server) = std::make_unique<Process>(
      command, Launch{.environment = {{"KINEMA_THREADS", "2"}}});
  process(server).AwaitLine("grpc ");
}

void Cluster::StartAll(const Words& flags) {
  for (int server = 0; server < kServers; ++server) Start(server, flags);
}

std::string Cluster::StartProxy() {
  const Launch launch = {.environment = {{"PROXY_HOST", OwnHost(kServers + 1)},
                                         {"GRPC_PORT", grpc_port_},
                                         {"WEB_PORT", web_port_},
                                         {"NAME_SERVER", names_.address()}}};
  const std::filesystem::path debians = "/usr/sbin/haproxy";
  proxy_ = std::make_unique<Process>(
      Words{exists(debians) ? debians.string() : "haproxy", "-db", "-f",
            "docker/haproxy.cfg"},
      launch);
  Await("the proxy", [&] {
    if (proxy_->HasEnded())
      throw std::runtime_error("HAProxy: " + proxy_->errors());
    const std::string log = proxy_->errors();
    // Each server is in three backends.
    int ready = 0;
    for (size_t at = 0;
         (at = log.find("is UP/READY", at + 1)) != std::string::npos;)
      ++ready;
    return ready >= 3 * kServers;
  });
  return address(kServers);
}

sdk::Client Cluster::Connect(int server,
                             const sdk::Credentials& credentials) const {
  return Must(sdk::Client::Connect(address(server), {}, credentials));
}

int Cluster::HolderOf(const std::string& session) const {
  const std::string holder = database_.Ask(
      fmt::format("SELECT encode(address, 'escape') FROM sessions JOIN servers "
                  "ON term = holder WHERE name = '{}'",
                  session));
  for (int server = 0; server < kServers; ++server) {
    if (holder == address(server)) return server;
  }
  return -1;
}

}  // namespace kinema::test
