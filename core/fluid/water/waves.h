// Trains of small waves, by Airy's theory.

#ifndef KINEMA_CORE_FLUID_WATER_WAVES_H_
#define KINEMA_CORE_FLUID_WATER_WAVES_H_

#include <vector>

#include "core/base/math.h"
#include "core/base/random.h"

namespace kinema::fluid {

// As it is in deep water.
struct Wave {
  double wavelength = 0;
  float amplitude = 0;
  // Of unit length, as (x, z).
  Vec2 direction;
  // In turns.
  float phase = 0;
};

// As (x, z): 0 is +X, and a quarter turn is -Z.
Vec2 HeadingOf(float radians);

struct Dispersion {
  // For waves whose number, in radians a metre, would be `deep` in deep water.
  Dispersion(double deep, double depth);

  double number;
  // The speed of their energy, as a share of that in deep water.
  double group_share;
};

// On Earth.
struct WindSea {
  double PeakWavelength() const;

  float speed = 0, direction = 0, spread = 0;
  float shortest_wavelength = 0;
};

// A fully grown sea (Pierson and Moskowitz, 1964), without the waves that are
// too short. Each has the energy of its band.
std::vector<Wave> RaiseWaves(const WindSea& sea, int count, Random random);

}  // namespace kinema::fluid

#endif  // KINEMA_CORE_FLUID_WATER_WAVES_H_
