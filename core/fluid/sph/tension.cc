#include "core/fluid/sph/tension.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "core/fluid/sph/cell_rows.h"

// Highway includes this file again for each target.
// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/fluid/sph/tension.cc"
#include "hwy/foreach_target.h"
#include "hwy/highway.h"
#include "core/base/simd-inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace kinema::HWY_NAMESPACE {

// `around` has the x, y, z and strength of whole vectors of particles. Each of
// kMaxLanes sums has the same ones at any width, and so the same bits.
Vec3 SumAttraction(const std::array<LaneArray<float>, 4>& around, Vec3 place) {
  constexpr float kReach = 2 * fluid::CellSort::kCellWidth;
  const Wide d;
  const Lanes3<Wide> own = Splat(d, place);
  alignas(kVectorBytes) std::array<std::array<float, kMaxLanes>, 3> sums;
  for (size_t lane = 0; lane < kMaxLanes; lane += hn::Lanes(d)) {
    Lanes3<Wide> sum = Splat(d, {});
    for (size_t i = lane; i < around[0].size(); i += kMaxLanes) {
      const Lanes3<Wide> offset =
          Minus({hn::Load(d, &around[0][i]), hn::Load(d, &around[1][i]),
                 hn::Load(d, &around[2][i])},
                own);
      const auto left = hn::Max(
          hn::NegMulAdd(Dot(offset, offset), hn::Set(d, 1 / (kReach * kReach)),
                        hn::Set(d, 1)),
          hn::Zero(d));
      sum = AddScaled(sum, offset, left * left * hn::Load(d, &around[3][i]));
    }
    hn::Store(sum.x, d, &sums[0][lane]);
    hn::Store(sum.y, d, &sums[1][lane]);
    hn::Store(sum.z, d, &sums[2][lane]);
  }
  const auto total = [&](int axis) {
    return std::accumulate(sums[axis].begin(), sums[axis].end(), 0.0F);
  };
  return {total(0), total(1), total(2)};
}

}  // namespace kinema::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kinema {

HWY_EXPORT(SumAttraction);

float fluid::LongestSubstepForTension(const Pool& pool) {
  float longest = kInfinity;
  for (const Portion& portion : pool.portions) {
    if (portion.surface_tension == 0) continue;
    longest =
        std::min(longest, 0.2F * std::sqrt(portion.mass * pool.unit_mass() /
                                           portion.surface_tension));
  }
  return longest;
}

void fluid::ApplyTension(const CellSort& cells, float h, Crew& crew,
                         Pool& pool) {
  // Fitted to how fast drops wobble. Rayleigh's integral of the force
  // gives 26.8, of which the pressure's own reach takes some away.
  constexpr float kTensionOfUnitForce = 22.5F;
  if (LongestSubstepForTension(pool) == kInfinity) return;
  const float rate = h / (kTensionOfUnitForce * pool.unit_mass());
  const auto strength = [&](size_t i) {
    return std::sqrt(pool.PortionOf(i).surface_tension);
  };
  const auto attraction = HWY_DYNAMIC_DISPATCH(SumAttraction);
  const std::span<const uint64_t> keys = cells.keys();
  pool.ForChunks(crew, [&](size_t, size_t begin, size_t end, int) {
    CellRows<2> rows(cells, keys[begin]);
    std::array<LaneArray<float>, 4> around;
    for (size_t i = begin; i < end; ++i) {
      if (i == begin || keys[i] != keys[i - 1]) {
        const CellRows<2>::Runs& runs = rows.Around(keys[i]);
        size_t count = 0;
        for (const auto& [first, last] : runs) count += last - first;
        for (LaneArray<float>& numbers : around)
          numbers.assign(RoundUpToLanes(count), 0);
        count = 0;
        for (const auto& [first, last] : runs) {
          for (size_t j = first; j < last; ++j, ++count) {
            for (int axis = 0; axis < 3; ++axis)
              around[axis][count] = pool.places[j][axis];
            around[3][count] = strength(pool.portions.size() == 1 ? i : j);
          }
        }
      }
      pool.velocities[i] +=
          quad::Load(attraction(around, quad::Store(pool.places[i]))) *
          (rate * strength(i) / pool.places[i][3]);
    }
  });
}

}  // namespace kinema
#endif  // HWY_ONCE
