// What a round trip costs, and what storage adds.

#include <functional>

#include "client/sdk/driver.h"
#include "fmt/core.h"
#include "tests/benchmarks/pile.h"
#include "tests/benchmarks/service/bench.h"
#include "tests/server/session/messages.h"
#include "tests/support/matchers.h"

namespace kinema::test {
namespace {

constexpr int kBatch = 200;

v1::StepSessionsRequest MakeBatch(const Bench& bench,
                                  const std::string& storage) {
  v1::StepSessionsRequest batch;
  for (int i = 0; i < kBatch; ++i) {
    *batch.add_steps() = Control(fmt::format("{}{}", storage, i));
    bench.Create(batch.steps(i).session(), kCartPole, "storage: " + storage);
  }
  return batch;
}

}  // namespace

Figures LockStep(const Words& flags) {
  const Bench bench(flags);
  const sdk::Client& client = bench.client();
  const v1::StepSessionsRequest unstored = MakeBatch(bench, "STORAGE_MEMORY");
  const v1::StepSessionsRequest stored = MakeBatch(bench, "STORAGE_DISK");
  sdk::Driver driver(client);
  const auto step_all = [&](const v1::StepSessionsRequest& batch) {
    for (const auto& result : Must(client.StepAll(batch)))
      Must(result.status());
  };
  v1::StepSessionRequest reset = unstored.steps(1);
  reset.clear_edits();
  uint64_t seed = 0;
  const std::vector<std::tuple<std::string, int, std::function<void()>>> kinds =
      {{"empty_us", 500, [&] { Must(client.Server()); }},
       {"unstored_us", 500, [&] { Must(driver.Step(unstored.steps(0))); }},
       {"unary_us", 200, [&] { Must(client.Step(unstored.steps(0))); }},
       {"reset_us", 100,
        [&] {
          reset.mutable_reset()->set_seed(++seed);
          Must(driver.Step(reset));
        }},
       {"stored_us", 50, [&] { Must(driver.Step(stored.steps(0))); }},
       {"batch_us", 5, [&] { step_all(unstored); }},
       {"stored_batch_us", 5, [&] { step_all(stored); }}};
  // In turn, so that all meet the same noise.
  std::map<std::string, std::vector<double>> times;
  for (int round = 0; round < 20; ++round) {
    for (const auto& [name, count, call] : kinds) {
      for (int i = 0; i < count; ++i)
        times[name].push_back(1e6 * SecondsFor(call));
    }
  }
  Figures figures;
  for (const auto& [name, all] : times) figures[name] = Median(all);
  figures["over_empty"] = figures["unstored_us"] / figures["empty_us"];
  figures["real_time"] = figures["unstored_us"] / 1000;
  return figures;
}

Figures Storage(const Words& flags) {
  const Bench bench(flags);
  const auto run = [&](const std::string& options, int steps_a_call) {
    bench.Create("pile", PileOfCopies(kPileSide), options);
    const auto request = FromText<v1::StepSessionRequest>(
        fmt::format("session: 'pile' steps: {}", steps_a_call));
    const double seconds = SecondsFor([&] {
      for (int step = 0; step < kPileSteps; step += steps_a_call)
        Must(bench.client().Step(request));
    });
    Must(bench.client().Delete("pile"));
    return seconds;
  };
  Figures figures;
  for (const auto& [name, steps_a_call] :
       {std::pair("cost_percent", kPileSteps), {"each_step_percent", 1}}) {
    std::vector<double> costs;
    for (int round = 0; round < 3; ++round) {
      const double bare =
          run("storage: STORAGE_MEMORY history_bytes: 0", steps_a_call);
      const double stored = run("", steps_a_call);
      costs.push_back(100 * (stored / bare - 1));
      figures.try_emplace("real_time", 1000 * stored / kPileSteps);
    }
    figures[name] = Median(costs);
  }
  return figures;
}

}  // namespace kinema::test
