// Where a walker's feet go, as its node moves.

#ifndef KINEMA_CORE_FIGURE_FOOTSTEPS_H_
#define KINEMA_CORE_FIGURE_FOOTSTEPS_H_

#include <array>

#include "core/figure/gait.h"
#include "core/figure/scenery.h"

namespace kinema::figure {

// In world space.
struct Footsteps {
  using Scalar = float;
  static constexpr std::string_view kName = "walk";

  struct Foot {
    // Where it is flat in this stance, or will be in the next.
    Isometry flat;
    FootPose now, lifted;
    // The phase at which it was lifted, or 0 while it is down.
    float lifted_at = 0;
    // The height of the ground that it has left, and of that under it.
    float old_floor = 0, floor = 0;
  };

  float PhaseOf(int side) const {
    return std::fmod(phase + 0.5F * static_cast<float>(side), 1.0F);
  }

  Vec3 origin, velocity;
  float yaw = 0, turn_rate = 0;
  // Lagging, so that the gait changes smoothly.
  float speed = 0;
  // The left foot's.
  float phase = 0;
  // From 0 when it stands to 1 in a full stride.
  float vigor = 0;
  // The share of its motion that is forward.
  float forwardness = 1;
  // How far the pelvis is lowered for the legs to reach.
  float drop = 0, drop_rate = 0;
  float is_standing = 1;
  std::array<Foot, 2> feet;
  // Of the telescoping model.
  Vec3 mass_position, mass_velocity;
};

// A figure at its size in the world.
struct Walker {
  // Steps backward and sideways are shorter.
  GaitTiming TimingAt(float speed, float forwardness) const {
    return {speed, leg + ankle_height, stride * Lerp(0.55F, 1, forwardness)};
  }

  const Scenery& ground;
  std::array<Sole, 2> soles;
  std::array<Vec3, 2> sockets;
  float leg = 0, ankle_height = 0, stride = 1;
};

// With both feet under it.
Footsteps Standing(const Walker& walker, Vec3 origin, float yaw);

void AdvanceFootsteps(const Walker& walker, Vec3 origin, float yaw,
                      float seconds, Footsteps& steps);

}  // namespace kinema::figure

#endif  // KINEMA_CORE_FIGURE_FOOTSTEPS_H_
