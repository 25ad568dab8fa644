// A fuzz target is a function of bytes. scripts/fuzz runs it under libFuzzer,
// and fuzz_test runs it on its seeds in every other build.

#ifndef KINEMA_TESTS_FUZZ_TARGET_H_
#define KINEMA_TESTS_FUZZ_TARGET_H_

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace kinema::fuzz {

struct Target {
  // As given to kinema_fuzzer.
  std::string_view name;
  // Returns whether the bytes were accepted.
  bool (*run)(std::string_view bytes) = nullptr;
  // Seeds beside the files in tests/fuzz/corpus/NAME. May be null.
  std::vector<std::string> (*more_seeds)() = nullptr;
  // Has whole numbers and lines changed too, which leaves the syntax right.
  bool is_text = false;
  // Changes an input in libFuzzer's place. May be null.
  void (*mutate)(unsigned seed, std::string& bytes) = nullptr;
};

// For use at namespace scope: `const bool kAdded = Add({"name", Run});`
bool Add(const Target& target) noexcept;
const std::vector<Target>& Targets();

std::vector<std::string> SeedsOf(const Target& target);

// The bytes of the files in and below a folder, in the order of their paths.
std::vector<std::string> FilesBelow(const std::filesystem::path& folder,
                                    std::string_view suffix = "");

// Aborts, which is how libFuzzer learns of a finding, unless `promise` holds.
void Require(bool promise, std::string_view what);

}  // namespace kinema::fuzz

#endif  // KINEMA_TESTS_FUZZ_TARGET_H_
