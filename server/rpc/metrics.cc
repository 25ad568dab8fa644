#include "server/rpc/metrics.h"

#include <sys/resource.h>
#include <unistd.h>

#include <fstream>
#include <limits>
#include <vector>

#include "prometheus/counter.h"
#include "prometheus/gauge.h"
#include "prometheus/histogram.h"
#include "prometheus/registry.h"
#include "prometheus/text_serializer.h"
#include "server/cluster/router.h"
#include "server/session/host.h"

namespace kinema::rpc {
namespace {

double ResidentBytes() {
  double size = 0, resident = 0;
  std::ifstream("/proc/self/statm") >> size >> resident;
  return resident * static_cast<double>(sysconf(_SC_PAGESIZE));
}

double ProcessorSeconds() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         1e-6 * static_cast<double>(usage.ru_utime.tv_usec +
                                    usage.ru_stime.tv_usec);
}

// What is only read when it is asked for.
std::vector<prometheus::MetricFamily> Survey(const session::Host& host,
                                             const cluster::Router* router) {
  prometheus::Registry registry;
  const auto gauge = [&](const char* name, const char* help, double value) {
    prometheus::BuildGauge()
        .Name(name)
        .Help(help)
        .Register(registry)
        .Add({})
        .Set(value);
  };
  const auto counter = [&](const char* name, const char* help, double value) {
    prometheus::BuildCounter()
        .Name(name)
        .Help(help)
        .Register(registry)
        .Add({})
        .Increment(value);
  };
  const session::Census census = host.TakeCensus();
  auto& sessions = prometheus::BuildGauge()
                       .Name("kinema_sessions")
                       .Help("Sessions by what they are doing.")
                       .Register(registry);
  sessions.Add({{"state", "paused"}}).Set(census.paused);
  sessions.Add({{"state", "stepping"}}).Set(census.stepping);
  sessions.Add({{"state", "playing"}}).Set(census.playing);
  sessions.Add({{"state", "dormant"}}).Set(census.dormant);
  gauge("kinema_watchers", "Streams that watch a session.", census.watchers);
  gauge("kinema_claimed_bytes",
        "Memory that worlds and their histories have claimed.",
        census.claimed_bytes);
  gauge("kinema_claimable_bytes", "The limit on that.", census.memory_limit);
  gauge("kinema_stored_bytes", "The size of the database.",
        census.stored_bytes);

  const session::Counters& totals = host.counters();
  counter("kinema_steps_total", "Steps taken, without those of replays.",
          totals.steps);
  counter("kinema_step_seconds_total", "Wall time spent on them.",
          1e-9 * totals.step_nanoseconds);
  counter("kinema_commits_total", "Commits to the database.", totals.commits);
  counter("kinema_commit_seconds_total", "Wall time spent on commits.",
          1e-9 * totals.commit_nanoseconds);
  counter("kinema_failed_commits_total",
          "Commits that failed, as on a full disk.", totals.failed_commits);
  counter("kinema_wakes_total", "Sessions brought back into memory.",
          totals.wakes);
  counter("kinema_replay_warnings_total",
          "Damaged checkpoints, and replays whose hash differed.",
          totals.warnings);
  if (router != nullptr) {
    gauge("kinema_cluster_servers", "Servers with a lease, as last seen.",
          router->Living().size());
    gauge("kinema_cluster_ready", "1 while this server's lease is current.",
          router->IsReady());
    counter("kinema_relayed_calls_total",
            "Calls and streams passed on to another server.",
            router->relayed_calls());
  }
  gauge("process_resident_memory_bytes", "Resident memory.", ResidentBytes());
  counter("process_cpu_seconds_total", "User and system time.",
          ProcessorSeconds());
  return registry.Collect();
}

}  // namespace

struct Metrics::Calls {
  prometheus::Registry registry;
  prometheus::Family<prometheus::Counter>& outcomes =
      prometheus::BuildCounter()
          .Name("kinema_calls_total")
          .Help(
              "Calls that have been answered, and streams that have been "
              "opened or refused.")
          .Register(registry);
  prometheus::Family<prometheus::Histogram>& times =
      prometheus::BuildHistogram()
          .Name("kinema_call_seconds")
          .Help("How long that took.")
          .Register(registry);
};

Metrics::Metrics(const session::Host& host, const cluster::Router* router)
    : host_(host), router_(router), calls_(std::make_unique<Calls>()) {}

Metrics::~Metrics() = default;

Metrics::Meter Metrics::MeterOf(const std::string& method) {
  const auto counter = [&outcomes = calls_->outcomes,
                        method](absl::StatusCode code) {
    return &outcomes.Add(
        {{"method", method}, {"code", absl::StatusCodeToString(code)}});
  };
  prometheus::Histogram* times = &calls_->times.Add(
      {{"method", method}}, prometheus::Histogram::BucketBoundaries{
                                1e-4, 1e-3, 0.01, 0.1, 1, 10, 100});
  // Finding a counter by its labels takes as long as a small step.
  return [counter, times, ok = counter(absl::StatusCode::kOk)](
             absl::StatusCode code, std::chrono::nanoseconds time) {
    (code == absl::StatusCode::kOk ? ok : counter(code))->Increment();
    times->Observe(std::chrono::duration<double>(time).count());
  };
}

std::string Metrics::Render() const {
  const prometheus::TextSerializer text;
  return text.Serialize(Survey(host_, router_)) +
         text.Serialize(calls_->registry.Collect());
}

}  // namespace kinema::rpc
