// The server's memory with many sessions, and as they come and go.

#include <deque>
#include <random>
#include <thread>

#include "client/sdk/driver.h"
#include "fmt/core.h"
#include "tests/benchmarks/service/bench.h"
#include "tests/server/session/messages.h"
#include "tests/support/matchers.h"

namespace kinema::test {
namespace {

template <typename Request>
Request For(const std::string& name, const std::string& more = "") {
  return FromText<Request>(fmt::format("session: '{}' {}", name, more));
}

// Most of what can be done with a session.
void Exercise(const Bench& bench, const std::string& name,
              const std::string& parent, int round) {
  const sdk::Client& client = bench.client();
  if (round % 3 == 0) {
    bench.Create(name, kYard, round % 2 == 0 ? "" : "storage: STORAGE_MEMORY");
  } else if (round % 3 == 1) {
    Must(client.Fork(
        For<v1::ForkSessionRequest>(parent, "step: 5 name: '" + name + "'")));
  } else {
    std::string file;
    Must(client.Save(For<v1::SaveSessionRequest>(parent),
                     [&](std::string_view bytes) {
                       file += bytes;
                       return absl::OkStatus();
                     }));
    Must(client.Load(FromText<v1::LoadSessionRequest>("name: '" + name + "'"),
                     name, file));
  }
  sdk::Driver driver(client);
  Must(driver.Step(For<v1::StepSessionRequest>(
      name, fmt::format("reset {{seed: {}}} steps: 10", round))));
  Must(driver.Step(
      For<v1::StepSessionRequest>(name,
                                  "request_id: 'a' edits {add {nodes {name: "
                                  "'ball' shape {grid {}}}}} frame {}")));
  Must(client.Play(name, 100));
  int frames = 0;
  Must(client.Watch(
      For<v1::WatchSessionRequest>(name, "frame {precision: 0.001}"),
      [&](const auto&) { return ++frames < 3; }));
  Must(client.Pause(name));
  Must(client.Seek(For<v1::SeekSessionRequest>(name, "step: 7")));
  Must(client.ReadFrames(For<v1::ReadFramesRequest>(name, "to_step: 11"),
                         [](const auto&) { return true; }));
  Must(client.Query(
      For<v1::QuerySessionRequest>(name, "queries {closest_point {}}")));
}

}  // namespace

Figures ManySessions(const Words& flags) {
  constexpr int kSessions = 1000;
  const Bench bench(flags);
  const double seconds = SecondsFor([&] {
    for (int i = 0; i < kSessions; ++i) {
      bench.Create(std::to_string(i), kYard);
      Must(bench.client().Step(For<v1::StepSessionRequest>(
          std::to_string(i), "steps: 60 frame {}")));
    }
  });
  const std::vector<v1::Session> sessions = Must(bench.client().List());
  return {{"real_time", 1000 * seconds / kSessions},
          {"peak_rss_mb", bench.ResidentMegabytes()},
          {"in_memory",
           kSessions - std::ranges::count_if(sessions, &v1::Session::dormant)}};
}

Figures Churn(const Words& flags) {
  constexpr size_t kAlive = 100;
  constexpr int kMinutes = 10;
  Words all = {"--idle-time=2s", "--keep-uploads=30s"};
  all.insert(all.end(), flags.begin(), flags.end());
  const Bench bench(all);
  std::mt19937 random(1);
  std::deque<std::string> alive;
  std::vector<std::vector<double>> samples(kMinutes);
  int round = 0;
  for (double seconds = 0; seconds < 60 * kMinutes; ++round) {
    samples[static_cast<size_t>(seconds / 60)].push_back(
        bench.ResidentMegabytes());
    seconds += SecondsFor([&] {
      const std::string parent =
          alive.empty() ? "" : alive[random() % alive.size()];
      Exercise(bench, alive.emplace_back(std::to_string(round)), parent, round);
      if (alive.size() <= kAlive) return;
      Must(bench.client().Delete(alive.front()));
      alive.pop_front();
    });
  }
  Figures figures = {{"real_time", 60'000.0 * kMinutes / round},
                     {"sessions", round},
                     {"disk_mb", bench.DiskMegabytes()}};
  for (int minute = 0; minute < kMinutes; ++minute)
    figures[fmt::format("minute_{}_mb", minute + 1)] = Median(samples[minute]);
  figures["peak_rss_mb"] = std::ranges::max(samples.back());
  figures["growth_percent"] =
      100 * (Median(samples.back()) / Median(samples[2]) - 1);
  return figures;
}

}  // namespace kinema::test
