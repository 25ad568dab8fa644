// The checkpoint loader. An input's first byte picks a sample, and the rest is
// a list of changes to the fields of its snapshot.

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/parallel.h"
#include "tests/fuzz/target.h"
#include "tests/fuzz/world/damage.h"
#include "tests/fuzz/world/onlooker.h"
#include "tests/fuzz/world/samples.h"

namespace kinema::fuzz {
namespace {

struct Change {
  void ApplyTo(std::string& bytes) const {
    const size_t words = (bytes.size() + 3) / 4;
    const auto write = [&](size_t word) {
      std::memcpy(&bytes[4 * word], value.data(),
                  std::min(value.size(), bytes.size() - 4 * word));
    };
    if (kind % 8 == 7) {
      bytes.resize(4 * (place % (2 * words + 32)), value[0]);
    } else if (kind % 8 == 6) {
      for (size_t word = 0; word < words; ++word) write(word);
    } else if (words > 0) {
      write(place % words);
    }
  }

  uint16_t field = 0, kind = 0, place = 0;
  std::array<char, 4> value = {};
};

bool RestoreAndStep(std::string_view bytes) {
  if (bytes.empty()) return false;
  const size_t index = static_cast<uint8_t>(bytes[0]) % Samples().size();
  if (IsSlowToLoad(Samples()[index].scene)) return false;
  bool accepted = false;
  ThreadPool(1).Run([&] {
    const World& sample = SampleWorld(index);
    std::vector<SavedField> fields = SavedFieldsOf(sample);
    // Each property has a list of those written, which would take half the aim.
    std::erase_if(fields, [](const SavedField& field) {
      return field.bytes.empty() &&
             field.name.find("/written/") != std::string::npos &&
             !field.name.ends_with("rotation");
    });
    for (size_t at = 1; at + sizeof(Change) <= bytes.size();
         at += sizeof(Change)) {
      Change change;
      std::memcpy(&change, &bytes[at], sizeof(Change));
      change.ApplyTo(fields[change.field % fields.size()].bytes);
    }
    absl::StatusOr<World> world =
        World::Restore(std::make_shared<const Model>(sample.model()),
                       SnapshotOf(std::move(fields)));
    accepted = world.ok();
    if (accepted) Exercise(*std::move(world), 2);
  });
  return accepted;
}

// The one change zeroes the high half of the step, which is zero.
std::vector<std::string> UnharmedSamples() {
  const Change change = {.place = 1};
  std::vector<std::string> seeds;
  for (size_t i = 0; i < Samples().size(); ++i) {
    seeds.emplace_back(1, static_cast<char>(i))
        .append(reinterpret_cast<const char*>(&change), sizeof(change));
  }
  return seeds;
}

const bool kCheckpoint = Add({"checkpoint", RestoreAndStep, UnharmedSamples});

}  // namespace
}  // namespace kinema::fuzz
