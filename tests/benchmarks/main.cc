// Runs the workloads. scripts/bench sets them beside their peers.

#include "absl/flags/flag.h"
#include "absl/flags/parse.h"
#include "benchmark/benchmark.h"
#include "core/base/parallel.h"

ABSL_FLAG(int, threads, 0, "The threads to use; 0 for one on each core");

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  absl::ParseCommandLine(argc, argv);
  kinema::ThreadPool(absl::GetFlag(FLAGS_threads)).Run([] {
    benchmark::RunSpecifiedBenchmarks();
  });
  benchmark::Shutdown();
}
