#include "core/world/field_samples.h"

#include <algorithm>
#include <array>

// Highway includes this file again for each target.
// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/world/field_samples.cc"
#include "hwy/foreach_target.h"
#include "hwy/highway.h"
#include "core/world/force_fields-inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace kinema::HWY_NAMESPACE {

void SampleFieldLanes(const Forces& forces, float time,
                      std::span<const Vec3> points,
                      std::span<FieldSample> samples) {
  const Wide d;
  std::array<std::array<float, kMaxLanes>, 7> rows = {};
  const auto load = [&](int row)
                        HWY_ATTR { return hn::LoadU(d, rows[row].data()); };
  const auto store = [&](const Lanes3<Wide>& v, int row) HWY_ATTR {
    hn::StoreU(v.x, d, rows[row].data());
    hn::StoreU(v.y, d, rows[row + 1].data());
    hn::StoreU(v.z, d, rows[row + 2].data());
  };
  for (size_t first = 0; first < points.size(); first += hn::Lanes(d)) {
    const size_t count = std::min(hn::Lanes(d), points.size() - first);
    for (size_t i = 0; i < count; ++i) {
      for (int axis = 0; axis < 3; ++axis)
        rows[axis][i] = points[first + i][axis];
    }
    const ForceLanes<Wide> sum =
        SampleForces(d, forces, {load(0), load(1), load(2)}, hn::Set(d, time));
    store(sum.acceleration, 0);
    store(sum.wind, 3);
    hn::StoreU(sum.drag, d, rows[6].data());
    for (size_t i = 0; i < count; ++i) {
      samples[first + i] = {{rows[0][i], rows[1][i], rows[2][i]},
                            {rows[3][i], rows[4][i], rows[5][i]},
                            rows[6][i]};
    }
  }
}

}  // namespace kinema::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kinema {

HWY_EXPORT(SampleFieldLanes);

void SampleFields(const Forces& forces, float time,
                  std::span<const Vec3> points,
                  std::span<FieldSample> samples) {
  HWY_DYNAMIC_DISPATCH(SampleFieldLanes)(forces, time, points, samples);
}

}  // namespace kinema
#endif  // HWY_ONCE
