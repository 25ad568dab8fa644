// Three-vectors of SIMD lanes. Highway compiles this once for each target.
//
// Every operation works lane by lane and names its fused multiply-adds, so its
// results are the same at any vector width.

#if defined(KINEMA_CORE_BASE_SIMD_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef KINEMA_CORE_BASE_SIMD_INL_H_
#undef KINEMA_CORE_BASE_SIMD_INL_H_
#else
#define KINEMA_CORE_BASE_SIMD_INL_H_
#endif

#include "core/base/lanes.h"
#include "core/base/math.h"
#include "core/base/transform.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace kinema::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Tags for as many floats as fit in a vector, and for one.
using Wide = hn::CappedTag<float, kMaxLanes>;
using Single = hn::CappedTag<float, 1>;

template <typename D>
struct Lanes3 {
  hn::Vec<D> x, y, z;
};

template <typename D>
HWY_INLINE Lanes3<D> Splat(D d, Vec3 v) {
  return {hn::Set(d, v.x), hn::Set(d, v.y), hn::Set(d, v.z)};
}

template <typename D>
HWY_INLINE Vec3 FirstLane(const Lanes3<D>& v) {
  return {hn::GetLane(v.x), hn::GetLane(v.y), hn::GetLane(v.z)};
}

template <typename D>
HWY_INLINE Lanes3<D> Plus(const Lanes3<D>& a, const Lanes3<D>& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}

template <typename D>
HWY_INLINE Lanes3<D> Minus(const Lanes3<D>& a, const Lanes3<D>& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}

template <typename D>
HWY_INLINE Lanes3<D> Times(const Lanes3<D>& a, hn::Vec<D> s) {
  return {a.x * s, a.y * s, a.z * s};
}

template <typename D>
HWY_INLINE Lanes3<D> Least(const Lanes3<D>& a, const Lanes3<D>& b) {
  return {hn::Min(a.x, b.x), hn::Min(a.y, b.y), hn::Min(a.z, b.z)};
}

template <typename D>
HWY_INLINE Lanes3<D> Greatest(const Lanes3<D>& a, const Lanes3<D>& b) {
  return {hn::Max(a.x, b.x), hn::Max(a.y, b.y), hn::Max(a.z, b.z)};
}

// a + b * s
template <typename D>
HWY_INLINE Lanes3<D> AddScaled(const Lanes3<D>& a, const Lanes3<D>& b,
                               hn::Vec<D> s) {
  return {hn::MulAdd(b.x, s, a.x), hn::MulAdd(b.y, s, a.y),
          hn::MulAdd(b.z, s, a.z)};
}

template <typename D>
HWY_INLINE hn::Vec<D> Dot(const Lanes3<D>& a, const Lanes3<D>& b) {
  return hn::MulAdd(a.z, b.z, hn::MulAdd(a.y, b.y, a.x * b.x));
}

template <typename D>
HWY_INLINE Lanes3<D> Cross(const Lanes3<D>& a, const Lanes3<D>& b) {
  return {hn::NegMulAdd(a.z, b.y, a.y * b.z),
          hn::NegMulAdd(a.x, b.z, a.z * b.x),
          hn::NegMulAdd(a.y, b.x, a.x * b.y)};
}

template <typename D>
HWY_INLINE Lanes3<D> Select(hn::Mask<D> mask, const Lanes3<D>& yes,
                            const Lanes3<D>& no) {
  return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.y, no.y),
          hn::IfThenElse(mask, yes.z, no.z)};
}

template <typename D>
HWY_INLINE Lanes3<D> TransformPoint(D d, const Affine& a, const Lanes3<D>& p) {
  Lanes3<D> result = AddScaled(Splat(d, a.origin), Splat(d, a.x), p.x);
  result = AddScaled(result, Splat(d, a.y), p.y);
  return AddScaled(result, Splat(d, a.z), p.z);
}

// sin(2 pi turns), to 1e-6.
template <typename D>
HWY_INLINE hn::Vec<D> SinOfTurns(D d, hn::Vec<D> turns) {
  const auto wrapped = turns - hn::Round(turns);
  const auto size = hn::Abs(wrapped);
  const auto x = hn::CopySign(hn::Min(size, hn::Set(d, 0.5F) - size), wrapped) *
                 hn::Set(d, 2 * kPi);
  const auto x2 = x * x;
  auto series = hn::Set(d, -1.0F / 39916800);
  for (const float term :
       {1.0F / 362880, -1.0F / 5040, 1.0F / 120, -1.0F / 6, 1.0F}) {
    series = hn::MulAdd(series, x2, hn::Set(d, term));
  }
  return series * x;
}

}  // namespace kinema::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif  // KINEMA_CORE_BASE_SIMD_INL_H_
