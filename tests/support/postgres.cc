#include "tests/support/postgres.h"

#include <arpa/inet.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <utility>

#include "fmt/core.h"

namespace kinema::test {
namespace {

namespace fs = std::filesystem;

constexpr int kNobody = 65534;

// Debian keeps PostgreSQL's programs off the path, and they refuse to run as
// root.
Words PostgresCommand(Words words) {
  std::error_code none;
  for (const auto& version :
       fs::directory_iterator("/usr/lib/postgresql", none)) {
    if (!fs::exists(version.path() / "bin/postgres")) continue;
    words[0] = version.path() / "bin" / words[0];
    break;
  }
  if (geteuid() == 0) {
    words.insert(words.begin(), {"setpriv", fmt::format("--reuid={}", kNobody),
                                 fmt::format("--regid={}", kNobody),
                                 "--clear-groups", "--pdeathsig=QUIT"});
  }
  return words;
}

std::string RunToEnd(Words words, const fs::path& folder) {
  Outcome outcome =
      Process(PostgresCommand(std::move(words)), {.folder = folder}).Wait();
  if (outcome.status != 0)
    throw std::runtime_error("PostgreSQL: " + testing::PrintToString(outcome));
  return std::move(outcome.output);
}

}  // namespace

std::string OwnHost(int number) {
  return fmt::format("127.{}.{}.{}", 1 + getpid() / 256 % 254, getpid() % 256,
                     number);
}

int FreePort(const std::string& host) {
  sockaddr_in address = {.sin_family = AF_INET};
  socklen_t size = sizeof address;
  auto* const general = reinterpret_cast<sockaddr*>(&address);
  const int probe = socket(AF_INET, SOCK_STREAM, 0);
  const bool found = inet_pton(AF_INET, host.c_str(), &address.sin_addr) == 1 &&
                     bind(probe, general, size) == 0 &&
                     getsockname(probe, general, &size) == 0;
  close(probe);
  if (!found) throw std::runtime_error("no port is free on " + host);
  return ntohs(address.sin_port);
}

Postgres::Postgres()
    : host_(OwnHost(254)), port_(std::to_string(FreePort(host_))) {
  if (geteuid() == 0 && chown(folder_.path().c_str(), kNobody, kNobody) != 0)
    throw std::runtime_error("cannot give PostgreSQL its folder");
  RunToEnd({"initdb", "-D", "data", "--username=kinema", "--auth=trust",
            "--no-sync", "--no-locale"},
           folder_.path());
  Start();
}

std::string Postgres::url() const {
  return fmt::format("postgresql://kinema@{}:{}/postgres", host_, port_);
}

std::string Postgres::Ask(const std::string& sql) const {
  const std::string output = RunToEnd(
      {"psql", "-XAtq", url(), "-c", "SET search_path = kinema", "-c", sql},
      folder_.path());
  return output.substr(0, output.find_last_not_of('\n') + 1);
}

void Postgres::Restore(const fs::path& dump) const {
  RunToEnd({"pg_restore", "--no-owner", "--dbname", url(),
            folder_.Write("dump", ReadFile(dump).value())},
           folder_.path());
}

// Each of its children leads a process group of its own.
void Postgres::SignalAll(int signal) const {
  server_->Signal(signal);
  const std::string parent = fmt::format("PPid:\t{}", server_->id());
  for (const auto& process : fs::directory_iterator("/proc")) {
    std::ifstream status(process.path() / "status");
    for (std::string line; std::getline(status, line);) {
      if (line == parent) kill(std::stoi(process.path().filename()), signal);
    }
  }
}

void Postgres::Freeze() const { SignalAll(SIGSTOP); }

void Postgres::Thaw() const { SignalAll(SIGCONT); }

void Postgres::Crash() {
  if (!server_) return;
  Thaw();
  server_->Signal(SIGQUIT);
  waitpid(server_->id(), nullptr, 0);
  server_.reset();
}

void Postgres::Start() {
  // A recovery would otherwise first flush all that initdb wrote, file by file.
  server_ = std::make_unique<Process>(
      PostgresCommand({"postgres", "-D", "data", "-h", host_, "-p", port_, "-k",
                       "", "-c", "recovery_init_sync_method=syncfs"}),
      Launch{.folder = folder_.path()});
  server_->AwaitLine("ready to accept connections");
}

}  // namespace kinema::test
