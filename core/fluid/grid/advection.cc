#include "core/fluid/grid/advection.h"

#include <algorithm>

// Highway includes this file again for each target.
// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/fluid/grid/advection.cc"
#include "hwy/foreach_target.h"
#include "hwy/highway.h"
#include "core/geometry/grid-inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace kinema::HWY_NAMESPACE {
namespace {

using fluid::Current;

HWY_INLINE Lanes3<Wide> CoordinatesOf(const GridLayout& layout, size_t index) {
  const Wide d;
  const auto width = static_cast<uint32_t>(layout.padded(0));
  const auto height = static_cast<uint32_t>(layout.padded(1));
  const uint32_t row = static_cast<uint32_t>(index) / width,
                 layer = row / height;
  const auto carry = [&](hn::Vec<Wide>& at, uint32_t count) HWY_ATTR {
    const auto size = static_cast<float>(count);
    const auto over = hn::Floor((at + hn::Set(d, 0.5F)) * hn::Set(d, 1 / size));
    at = hn::NegMulAdd(over, hn::Set(d, size), at);
    return over;
  };
  auto x = hn::Iota(d, static_cast<float>(index - size_t{row} * width));
  auto y =
      hn::Set(d, static_cast<float>(row - layer * height)) + carry(x, width);
  const auto z = hn::Set(d, static_cast<float>(layer)) + carry(y, height);
  return {x, y, z};
}

// In cells, how far the flow goes from here in the time `scale`, which may be
// negative. From a centre it never goes through a closed face.
HWY_INLINE Lanes3<Wide> DriftAt(const Current& current, int axis, size_t i,
                                float scale) {
  const Wide d;
  const auto along = [&](int way) HWY_ATTR {
    const ptrdiff_t next = current.layout.stride(way);
    const float* low = current.velocities[way].data() + i;
    if (way == axis) return hn::LoadU(d, low) * hn::Set(d, scale);
    const auto sum = hn::LoadU(d, low) + hn::LoadU(d, low + next);
    if (axis != fluid::kCenters) {
      low -= current.layout.stride(axis);
      return (sum + (hn::LoadU(d, low) + hn::LoadU(d, low + next))) *
             hn::Set(d, scale / 4);
    }
    const auto drift = sum * hn::Set(d, scale / 2);
    const float* open = current.openings[way].data() + i;
    return drift * hn::IfThenElse(drift < hn::Zero(d), hn::LoadU(d, open),
                                  hn::LoadU(d, open + next));
  };
  return {along(0), along(1), along(2)};
}

}  // namespace

void CarryLanes(const Current& current, int axis, const float* values,
                const std::array<float*, 3>& out, size_t begin, size_t end) {
  const Wide d;
  for (size_t i = begin; i < end; i += hn::Lanes(d)) {
    const GridSpot<Wide> spot(current.layout,
                              Plus(CoordinatesOf(current.layout, i),
                                   DriftAt(current, axis, i, -current.scale)));
    const auto [value, least, greatest] = spot.Read(values);
    hn::StoreU(value, d, out[0] + i);
    hn::StoreU(least, d, out[1] + i);
    hn::StoreU(greatest, d, out[2] + i);
  }
}

void CorrectLanes(const Current& current, int axis, float* values,
                  const std::array<float*, 3>& carried, size_t begin,
                  size_t end) {
  const Wide d;
  for (size_t i = begin; i < end; i += hn::Lanes(d)) {
    const auto least = hn::LoadU(d, carried[1] + i);
    const auto greatest = hn::LoadU(d, carried[2] + i);
    auto value = hn::LoadU(d, carried[0] + i);
    if (!hn::AllTrue(d, least == greatest)) {
      const GridSpot<Wide> spot(current.layout,
                                Plus(CoordinatesOf(current.layout, i),
                                     DriftAt(current, axis, i, current.scale)));
      value = hn::MulAdd(hn::LoadU(d, values + i) - spot.Read(carried[0]).value,
                         hn::Set(d, 0.5F), value);
    }
    // Adding zero leaves no -0, which would depend on the other lanes.
    hn::StoreU(hn::Min(hn::Max(value, least), greatest) + hn::Zero(d), d,
               values + i);
  }
}

}  // namespace kinema::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kinema {

HWY_EXPORT(CarryLanes);
HWY_EXPORT(CorrectLanes);

void fluid::Advection::Carry(const Current& current, int axis, Crew& crew,
                             Field& values) {
  for (Field* field : {&carried_, &least_, &greatest_})
    field->resize(values.size());
  const Stretch all(current.layout, axis);
  const auto first = static_cast<ptrdiff_t>(all.first);
  const auto last = static_cast<ptrdiff_t>(all.first + all.count);
  std::copy(values.begin(), values.begin() + first, carried_.begin());
  std::copy(values.begin() + last, values.end(), carried_.begin() + last);
  const std::array out = {carried_.data(), least_.data(), greatest_.data()};
  const auto carry = HWY_DYNAMIC_DISPATCH(CarryLanes);
  const auto correct = HWY_DYNAMIC_DISPATCH(CorrectLanes);
  all.ForChunks(crew, [&](size_t, size_t begin, size_t end) {
    carry(current, axis, values.data(), out, begin, end);
  });
  all.ForChunks(crew, [&](size_t, size_t begin, size_t end) {
    correct(current, axis, values.data(), out, begin, end);
  });
}

}  // namespace kinema
#endif  // HWY_ONCE
