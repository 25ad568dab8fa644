#ifndef KINEMA_CORE_FLUID_WATER_WAVE_SUMS_H_
#define KINEMA_CORE_FLUID_WATER_WAVE_SUMS_H_

#include "core/fluid/water/shoaling.h"

namespace kinema::fluid {

// For each wave at one moment: its phase at the origin in turns, and its
// radians a second.
struct WaveClock {
  LaneArray<float> phases, frequencies;
};

struct WaveSum {
  // Of the water whose place of rest is the point.
  Vec3 shift, velocity;
  // How far the surface is bunched up, now and a moment ago; 1 makes a cusp.
  float bunching = 0, earlier_bunching = 0;
};

WaveSum SumWaves(const WaveTable& table, const WaveClock& clock, Vec2 point);

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_WATER_WAVE_SUMS_H_
