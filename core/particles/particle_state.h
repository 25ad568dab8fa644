#ifndef KINEMA_CORE_PARTICLES_PARTICLE_STATE_H_
#define KINEMA_CORE_PARTICLES_PARTICLE_STATE_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "core/base/fields.h"
#include "core/base/lanes.h"
#include "core/base/math.h"

namespace kinema {

// Three-vectors, with an array for each axis.
struct Vec3Arrays {
  std::array<LaneArray<float>, 3> axes;

  Vec3 Get(size_t i) const { return {axes[0][i], axes[1][i], axes[2][i]}; }
  void Set(size_t i, Vec3 value) {
    for (int axis = 0; axis < 3; ++axis) axes[axis][i] = value[axis];
  }
  void Fields(FieldVisitor& visit);
};

// One emitter's particles, in world space: a piece of State.
struct ParticleState {
  static constexpr std::string_view kName = "particles";

  Vec3Arrays positions, velocities;
  std::vector<uint32_t> ids;
  // The steps of birth and of death, modulo 2^32. Empty without a lifetime.
  std::vector<uint32_t> born, expires;

  uint32_t next_id = 0;
  // The part of a particle that the steady flow is yet to give, times the
  // world's rate, which keeps whole rates exact.
  double owed = 0;
  double dropped = 0;

  size_t size() const { return ids.size(); }
  void Resize(size_t count, bool mortal);
  bool HasMatchingSizes(bool mortal) const;

  // Removes those from `first` on whose time is up. The last fills each gap.
  void RemoveExpired(size_t first, int64_t step);

  void Fields(FieldVisitor& visit);
};

}  // namespace kinema

#endif  // KINEMA_CORE_PARTICLES_PARTICLE_STATE_H_
