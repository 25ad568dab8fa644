// What libFuzzer calls. The program's name picks the target. libFuzzer's own
// limits are on wall time, which means little on a busy machine, so these are
// on processor time:
//
//   KINEMA_FUZZ_SECONDS  stop after this long
//   KINEMA_FUZZ_SEEDS    first write the target's seeds to this folder

#include <sys/time.h>

#include <csignal>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <limits>
#include <string>

#include "tests/fuzz/target.h"

namespace kinema::fuzz {
namespace {

constexpr int kMostSecondsForAnInput = 20;

Target chosen;
double seconds_in_all = std::numeric_limits<double>::infinity();

void WriteSeeds(const std::filesystem::path& folder) {
  int count = 0;
  for (const std::string& seed : SeedsOf(chosen)) {
    std::ofstream(folder / ("seed-" + std::to_string(count++)),
                  std::ios::binary)
        << seed;
  }
}

void Start(const std::filesystem::path& program) {
  for (const Target& target : Targets()) {
    if (program.filename() == target.name) chosen = target;
  }
  Require(chosen.run != nullptr, "a target has the program's name");
  if (const char* folder = std::getenv("KINEMA_FUZZ_SEEDS")) WriteSeeds(folder);
  if (const char* seconds = std::getenv("KINEMA_FUZZ_SECONDS")) {
    seconds_in_all = std::stod(seconds);
  }
  std::signal(SIGPROF, [](int) { Require(false, "an input is read in time"); });
}

void SetProcessorAlarm(int seconds) {
  itimerval timer{};
  timer.it_value.tv_sec = seconds;
  setitimer(ITIMER_PROF, &timer, nullptr);
}

void RunOne(std::string_view bytes) {
  SetProcessorAlarm(kMostSecondsForAnInput);
  chosen.run(bytes);
  SetProcessorAlarm(0);
  if (static_cast<double>(std::clock()) / CLOCKS_PER_SEC > seconds_in_all) {
    seconds_in_all = std::numeric_limits<double>::infinity();
    // At which libFuzzer stops with its figures.
    std::raise(SIGUSR1);
  }
}

}  // namespace
}  // namespace kinema::fuzz

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** argv) {
  kinema::fuzz::Start(**argv);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  kinema::fuzz::RunOne({reinterpret_cast<const char*>(data), size});
  return 0;
}
