#ifndef KINEMA_TESTS_SUPPORT_POSTGRES_H_
#define KINEMA_TESTS_SUPPORT_POSTGRES_H_

#include <filesystem>
#include <memory>
#include <string>

#include "tests/support/files.h"
#include "tests/support/process.h"

namespace kinema::test {

// A loopback address that no other test program uses, so that a port on it
// stays free while its server is down. `number` is from 1 to 254.
std::string OwnHost(int number);
// One that is free on that host now.
int FreePort(const std::string& host);

// A PostgreSQL server of the test's own, with an empty database.
class Postgres {
 public:
  Postgres();
  Postgres(const Postgres&) = delete;
  Postgres& operator=(const Postgres&) = delete;
  ~Postgres() { Crash(); }

  std::string url() const;
  pid_t id() const { return server_->id(); }
  // What psql prints, within the schema `kinema`.
  std::string Ask(const std::string& sql) const;
  void Restore(const std::filesystem::path& dump) const;

  // Without a checkpoint, so that the next start has to recover.
  void Crash();
  // Returns once it takes connections. It ends with the calling thread.
  void Start();
  // Stops its processes where they are. Its sockets stay open.
  void Freeze() const;
  void Thaw() const;

 private:
  void SignalAll(int signal) const;

  const TemporaryFolder folder_;
  const std::string host_;
  const std::string port_;
  std::unique_ptr<Process> server_;
};

}  // namespace kinema::test

#endif  // KINEMA_TESTS_SUPPORT_POSTGRES_H_
