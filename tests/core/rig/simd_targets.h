// Runs a test's kernels on each of Highway's targets.

#ifndef KINEMA_TESTS_CORE_RIG_SIMD_TARGETS_H_
#define KINEMA_TESTS_CORE_RIG_SIMD_TARGETS_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "gtest/gtest.h"
#include "hwy/targets.h"

namespace kinema::test {

class ForcedTarget {
 public:
  explicit ForcedTarget(int64_t target) {
    hwy::SetSupportedTargetsForTest(target);
  }
  ForcedTarget(const ForcedTarget&) = delete;
  ForcedTarget& operator=(const ForcedTarget&) = delete;
  ~ForcedTarget() { hwy::SetSupportedTargetsForTest(0); }
};

// Those that this processor has.
template <typename Check>
void OnEachTarget(const Check& check) {
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    const ForcedTarget forced(target);
    check();
  }
}

// `compute` returns a vector of plain numbers. Skips the test on a processor
// that lacks either target.
template <typename Compute>
void ExpectSameBitsOn(int64_t first, int64_t second, const Compute& compute) {
  const auto bytes_on = [&](int64_t target) {
    const ForcedTarget forced(target);
    const auto result = compute();
    const std::span<const std::byte> bytes = std::as_bytes(std::span(result));
    return std::vector(bytes.begin(), bytes.end());
  };
  if ((~(hwy::SupportedTargets() & HWY_TARGETS) & (first | second)) != 0) {
    GTEST_SKIP() << "needs a processor with " << hwy::TargetName(first)
                 << " and " << hwy::TargetName(second);
  }
  const std::vector<std::byte> expected = bytes_on(first);
  ASSERT_FALSE(expected.empty());
  EXPECT_TRUE(bytes_on(second) == expected);
}

}  // namespace kinema::test

#endif  // KINEMA_TESTS_CORE_RIG_SIMD_TARGETS_H_
