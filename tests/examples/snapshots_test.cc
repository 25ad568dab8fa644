// A saved session may come from anybody. Whatever snapshot is accepted can be
// stepped and looked at.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/base/parallel.h"
#include "core/base/status.h"
#include "gtest/gtest.h"
#include "tests/examples/capped.h"
#include "tests/fuzz/world/damage.h"
#include "tests/fuzz/world/onlooker.h"
#include "tests/fuzz/world/samples.h"

namespace kinema::test {
namespace {

// Each with what was done to it.
std::vector<std::pair<std::string, std::string>> DamagedCopies(
    const std::string& bytes, size_t most_words) {
  std::vector<std::pair<std::string, std::string>> copies = {
      {"emptied", ""},
      {"halved", bytes.substr(0, bytes.size() / 2)},
      {"doubled", bytes + bytes},
      {"zeroed", std::string(bytes.size(), '\0')},
      {"all ones", std::string(bytes.empty() ? 72 : bytes.size(), '\xff')},
      {"all vast", std::string(bytes.empty() ? 36 : bytes.size(), '\x7e')}};
  for (size_t word = 0; word < std::min(most_words, bytes.size() / 4); ++word) {
    // As floats, they are no number and -1e30.
    for (const uint32_t value : {0x7ffffff0U, 0xf149f2caU}) {
      std::string copy = bytes;
      std::memcpy(&copy[4 * word], &value, 4);
      copies.emplace_back(fmt::format("word {} = {:x}", word, value), copy);
    }
  }
  return copies;
}

// Returns how many damaged snapshots were refused. A field of a name is damaged
// once for each set of pieces that a node has.
int DamageEachField(size_t first_sample, size_t stride, size_t most_words) {
  int refused = 0;
  std::set<std::string> done;
  for (size_t sample = first_sample; sample < fuzz::Samples().size();
       sample += stride) {
    ThreadPool(1).Run([&] { fuzz::SampleWorld(sample); });
    const World& world = fuzz::SampleWorld(sample);
    const auto model = std::make_shared<const Model>(world.model());
    std::vector<fuzz::SavedField> fields = fuzz::SavedFieldsOf(world);
    const auto node_of = [](const fuzz::SavedField& field) {
      return field.name.substr(0, field.name.find('/'));
    };
    for (fuzz::SavedField& field : fields) {
      std::string kind = field.name.substr(node_of(field).size());
      if (kind.find("/written/") != std::string::npos) kind = "written";
      const bool is_common = std::ranges::count(kind, '/') == 1;
      for (const fuzz::SavedField& other : fields) {
        if (is_common && node_of(other) == node_of(field) &&
            other.name.find("/properties/") == std::string::npos) {
          kind += other.name.substr(node_of(other).size());
        }
      }
      if (!done.insert(kind).second) continue;
      for (const auto& [how, bytes] : DamagedCopies(field.bytes, most_words)) {
        if (bytes == field.bytes) continue;
        const absl::StatusOr<std::string> outcome = RunCapped([&] {
          field.bytes = bytes;
          absl::StatusOr<World> restored =
              World::Restore(model, fuzz::SnapshotOf(fields));
          if (!restored.ok()) return "refused";
          ThreadPool(1).Run([&] { fuzz::Exercise(*std::move(restored), 2); });
          return "stepped";
        });
        EXPECT_TRUE(outcome.ok())
            << fuzz::Samples()[sample].name << ": " << field.name << ", " << how
            << ": " << outcome.status();
        refused += outcome.value_or("") == "refused" ? 1 : 0;
      }
    }
  }
  return refused;
}

class DamagedSnapshotsAtLength : public testing::TestWithParam<size_t> {};

constexpr size_t kDamageParts = 2;

TEST_P(DamagedSnapshotsAtLength, AreRefusedOrHarmless) {
  EXPECT_GT(DamageEachField(GetParam(), kDamageParts, /*most_words=*/6), 1000);
}

INSTANTIATE_TEST_SUITE_P(, DamagedSnapshotsAtLength,
                         testing::Range<size_t>(0, kDamageParts));

// Fills a field of a sample's snapshot, or `size` bytes if it is empty.
absl::Status RestoreFilled(const std::string& sample, const std::string& name,
                           char byte, size_t size = 0) {
  const auto& samples = fuzz::Samples();
  absl::Status status;
  ThreadPool(1).Run([&] {
    const World& world = fuzz::SampleWorld(
        std::ranges::find(samples, sample, &fuzz::Sample::name) -
        samples.begin());
    std::vector<fuzz::SavedField> fields = fuzz::SavedFieldsOf(world);
    for (fuzz::SavedField& field : fields) {
      if (field.name == name)
        field.bytes.assign(field.bytes.empty() ? size : field.bytes.size(),
                           byte);
    }
    status = World::Restore(std::make_shared<const Model>(world.model()),
                            fuzz::SnapshotOf(fields))
                 .status();
  });
  return status;
}

TEST(DamagedSnapshots, AreRefusedForWhatEveryNodeHas) {
  constexpr char kVast = '\x7e', kNoNumber = '\xff';
  EXPECT_TRUE(RestoreFilled("agents", "no such field", 0).ok());
  for (const absl::Status& status :
       {RestoreFilled("agents", "step", kNoNumber),
        RestoreFilled("agents", "0/events/list", kVast, sizeof(Event)),
        RestoreFilled("agents", "3/world", kVast),
        RestoreFilled("agents", "3/properties/node/position", kVast),
        RestoreFilled("agents", "3/properties/node/position", kNoNumber),
        RestoreFilled("agents", "2/bodies", 0, sizeof(BodyState)),
        RestoreFilled("agents", "2/loads", 0, sizeof(BodyLoad)),
        RestoreFilled("agents", "2/grips", kNoNumber, sizeof(Grip)),
        RestoreFilled("animation", "5/joints", kNoNumber)}) {
    EXPECT_TRUE(absl::IsDataLoss(status)) << status;
  }
}

}  // namespace
}  // namespace kinema::test
