// What the depth does to each wave, at the vertices of a plan.

#ifndef KINEMA_CORE_FLUID_WATER_SHOALING_H_
#define KINEMA_CORE_FLUID_WATER_SHOALING_H_

#include <cstddef>
#include <span>
#include <vector>

#include "core/base/lanes.h"
#include "core/fluid/water/water.h"
#include "core/fluid/water/waves.h"

namespace kinema::fluid {

// A wave's phase follows from the eikonal equation and its height from the flux
// of its energy, so it slows, turns toward the shallows, grows, and leaves a
// lee behind land. Waves have their given directions where the water is
// deepest.
struct WaveTable {
  enum Column : size_t {
    // In turns, beyond that of the plane wave.
    kDelay,
    kAmplitude,
    // The sideways amplitude, along X and Z, and that times the wave number.
    kSwayX,
    kSwayZ,
    kSteepness,
    kColumnCount,
  };

  // `depths` are 0 on land. Waves fade as they get as short as `shortest`.
  WaveTable(const Plan& vertices, std::span<const float> depths,
            std::span<const Wave> waves, float shortest);

  // Each column in turn, with a number for each wave.
  const float* At(size_t vertex) const {
    return &numbers[vertex * kColumnCount * width];
  }

  Plan plan;
  // The waves, and then none up to a whole vector.
  size_t width;
  LaneArray<float> numbers;
  // Of the plane waves, in turns a metre.
  LaneArray<float> along_x, along_z;
  // For each vertex, the root of the sum of the squares of a column.
  std::vector<float> amplitudes, steepnesses;
};

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_WATER_SHOALING_H_
