#ifndef KINEMA_TESTS_FUZZ_READERS_PARTS_H_
#define KINEMA_TESTS_FUZZ_READERS_PARTS_H_

#include <string_view>
#include <vector>

namespace kinema::fuzz {

// An input that stands for several things has a line `--8<--` between them.
// Takes the first off `bytes`, as a copy with nothing after its last byte, so
// that ASan sees a read past it.
class Part {
 public:
  explicit Part(std::string_view& bytes) {
    constexpr std::string_view kCut = "\n--8<--\n";
    const std::string_view part = bytes.substr(0, bytes.find(kCut));
    bytes_.assign(part.begin(), part.end());
    bytes.remove_prefix(part.size());
    if (!bytes.empty()) bytes.remove_prefix(kCut.size());
  }

  std::string_view view() const { return {bytes_.data(), bytes_.size()}; }

 private:
  std::vector<char> bytes_;
};

}  // namespace kinema::fuzz

#endif  // KINEMA_TESTS_FUZZ_READERS_PARTS_H_
