#include "core/base/snapshot.h"

#include <vector>

#include "core/base/math.h"
#include "gtest/gtest.h"
#include "tests/support/matchers.h"

namespace kinema::test {
namespace {

struct Springs {
  std::vector<Vec3> positions;
  int64_t breaks = 0;

  void operator()(FieldVisitor& visit) const {
    auto& self = const_cast<Springs&>(*this);
    visit.Within("masses", [&] { visit("positions", self.positions); });
    visit("breaks", self.breaks);
  }
};

Springs Sample() { return {{{1, 2, 3}, {4, 5, 6}}, 7}; }

TEST(Snapshots, RestoreEveryField) {
  Springs restored;
  Must(RestoreFields(SaveFields(Sample()), restored));
  EXPECT_EQ(restored.positions, Sample().positions);
  EXPECT_EQ(restored.breaks, 7);
  EXPECT_EQ(HashFields(restored), HashFields(Sample()));
  EXPECT_EQ(MeasureFields(restored), 2 * 12 + 8);
}

TEST(Snapshots, HashSeesOneBit) {
  Springs changed = Sample();
  changed.positions[1].z = std::nextafter(6.0F, 7.0F);
  EXPECT_NE(HashFields(changed), HashFields(Sample()));
}

TEST(Snapshots, AFieldAddedLaterKeepsItsDefault) {
  Springs springs;
  float added = 3;
  Must(RestoreFields(SaveFields(Sample()), [&](FieldVisitor& visit) {
    visit("added", added);
    springs(visit);
  }));
  EXPECT_EQ(added, 3);
  EXPECT_EQ(springs.breaks, 7);
}

TEST(Snapshots, AFieldOfAnotherSizeIsRefused) {
  Springs springs;
  int32_t narrow = 0;
  const auto fields = [&](FieldVisitor& visit) {
    visit.Within("masses", [&] { visit("positions", springs.positions); });
    visit("breaks", narrow);
  };
  EXPECT_TRUE(Fails(RestoreFields(SaveFields(Sample()), fields), {"breaks"}));
}

TEST(Snapshots, EveryCutAndEveryFlippedByteIsNoticed) {
  const std::string saved = SaveFields(Sample());
  for (size_t i = 0; i < saved.size(); ++i) {
    Springs springs;
    std::string damaged = saved;
    damaged[i] ^= 1;
    EXPECT_TRUE(absl::IsDataLoss(RestoreFields(damaged, springs)));
    EXPECT_TRUE(absl::IsDataLoss(RestoreFields(saved.substr(0, i), springs)));
  }
}

}  // namespace
}  // namespace kinema::test
