// Reads a grid between its cells, at a vector of points. Highway compiles this
// once for each target.

#if defined(KINEMA_CORE_GEOMETRY_GRID_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef KINEMA_CORE_GEOMETRY_GRID_INL_H_
#undef KINEMA_CORE_GEOMETRY_GRID_INL_H_
#else
#define KINEMA_CORE_GEOMETRY_GRID_INL_H_
#endif

#include "core/base/simd-inl.h"
#include "core/geometry/grid_layout.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace kinema::HWY_NAMESPACE {

template <typename D>
struct GridSample {
  // The last two bound the values that it was blended from.
  hn::Vec<D> value, least, greatest;
};

// The eight cells around each point.
template <typename D>
class GridSpot {
 public:
  // Each coordinate is a whole number at a cell's value, and 0 at the first
  // ghost's. What is beyond the ghosts, or is no number, is taken to them.
  HWY_INLINE GridSpot(const GridLayout& layout, const Lanes3<D>& at)
      : layout_(layout), first_(hn::Zero(Whole())) {
    share_ = {Split(0, at.x), Split(1, at.y), Split(2, at.z)};
  }

  HWY_INLINE GridSample<D> Read(const float* values) const {
    const auto along_x = [&](const float* row) HWY_ATTR {
      return Blend(At(row), At(row + layout_.stride(0)), share_.x);
    };
    const auto along_y = [&](const float* sheet) HWY_ATTR {
      return Blend(along_x(sheet), along_x(sheet + layout_.stride(1)),
                   share_.y);
    };
    if (layout_.is_flat(2)) return along_y(values);
    return Blend(along_y(values), along_y(values + layout_.stride(2)),
                 share_.z);
  }

 private:
  using Whole = hn::RebindToSigned<D>;

  HWY_INLINE hn::Vec<D> Split(int axis, hn::Vec<D> at) {
    const D d;
    const auto last = hn::Set(d, static_cast<float>(layout_.cells(axis)));
    const auto within =
        hn::Min(hn::IfThenElseZero(at > hn::Zero(d), at), last + hn::Set(d, 1));
    const auto low = hn::Min(hn::Floor(within), last);
    first_ =
        first_ +
        hn::Mul(hn::ConvertTo(Whole(), low),
                hn::Set(Whole(), static_cast<int32_t>(layout_.stride(axis))));
    return within - low;
  }

  HWY_INLINE GridSample<D> At(const float* values) const {
    const auto value = hn::GatherIndex(D(), values, first_);
    return {value, value, value};
  }

  static HWY_INLINE GridSample<D> Blend(const GridSample<D>& a,
                                        const GridSample<D>& b,
                                        hn::Vec<D> share) {
    return {hn::MulAdd(b.value - a.value, share, a.value),
            hn::Min(a.least, b.least), hn::Max(a.greatest, b.greatest)};
  }

  const GridLayout& layout_;
  hn::Vec<Whole> first_;
  Lanes3<D> share_;
};

}  // namespace kinema::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif  // KINEMA_CORE_GEOMETRY_GRID_INL_H_
