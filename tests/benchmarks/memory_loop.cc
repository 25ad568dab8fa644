#include "tests/benchmarks/memory_loop.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tests/benchmarks/memory_loop.cc"
#include "hwy/foreach_target.h"  // IWYU pragma: keep
// Headers that are compiled for each target come after foreach_target.h.
#include "core/base/simd-inl.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace kinema::HWY_NAMESPACE {
namespace {

void NegateKernel(std::array<float*, test::kParticleColumns> columns,
                  size_t count) {
  const Wide d;
  for (size_t i = 0; i < count; i += hn::Lanes(d)) {
#pragma GCC unroll 6
    for (float* column : columns) {
      hn::Store(hn::Neg(hn::Load(d, column + i)), d, column + i);
    }
  }
}

}  // namespace
}  // namespace kinema::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kinema {

HWY_EXPORT(NegateKernel);

void test::NegateColumns(
    std::array<LaneArray<float>, kParticleColumns>& columns, size_t begin,
    size_t end) {
  std::array<float*, kParticleColumns> starts = {};
  for (size_t i = 0; i < starts.size(); ++i) starts[i] = &columns[i][begin];
  HWY_DYNAMIC_DISPATCH(NegateKernel)(starts, end - begin);
}

}  // namespace kinema
#endif  // HWY_ONCE
