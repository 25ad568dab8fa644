#include "core/agents/crowd/approach.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

// Highway includes this file again for each target.
// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/agents/crowd/approach.cc"
#include "hwy/foreach_target.h"
#include "hwy/highway.h"
#include "core/agents/crowd/lanes-inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace kinema::agents::HWY_NAMESPACE {
namespace {

HWY_INLINE Flats AllAt(Flat point) { return {All(point.x), All(point.z)}; }

// As Area::Nearest.
HWY_INLINE simd::Lanes4<Wide> ApproachTo(const Area& area, const Flats& at) {
  const std::span<const Flat> corners = area.corners();
  Mask inside = hn::FirstN(Wide(), corners.size() > 2 ? kMaxLanes : 0);
  Flats nearest = at;
  Floats least = All(kInfinity);
  for (size_t i = 0, last = corners.size() - 1; i < corners.size();
       last = i++) {
    const Flat edge = corners[i] - corners[last];
    const Flats from = at - AllAt(corners[last]), along = AllAt(edge);
    inside = hn::And(inside, Dot(RightOf(along), from) >= All(0));
    const Floats share = Dot(from, along) * All(1 / (Dot(edge, edge) + 1e-20F));
    const Flats on =
        Along(AllAt(corners[last]), along, hn::Min(Positive(share), All(1)));
    const Floats square = Dot(on - at, on - at);
    nearest = Choose(square < least, on, nearest);
    least = hn::Min(square, least);
  }
  const Floats distance = hn::Sqrt(least);
  const Mask there = hn::Or(inside, distance <= All(area.margin() + 1e-12F));
  const Flats way =
      Choose(there, AllAt({}), (nearest - at) * (All(1) / distance));
  nearest = Choose(there, at, Along(nearest, way, All(-area.margin())));
  return {{nearest.x, nearest.z, way.x}, way.z};
}

void ApproachAreas(std::span<const Area* const> areas,
                   std::span<Approach> approaches) {
  for (size_t first = 0; first < areas.size(); first += hn::Lanes(Wide())) {
    const size_t count = std::min(hn::Lanes(Wide()), areas.size() - first);
    const auto at = simd::GatherRows(Wide(), [&](size_t lane) {
      return &approaches[first + std::min(lane, count - 1)].nearest.x;
    });
    // Mostly, all lanes have one area.
    for (uint32_t left = (1U << count) - 1; left != 0;) {
      const Area* area = areas[first + std::countr_zero(left)];
      std::array<Approach, kMaxLanes> found;
      if (area != nullptr) {
        simd::ScatterRows(ApproachTo(*area, {at.xyz.x, at.xyz.y}),
                          [&](size_t lane) { return &found[lane].nearest.x; });
      }
      for (size_t lane = 0; lane < count; ++lane) {
        if (areas[first + lane] != area) continue;
        left &= ~(1U << lane);
        if (area != nullptr) approaches[first + lane] = found[lane];
      }
    }
  }
}

}  // namespace
}  // namespace kinema::agents::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kinema::agents {

HWY_EXPORT(ApproachAreas);

void FindApproaches(std::span<const Area* const> areas,
                    std::span<Approach> approaches) {
  HWY_DYNAMIC_DISPATCH(ApproachAreas)(areas, approaches);
}

}  // namespace kinema::agents
#endif
