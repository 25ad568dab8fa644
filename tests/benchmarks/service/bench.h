// What the workloads of the service share. Each times a real kinema-server.

#ifndef KINEMA_TESTS_BENCHMARKS_SERVICE_BENCH_H_
#define KINEMA_TESTS_BENCHMARKS_SERVICE_BENCH_H_

#include <chrono>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "client/sdk/client.h"
#include "tests/support/files.h"
#include "tests/support/process.h"

namespace kinema::test {

// `real_time` is the workload's main time, in ms.
using Figures = std::map<std::string, double>;

// A cart on a rail, with a pole on a hinge.
extern const char* const kCartPole;
// A push on the cart, a step, and what a controller reads.
v1::StepSessionRequest Control(const std::string& name);
// 27 crates, a jet of particles and a small flag.
extern const char* const kYard;

// The options are in protobuf text.
void CreateOn(const sdk::Client& client, const std::string& name,
              const std::string& scene, const std::string& options = "");
double ProcessorSecondsOf(pid_t process);
double ResidentMegabytesOf(pid_t process);

// A server with a data folder, on loopback.
class Bench {
 public:
  explicit Bench(const Words& flags);

  const std::string& address() const { return address_; }
  const sdk::Client& client() const { return client_; }

  void Create(const std::string& name, const std::string& scene,
              const std::string& options = "") const {
    CreateOn(client_, name, scene, options);
  }

  // Of the server.
  double ProcessorSeconds() const { return ProcessorSecondsOf(server_.id()); }
  double ResidentMegabytes() const { return ResidentMegabytesOf(server_.id()); }
  double DiskMegabytes() const;

 private:
  TemporaryFolder data_;
  Process server_;
  std::string address_;
  sdk::Client client_;
};

template <typename Work>
double SecondsFor(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start)
      .count();
}

double Median(std::vector<double> values);

// Each takes flags for its server.
Figures LockStep(const Words& flags);
Figures Storage(const Words& flags);
Figures PileStream(const Words& flags);
Figures Watchers(const Words& flags);
Figures ManySessions(const Words& flags);
Figures Churn(const Words& flags);
Figures ManyServers(const Words& flags);

}  // namespace kinema::test

#endif  // KINEMA_TESTS_BENCHMARKS_SERVICE_BENCH_H_
