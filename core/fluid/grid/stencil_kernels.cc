#include "core/fluid/grid/stencil_kernels.h"

// Highway includes this file again for each target.
// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/fluid/grid/stencil_kernels.cc"
#include "hwy/foreach_target.h"
#include "hwy/highway.h"
#include "core/base/simd-inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace kinema::fluid::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

template <StencilPass kPass>
void RunPass(const PoissonMatrix& matrix, const StencilJob job, size_t begin,
             size_t end) {
  const kinema::HWY_NAMESPACE::Wide d;
  const GridLayout layout = matrix.layout;
  const std::array links = {matrix.links[0].data(), matrix.links[1].data(),
                            matrix.links[2].data()};
  const float* anchors = matrix.anchors.data();
  constexpr bool kHasX = kPass != StencilPass::kFirstRelax;
  for (size_t i = begin; i < end; i += hn::Lanes(d)) {
    const auto x = kHasX ? hn::LoadU(d, job.x + i) : hn::Zero(d);
    auto diagonal = hn::LoadU(d, anchors + i);
    auto result = diagonal * x;
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; ++axis) {
      const ptrdiff_t stride = layout.stride(axis);
      const auto low = hn::LoadU(d, links[axis] + i);
      const auto high = hn::LoadU(d, links[axis] + i + stride);
      diagonal = diagonal + (low + high);
      if constexpr (kHasX) {
        result = hn::MulAdd(low, x - hn::LoadU(d, job.x + i - stride), result);
        result = hn::MulAdd(high, x - hn::LoadU(d, job.x + i + stride), result);
      }
    }
    if constexpr (kPass != StencilPass::kProduct)
      result = hn::LoadU(d, job.b + i) - result;
    if constexpr (kPass == StencilPass::kRelax || !kHasX) {
      result = hn::IfThenElseZero(
          diagonal > hn::Zero(d),
          hn::MulAdd(result, hn::Set(d, job.weight) / diagonal, x));
    }
    hn::StoreU(result, d, job.out + i);
  }
}

}  // namespace

void RunStencilLanes(const PoissonMatrix& matrix, const StencilJob& job,
                     size_t begin, size_t end) {
  switch (job.pass) {
    case StencilPass::kProduct:
      return RunPass<StencilPass::kProduct>(matrix, job, begin, end);
    case StencilPass::kResidual:
      return RunPass<StencilPass::kResidual>(matrix, job, begin, end);
    case StencilPass::kRelax:
      return RunPass<StencilPass::kRelax>(matrix, job, begin, end);
    case StencilPass::kFirstRelax:
      return RunPass<StencilPass::kFirstRelax>(matrix, job, begin, end);
  }
}

}  // namespace kinema::fluid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kinema::fluid {

HWY_EXPORT(RunStencilLanes);

void RunStencil(const PoissonMatrix& matrix, const StencilJob& job,
                size_t begin, size_t end) {
  HWY_DYNAMIC_DISPATCH(RunStencilLanes)(matrix, job, begin, end);
}

}  // namespace kinema::fluid
#endif  // HWY_ONCE
