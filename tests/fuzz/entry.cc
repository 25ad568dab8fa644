// What libFuzzer calls. The program's name picks the target. libFuzzer's own
// limits are on wall time, which means little on a busy machine, so these are
// on processor time:
//
//   KINEMA_FUZZ_SECONDS  stop after this long
//   KINEMA_FUZZ_SEEDS    first write the target's seeds to this folder

#include <sys/time.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <limits>
#include <random>
#include <string>
#include <string_view>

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

void ChangeANumber(std::minstd_rand& random, std::string& text) {
  constexpr auto kSmall =
      std::to_array({"0", "1", "2", "3", "4", "5", "6", "-1", "0.5"});
  constexpr auto kExtreme = std::to_array(
      {"65536", "2147483647", "-2147483648", "4294967296", "1e-45", "1e-30",
       "1e-9", "1e9", "-1e9", "1e19", "3e38", "-3e38", "1e308", "nan"});
  const size_t digit = text.find_first_of("0123456789", random() % text.size());
  if (digit == std::string::npos) return;
  constexpr std::string_view kWithin = "0123456789.-";
  const size_t start = text.find_last_not_of(kWithin, digit) + 1;
  text.replace(start, text.find_first_not_of(kWithin, digit) - start,
               random() % 2 == 0 ? kSmall[random() % kSmall.size()]
                                 : kExtreme[random() % kExtreme.size()]);
}

void CopyOrDropALine(std::minstd_rand& random, std::string& text) {
  const auto any_start = [&] {
    return text.rfind('\n', random() % text.size()) + 1;
  };
  const size_t start = any_start();
  const size_t size = std::min(text.find('\n', start), text.size()) + 1 - start;
  if (random() % 2 == 0) {
    text.erase(start, size);
  } else {
    text.insert(any_start(), text.substr(start, size));
  }
}

// Returns the new size, or 0 to leave this turn to libFuzzer.
size_t Mutate(uint8_t* data, size_t size, size_t most, unsigned seed) {
  std::minstd_rand random(seed);
  std::string text(data, data + size);
  if (chosen.mutate != nullptr) {
    chosen.mutate(seed, text);
  } else if (chosen.is_text && size > 0 && random() % 2 == 0) {
    (random() % 3 == 0 ? CopyOrDropALine : ChangeANumber)(random, text);
  } else {
    return 0;
  }
  if (text.size() > most) return 0;
  std::ranges::copy(text, data);
  return text.size();
}

}  // namespace
}  // namespace kinema::fuzz

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t most);

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size,
                                          size_t most, unsigned seed) {
  const size_t changed = kinema::fuzz::Mutate(data, size, most, seed);
  return changed > 0 ? changed : LLVMFuzzerMutate(data, size, most);
}

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** argv) {
  kinema::fuzz::Start(**argv);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  kinema::fuzz::RunOne({reinterpret_cast<const char*>(data), size});
  return 0;
}
