// What a cluster adds to a call, and what a session costs it.

#include "tests/end_to_end/cluster.h"

#include <unistd.h>

#include <csignal>
#include <fstream>
#include <functional>
#include <iterator>
#include <thread>

#include "client/sdk/driver.h"
#include "fmt/core.h"
#include "tests/benchmarks/service/bench.h"
#include "tests/server/session/messages.h"
#include "tests/support/matchers.h"

namespace kinema::test {
namespace {

// With those of its children that are running, as PostgreSQL's backends are.
double FamilySeconds(pid_t process) {
  double seconds = ProcessorSecondsOf(process);
  std::ifstream children(fmt::format("/proc/{0}/task/{0}/children", process));
  for (pid_t child = 0; children >> child;)
    seconds += ProcessorSecondsOf(child);
  return seconds;
}

v1::StepSessionRequest StepOf(const std::string& name) {
  v1::StepSessionRequest request;
  request.set_session(name);
  return request;
}

void TimeCalls(Cluster& cluster, const sdk::Client& proxy, Figures& figures) {
  constexpr int kBatch = 200;
  const sdk::Client holder = cluster.Connect(0);
  v1::StepSessionsRequest batch;
  for (int i = 0; i < kBatch; ++i) {
    *batch.add_steps() = Control(fmt::format("cart{}", i));
    CreateOn(holder, batch.steps(i).session(), kCartPole);
  }
  CreateOn(proxy, "proxied", kCartPole);
  const v1::StepSessionRequest proxied = Control("proxied");
  sdk::Driver direct(holder), relayed(cluster.Connect(1)), through_proxy(proxy);
  const std::map<std::string, std::function<void()>> kinds = {
      {"direct_us", [&] { Must(direct.Step(batch.steps(0))); }},
      {"relayed_us", [&] { Must(relayed.Step(batch.steps(0))); }},
      {"proxied_us", [&] { Must(through_proxy.Step(proxied)); }}};
  std::map<std::string, std::vector<double>> times;
  for (int round = 0; round < 20; ++round) {
    for (const auto& [name, call] : kinds) {
      for (int i = 0; i < 50; ++i)
        times[name].push_back(1e6 * SecondsFor(call));
    }
  }
  const auto bill = [&](const std::string& name, int steps,
                        const std::function<void()>& call) {
    const auto logged = [&] {
      return std::stod(
          cluster.database().Ask("SELECT pg_current_wal_lsn() - '0/0'"));
    };
    constexpr int kRounds = 200;
    const double log = logged(),
                 server = ProcessorSecondsOf(cluster.process(0).id()),
                 database = FamilySeconds(cluster.database().id());
    for (int round = 0; round < kRounds; ++round)
      times[name + "_us"].push_back(1e6 * SecondsFor(call));
    figures[name + "_server_us"] =
        1e6 * (ProcessorSecondsOf(cluster.process(0).id()) - server) / kRounds /
        steps;
    figures[name + "_database_us"] =
        1e6 * (FamilySeconds(cluster.database().id()) - database) / kRounds /
        steps;
    figures[name + "_log_bytes"] = (logged() - log) / kRounds / steps;
  };
  bill("direct", 1, kinds.at("direct_us"));
  bill("batch", kBatch, [&] {
    for (const auto& result : Must(holder.StepAll(batch)))
      Must(result.status());
  });
  for (const auto& [name, all] : times) figures[name] = Median(all);
}

void WeighSessions(const Words& flags, Figures& figures) {
  constexpr int kSessions = 1000;
  Cluster cluster;
  cluster.StartAll(flags);
  const sdk::Client maker = cluster.Connect(0), heir = cluster.Connect(1);
  const auto stored = [&] {
    return std::stod(
        cluster.database().Ask("SELECT pg_database_size(current_database())"));
  };
  const double disk = stored(),
               memory = ResidentMegabytesOf(cluster.process(0).id());
  for (int i = 0; i < kSessions; ++i) {
    // Each has a seed of its own, or they would share their checkpoints.
    CreateOn(maker, std::to_string(i), fmt::format("seed: {}\n{}", i, kYard));
    v1::StepSessionRequest request = StepOf(std::to_string(i));
    request.set_steps(60);
    Must(maker.Step(request));
  }
  figures["awake_kb"] =
      1000 * (ResidentMegabytesOf(cluster.process(0).id()) - memory) /
      kSessions;
  figures["handover_ms"] = 1000 * SecondsFor([&] {
                             cluster.process(0).Signal(SIGTERM);
                             if (cluster.process(0).Wait().status != 0)
                               throw std::runtime_error("the handover failed");
                           }) /
                           kSessions;
  figures["stored_kb"] = (stored() - disk) / 1000 / kSessions;
  std::vector<double> wakes(kSessions);
  for (int i = 0; i < kSessions; ++i)
    wakes[i] =
        1000 * SecondsFor([&] { Must(heir.Step(StepOf(std::to_string(i)))); });
  figures["wake_ms"] = Median(wakes);
}

}  // namespace

Figures ManyServers(const Words& flags) {
  Figures figures;
  WeighSessions(flags, figures);
  Cluster cluster;
  cluster.StartAll(flags);
  const sdk::Client proxy = Must(sdk::Client::Connect(cluster.StartProxy()));
  TimeCalls(cluster, proxy, figures);
  cluster.process(cluster.HolderOf("proxied")).Signal(SIGKILL);
  figures["failover_s"] =
      SecondsFor([&] { Must(proxy.Step(StepOf("proxied"))); });
  figures["real_time"] = figures["direct_us"] / 1000;
  return figures;
}

}  // namespace kinema::test
