// Arithmetic on the rows of a Pose. Highway compiles this once for each target.

#if defined(KINEMA_CORE_RIG_POSE_ROWS_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef KINEMA_CORE_RIG_POSE_ROWS_INL_H_
#undef KINEMA_CORE_RIG_POSE_ROWS_INL_H_
#else
#define KINEMA_CORE_RIG_POSE_ROWS_INL_H_
#endif

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/base/simd-inl.h"
#include "core/rig/clip.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace kinema::HWY_NAMESPACE {

using Floats = hn::Vec<Wide>;

// The numbers of one property, for as many joints as there are lanes.
template <size_t kWidth>
struct Rows {
  Floats row[kWidth];  // NOLINT(*-avoid-c-arrays): std::array drops attributes.
};
constexpr size_t kQuatWidth = 4;
using Quats = Rows<kQuatWidth>;

// A share of the way from one value to another.
//
// Slerp weighs its ends by sin(t a) / sin(a), which is a power series in
// cos(a) - 1, so it takes no trigonometry, division or branch. Eberly, "A Fast
// and Accurate Algorithm for Computing SLERP", 2011.
struct Mix {
  Mix(float share, int slerp_terms) : t(share), terms(slerp_terms) {
    static constexpr auto kDivisors = [] {
      std::array<float, Clip::kMostSlerpTerms + 1> inverse = {};
      for (size_t i = 1; i < inverse.size(); ++i) {
        inverse[i] = 1 / static_cast<float>(i * (2 * i + 1));
      }
      return inverse;
    }();
    const float u = 1 - t;
    float from = from_series[0] = u;
    float to = to_series[0] = t;
    for (int i = 1; i <= terms; ++i) {
      const auto square = static_cast<float>(i * i);
      from_series[i] = from *= (u * u - square) * kDivisors[i];
      to_series[i] = to *= (t * t - square) * kDivisors[i];
    }
  }

  float t;
  int terms;
  std::array<float, Clip::kMostSlerpTerms + 1> from_series, to_series;
};

template <size_t kWidth>
HWY_INLINE Rows<kWidth> LoadRows(const float* first, size_t row_size) {
  Rows<kWidth> rows;
#pragma GCC unroll 4
  for (size_t i = 0; i < kWidth; ++i) {
    rows.row[i] = hn::LoadU(Wide(), first + i * row_size);
  }
  return rows;
}

// a * s + b * t
template <size_t kWidth>
HWY_INLINE Rows<kWidth> Weigh(const Rows<kWidth>& a, Floats s,
                              const Rows<kWidth>& b, Floats t) {
  Rows<kWidth> sum;
#pragma GCC unroll 4
  for (size_t i = 0; i < kWidth; ++i) {
    sum.row[i] = hn::MulAdd(b.row[i], t, a.row[i] * s);
  }
  return sum;
}

HWY_INLINE Floats Dot(const Quats& a, const Quats& b) {
  return hn::MulAdd(a.row[1], b.row[1], a.row[0] * b.row[0]) +
         hn::MulAdd(a.row[3], b.row[3], a.row[2] * b.row[2]);
}

template <size_t kWidth>
HWY_INLINE Rows<kWidth> Interpolate(const Rows<kWidth>& from,
                                    const Rows<kWidth>& to, const Mix& mix) {
  const Wide d;
  if constexpr (kWidth == kQuatWidth) {
    const Floats dot = Dot(from, to);
    const Floats x = hn::Abs(dot) - hn::Set(d, 1);
    Floats from_weight = hn::Set(d, mix.from_series[mix.terms]);
    Floats to_weight = hn::Set(d, mix.to_series[mix.terms]);
    for (int i = mix.terms - 1; i >= 0; --i) {
      from_weight = hn::MulAdd(from_weight, x, hn::Set(d, mix.from_series[i]));
      to_weight = hn::MulAdd(to_weight, x, hn::Set(d, mix.to_series[i]));
    }
    return Weigh(from, from_weight, to, hn::CopySign(to_weight, dot));
  } else {
    Rows<kWidth> between;
#pragma GCC unroll 4
    for (size_t i = 0; i < kWidth; ++i) {
      between.row[i] =
          hn::MulAdd(to.row[i] - from.row[i], hn::Set(d, mix.t), from.row[i]);
    }
    return between;
  }
}

// Of a bit for each lane of a block, those of the vector that starts at `lane`.
HWY_INLINE unsigned BitsFrom(unsigned lanes, size_t lane) {
  return (lanes >> lane) & ((1U << hn::Lanes(Wide())) - 1);
}

HWY_INLINE hn::Mask<Wide> ToMask(unsigned bits) {
  const std::array<uint8_t, 8> bytes = {static_cast<uint8_t>(bits),
                                        static_cast<uint8_t>(bits >> 8)};
  return hn::LoadMaskBits(Wide(), bytes.data());
}

// Writes `over` in the lanes that are `moved`, and `under` in the rest.
template <size_t kWidth>
HWY_INLINE void StoreRows(hn::Mask<Wide> moved, const Rows<kWidth>& over,
                          const Rows<kWidth>& under, float* pose) {
#pragma GCC unroll 4
  for (size_t i = 0; i < kWidth; ++i) {
    hn::Store(hn::IfThenElse(moved, over.row[i], under.row[i]), Wide(),
              pose + i * kMaxLanes);
  }
}

}  // namespace kinema::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif  // KINEMA_CORE_RIG_POSE_ROWS_INL_H_
