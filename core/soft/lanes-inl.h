// The arithmetic that the kernels are written in. Highway compiles this once
// for each target.

#if defined(KINEMA_CORE_SOFT_LANES_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef KINEMA_CORE_SOFT_LANES_INL_H_
#undef KINEMA_CORE_SOFT_LANES_INL_H_
#else
#define KINEMA_CORE_SOFT_LANES_INL_H_
#endif

#include <cstddef>
#include <cstdint>

#include "core/base/rows-inl.h"
#include "core/soft/rows.h"
#include "hwy/highway.h"

// For a lambda that takes or gives vectors, which a call would spill.
#undef KINEMA_LANE_LAMBDA
#define KINEMA_LANE_LAMBDA HWY_ATTR __attribute__((always_inline))

HWY_BEFORE_NAMESPACE();
namespace kinema::soft::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
namespace simd = kinema::HWY_NAMESPACE;

using Tag = simd::Wide;
using V = hn::Vec<Tag>;
using M = hn::Mask<Tag>;
using V3 = simd::Lanes3<Tag>;
using V4 = simd::Lanes4<Tag>;
inline constexpr size_t kLanes = hn::MaxLanes(Tag());

HWY_INLINE V All(float value) { return hn::Set(Tag(), value); }
HWY_INLINE V3 All(Vec3 value) { return simd::Splat(Tag(), value); }
HWY_INLINE V Zero() { return hn::Zero(Tag()); }
HWY_INLINE V3 Zero3() { return {Zero(), Zero(), Zero()}; }
HWY_INLINE bool Any(M mask) { return !hn::AllFalse(Tag(), mask); }

// A bit for each lane.
HWY_INLINE uint32_t BitsOf(M mask) {
  std::array<uint8_t, 8> bytes = {};
  hn::StoreMaskBits(Tag(), mask, bytes.data());
  return bytes[0] | bytes[1] << 8;
}

HWY_INLINE V3 operator+(const V3& a, const V3& b) { return Plus(a, b); }
HWY_INLINE V3 operator-(const V3& a, const V3& b) { return Minus(a, b); }
HWY_INLINE V3 operator*(const V3& a, V s) { return Times(a, s); }

// a - b * s
HWY_INLINE V3 LessScaled(const V3& a, const V3& b, V s) {
  return {hn::NegMulAdd(b.x, s, a.x), hn::NegMulAdd(b.y, s, a.y),
          hn::NegMulAdd(b.z, s, a.z)};
}

// Never zero, so that it can be divided by.
HWY_INLINE V Norm(const V3& v) { return hn::Sqrt(Dot(v, v) + All(1e-30F)); }

HWY_INLINE V Clamped(V value, V least, V most) {
  return hn::Min(hn::Max(value, least), most);
}

// Around the boxes of all lanes.
HWY_INLINE Bounds Reduced(const V3& low, const V3& high) {
  const auto least = [](V v) HWY_ATTR {
    return hn::GetLane(hn::MinOfLanes(Tag(), v));
  };
  const auto most = [](V v) HWY_ATTR {
    return hn::GetLane(hn::MaxOfLanes(Tag(), v));
  };
  return {{least(low.x), least(low.y), least(low.z)},
          {most(high.x), most(high.y), most(high.z)}};
}

// The quaternions that turn by `b`, then by `a`.
HWY_INLINE V4 Product(const V4& a, const V4& b) {
  return {AddScaled(AddScaled(Cross(a.xyz, b.xyz), b.xyz, a.w), a.xyz, b.w),
          hn::MulSub(a.w, b.w, Dot(a.xyz, b.xyz))};
}
HWY_INLINE V4 Reversed(const V4& q) { return {Zero3() - q.xyz, q.w}; }
HWY_INLINE V4 Unit(const V4& q) {
  const V inverse = All(1) / hn::Sqrt(hn::MulAdd(q.w, q.w, Dot(q.xyz, q.xyz)));
  return {q.xyz * inverse, q.w * inverse};
}

// The multiplier for each unit of a constraint's error, in one pass of XPBD
// (Macklin et al., "Small Steps in Physics Simulation", 2019). `spring` is the
// stiffness times the substep squared, and `give` the inverse mass along the
// gradient. A Gauss-Seidel pass adds a compliance of `give / 2` of its own.
// Leaving that out makes the stiffness right at any substep that resolves it.
HWY_INLINE V Gain(V spring, V give) {
  const V load = spring * give;
  return spring / hn::Max(hn::MulAdd(load, All(0.5F), All(1)), load);
}

// One vector's worth of a block's lanes.
struct Slice {
  HWY_INLINE V operator()(const Row& row) const {
    return hn::Load(Tag(), row.data() + first);
  }
  HWY_INLINE V3 operator()(const Row3& rows) const {
    return {(*this)(rows.x), (*this)(rows.y), (*this)(rows.z)};
  }
  HWY_INLINE V4 operator()(const QuatRows& rows) const {
    return {(*this)(rows.xyz), (*this)(rows.w)};
  }
  HWY_INLINE void Put(Row& row, V value) const {
    hn::Store(value, Tag(), row.data() + first);
  }
  HWY_INLINE void Put(Row3& rows, const V3& value) const {
    Put(rows.x, value.x);
    Put(rows.y, value.y);
    Put(rows.z, value.z);
  }
  HWY_INLINE void Put(QuatRows& rows, const V4& value) const {
    Put(rows.xyz, value.xyz);
    Put(rows.w, value.w);
  }

  HWY_INLINE V4 Gather(const PointRow* rows, const PointLanes& points) const {
    return simd::GatherRows(
        Tag(), [&](size_t lane) { return points.In(rows, first + lane); });
  }
  HWY_INLINE void Scatter(const V4& value, PointRow* rows,
                          const PointLanes& points) const {
    simd::ScatterRows(
        value, [&](size_t lane) { return points.In(rows, first + lane); });
  }
  // The same for the points of a block of consecutive ones.
  HWY_INLINE V4 Gather(const PointRow* rows, size_t block) const {
    V4 value;
    hn::LoadInterleaved4(Tag(), &rows[block * kWidth + first].xyz.x,
                         value.xyz.x, value.xyz.y, value.xyz.z, value.w);
    return value;
  }
  HWY_INLINE void Scatter(const V4& value, PointRow* rows, size_t block) const {
    hn::StoreInterleaved4(value.xyz.x, value.xyz.y, value.xyz.z, value.w, Tag(),
                          &rows[block * kWidth + first].xyz.x);
  }

  size_t first = 0;
};

}  // namespace kinema::soft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif  // KINEMA_CORE_SOFT_LANES_INL_H_
