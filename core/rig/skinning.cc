#include "core/rig/skinning.h"

#include <array>
#include <cstring>

#include "hwy/cache_control.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/rig/skinning.cc"
#include "hwy/foreach_target.h"  // IWYU pragma: keep
// Headers that are compiled for each target come after foreach_target.h.
#include "core/base/simd-inl.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace kinema::HWY_NAMESPACE {
namespace {

using Column = hn::CappedTag<float, PaddedAffine::kColumnSize>;

// In place of a number of influences that is known when compiling.
constexpr size_t kAnyCount = ~size_t{0};

template <typename D>
HWY_INLINE void AddScaledAt(D d, const float* offsets, float weight,
                            float* sums) {
  hn::StoreU(
      hn::MulAdd(hn::LoadU(d, offsets), hn::Set(d, weight), hn::LoadU(d, sums)),
      d, sums);
}

void AddMorphKernel(std::span<const Vec3> offsets, float weight,
                    std::span<Vec3> points) {
  const auto* in = reinterpret_cast<const float*>(offsets.data());
  auto* out = reinterpret_cast<float*>(points.data());
  const size_t count = 3 * points.size();
  size_t i = 0;
  for (; i + hn::Lanes(Wide()) <= count; i += hn::Lanes(Wide())) {
    AddScaledAt(Wide(), in + i, weight, out + i);
  }
  for (; i < count; ++i) AddScaledAt(Single(), in + i, weight, out + i);
}

template <typename D = Wide>
HWY_INLINE PaddedAffine Blend(const PaddedAffine* matrices,
                              const uint16_t* joints, const float* weights,
                              size_t influences) {
  if (influences == 0) return matrices[0];
  const D d;
  PaddedAffine blend;
#pragma GCC unroll 4
  for (size_t i = 0; i < PaddedAffine::kSize; i += hn::Lanes(d)) {
    auto sum =
        hn::Load(d, &matrices[joints[0]].numbers[i]) * hn::Set(d, weights[0]);
#pragma GCC unroll 4
    for (size_t k = 1; k < influences; ++k) {
      sum = hn::MulAdd(hn::Load(d, &matrices[joints[k]].numbers[i]),
                       hn::Set(d, weights[k]), sum);
    }
    hn::Store(sum, d, &blend.numbers[i]);
  }
  return blend;
}

// Writes kBytes, which may spill one float into the next vertex.
template <bool kIsPoint, size_t kBytes>
HWY_INLINE void Carry(const PaddedAffine& matrix, const Vec3& from, Vec3* to) {
  const Column d;
  std::array<float, PaddedAffine::kColumnSize> result;
  for (size_t i = 0; i < result.size(); i += hn::Lanes(d)) {
    const auto x = hn::Load(d, matrix.column(0) + i);
    auto sum = kIsPoint ? hn::MulAdd(x, hn::Set(d, from.x),
                                     hn::Load(d, matrix.column(3) + i))
                        : x * hn::Set(d, from.x);
    sum =
        hn::MulAdd(hn::Load(d, matrix.column(1) + i), hn::Set(d, from.y), sum);
    sum =
        hn::MulAdd(hn::Load(d, matrix.column(2) + i), hn::Set(d, from.z), sum);
    hn::StoreU(sum, d, &result[i]);
  }
  std::memcpy(static_cast<void*>(to), result.data(), kBytes);
}

template <size_t kInfluences, bool kNormals, size_t kBytes>
HWY_INLINE void SkinRange(const SkinningJob job, size_t begin, size_t end) {
  const size_t influences =
      kInfluences == kAnyCount ? job.influences : kInfluences;
  for (size_t v = begin; v < end; ++v) {
    const PaddedAffine matrix =
        Blend(job.matrices.data(), job.joints.data() + v * influences,
              job.weights.data() + v * influences, influences);
    Carry<true, kBytes>(matrix, job.positions[v], &job.skinned_positions[v]);
    if constexpr (kNormals) {
      Carry<false, kBytes>(matrix, job.normals[v], &job.skinned_normals[v]);
    }
  }
}

// Loads limit that loop, and it takes fewer to skin two vertices side by side,
// one in each half of a vector. The arithmetic is the same, bit for bit.
#if HWY_CAP_GE256
using TwoColumns = hn::CappedTag<float, 2 * PaddedAffine::kColumnSize>;

struct MatrixPair {
  hn::Vec<TwoColumns> x, y, z, origin;
};

HWY_INLINE MatrixPair SideBySide(const PaddedAffine& a, const PaddedAffine& b) {
  const TwoColumns d;
  const auto a_front = hn::Load(d, a.column(0));
  const auto a_back = hn::Load(d, a.column(2));
  const auto b_front = hn::Load(d, b.column(0));
  const auto b_back = hn::Load(d, b.column(2));
  return {hn::ConcatLowerLower(d, b_front, a_front),
          hn::ConcatUpperUpper(d, b_front, a_front),
          hn::ConcatLowerLower(d, b_back, a_back),
          hn::ConcatUpperUpper(d, b_back, a_back)};
}

// Reads and writes one float of the vertex after the two.
template <bool kIsPoint>
HWY_INLINE void CarryPair(const MatrixPair& matrices, const Vec3* from,
                          Vec3* to) {
  const Column half;
  const auto pair = hn::Combine(TwoColumns(), hn::LoadU(half, &from[1].x),
                                hn::LoadU(half, &from[0].x));
  auto sum =
      kIsPoint ? hn::MulAdd(matrices.x, hn::Broadcast<0>(pair), matrices.origin)
               : matrices.x * hn::Broadcast<0>(pair);
  sum = hn::MulAdd(matrices.y, hn::Broadcast<1>(pair), sum);
  sum = hn::MulAdd(matrices.z, hn::Broadcast<2>(pair), sum);
  hn::StoreU(hn::LowerHalf(half, sum), half, &to[0].x);
  hn::StoreU(hn::UpperHalf(half, sum), half, &to[1].x);
}

// Skins vertices of four influences, short of `end`, and returns how many.
template <bool kNormals>
HWY_INLINE size_t SkinPairs(const SkinningJob job, size_t end) {
  const auto blend = [&](size_t v) HWY_ATTR {
    return Blend<TwoColumns>(job.matrices.data(), job.joints.data() + 4 * v,
                             job.weights.data() + 4 * v, 4);
  };
  size_t v = 0;
  for (; v + 2 <= end; v += 2) {
    // The processor's own prefetching stops at each page.
    constexpr size_t kAhead = 96;
    if (v % 4 == 0 && v + kAhead < end) {
      hwy::Prefetch(&job.joints[4 * (v + kAhead)]);
      hwy::Prefetch(&job.weights[4 * (v + kAhead)]);
      hwy::Prefetch(&job.positions[v + kAhead]);
      hwy::Prefetch(&job.skinned_positions[v + kAhead]);
      if constexpr (kNormals) {
        hwy::Prefetch(&job.normals[v + kAhead]);
        hwy::Prefetch(&job.skinned_normals[v + kAhead]);
      }
    }
    const MatrixPair matrices = SideBySide(blend(v), blend(v + 1));
    CarryPair<true>(matrices, &job.positions[v], &job.skinned_positions[v]);
    if constexpr (kNormals) {
      CarryPair<false>(matrices, &job.normals[v], &job.skinned_normals[v]);
    }
  }
  return v;
}
#else
template <bool kNormals>
size_t SkinPairs(const SkinningJob& /*job*/, size_t /*end*/) {
  return 0;
}
#endif

template <bool kNormals>
void SkinAll(const SkinningJob& job) {
  constexpr size_t kSpill = sizeof(Vec3) + sizeof(float);
  const size_t last = job.positions.size() - 1;
  if (job.influences == 4) {
    SkinRange<4, kNormals, kSpill>(job, SkinPairs<kNormals>(job, last), last);
  } else {
    SkinRange<kAnyCount, kNormals, kSpill>(job, 0, last);
  }
  SkinRange<kAnyCount, kNormals, sizeof(Vec3)>(job, last, last + 1);
}

void SkinVerticesKernel(const SkinningJob& job) {
  if (job.positions.empty()) return;
  if (job.normals.empty()) {
    SkinAll<false>(job);
  } else {
    SkinAll<true>(job);
  }
}

}  // namespace
}  // namespace kinema::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kinema {

HWY_EXPORT(AddMorphKernel);
HWY_EXPORT(SkinVerticesKernel);

void AddMorph(std::span<const Vec3> offsets, float weight,
              std::span<Vec3> points) {
  HWY_DYNAMIC_DISPATCH(AddMorphKernel)(offsets, weight, points);
}

void SkinVertices(const SkinningJob& job) {
  HWY_DYNAMIC_DISPATCH(SkinVerticesKernel)(job);
}

}  // namespace kinema
#endif  // HWY_ONCE
