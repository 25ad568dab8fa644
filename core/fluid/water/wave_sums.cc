#include "core/fluid/water/wave_sums.h"

#include <array>
#include <numeric>

// Highway includes this file again for each target.
// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/fluid/water/wave_sums.cc"
#include "hwy/foreach_target.h"
#include "hwy/highway.h"
#include "core/base/simd-inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace kinema::HWY_NAMESPACE {

using fluid::WaveTable;

// Each of kMaxLanes sums has the same waves at any width, and so the same bits.
fluid::WaveSum SumWaveLanes(const WaveTable& table,
                            const fluid::WaveClock& clock, Vec2 point) {
  const Wide d;
  const fluid::Plan::Spot spot = table.plan.SpotOf(point);
  const std::array corners = {table.At(spot.first), table.At(spot.first + 1),
                              table.At(spot.first + spot.row),
                              table.At(spot.first + spot.row + 1)};
  const auto across = hn::Set(d, spot.share.x),
             along = hn::Set(d, spot.share.y);
  alignas(kVectorBytes) std::array<std::array<float, kMaxLanes>, 8> sums = {};
  for (size_t i = 0; i < table.width; i += hn::Lanes(d)) {
    const auto read = [&](WaveTable::Column column) HWY_ATTR {
      const auto at = [&](int corner) HWY_ATTR {
        return hn::Load(d, corners[corner] + column * table.width + i);
      };
      const auto near = hn::MulAdd(at(1) - at(0), across, at(0));
      const auto far = hn::MulAdd(at(3) - at(2), across, at(2));
      return hn::MulAdd(far - near, along, near);
    };
    const auto add = [&](int sum, hn::Vec<Wide> a, hn::Vec<Wide> b) HWY_ATTR {
      float* to = &sums[sum][i % kMaxLanes];
      hn::Store(hn::MulAdd(a, b, hn::Load(d, to)), d, to);
    };
    const auto turns = hn::MulAdd(
        hn::Load(d, &table.along_x[i]), hn::Set(d, point.x),
        hn::MulAdd(hn::Load(d, &table.along_z[i]), hn::Set(d, point.y),
                   read(WaveTable::kDelay) + hn::Load(d, &clock.phases[i])));
    const auto sine = SinOfTurns(d, turns);
    const auto cosine = SinOfTurns(d, turns + hn::Set(d, 0.25F));
    const auto frequency = hn::Load(d, &clock.frequencies[i]);
    const auto amplitude = read(WaveTable::kAmplitude);
    const auto sway_x = read(WaveTable::kSwayX),
               sway_z = read(WaveTable::kSwayZ);
    const auto steepness = read(WaveTable::kSteepness);
    add(0, sway_x, hn::Neg(sine));
    add(1, amplitude, cosine);
    add(2, sway_z, hn::Neg(sine));
    add(3, sway_x, cosine * frequency);
    add(4, amplitude, sine * frequency);
    add(5, sway_z, cosine * frequency);
    add(6, steepness, cosine);
    // An eighth of a period ago.
    add(7, steepness, (cosine - sine) * hn::Set(d, 0.7071F));
  }
  const auto total = [&](int sum) {
    return std::accumulate(sums[sum].begin(), sums[sum].end(), 0.0F);
  };
  return {{total(0), total(1), total(2)},
          {total(3), total(4), total(5)},
          total(6),
          total(7)};
}

}  // namespace kinema::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kinema {

HWY_EXPORT(SumWaveLanes);

fluid::WaveSum fluid::SumWaves(const WaveTable& table, const WaveClock& clock,
                               Vec2 point) {
  return HWY_DYNAMIC_DISPATCH(SumWaveLanes)(table, clock, point);
}

}  // namespace kinema
#endif  // HWY_ONCE
