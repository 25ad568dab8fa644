#include "core/particles/particle_state.h"

#include <algorithm>

namespace kinema {

void Vec3Arrays::Fields(FieldVisitor& visit) {
  visit("x", axes[0]);
  visit("y", axes[1]);
  visit("z", axes[2]);
}

void ParticleState::Resize(size_t count, bool mortal) {
  for (LaneArray<float>& axis : positions.axes) axis.resize(count);
  for (LaneArray<float>& axis : velocities.axes) axis.resize(count);
  ids.resize(count);
  born.resize(mortal ? count : 0);
  expires.resize(mortal ? count : 0);
}

bool ParticleState::HasMatchingSizes(bool mortal) const {
  const auto matches = [&](const auto& array) {
    return array.size() == size();
  };
  return std::ranges::all_of(positions.axes, matches) &&
         std::ranges::all_of(velocities.axes, matches) &&
         born.size() == (mortal ? size() : 0) && expires.size() == born.size();
}

void ParticleState::RemoveExpired(size_t first, int64_t step) {
  if (expires.empty()) return;
  const auto now = static_cast<uint32_t>(step);
  size_t count = size();
  for (size_t i = first; i < count;) {
    if (static_cast<int32_t>(expires[i] - now) > 0) {
      ++i;
      continue;
    }
    --count;
    positions.Set(i, positions.Get(count));
    velocities.Set(i, velocities.Get(count));
    ids[i] = ids[count];
    born[i] = born[count];
    expires[i] = expires[count];
  }
  Resize(count, /*mortal=*/true);
}

void ParticleState::Fields(FieldVisitor& visit) {
  visit.Within("positions", [&] { positions.Fields(visit); });
  visit.Within("velocities", [&] { velocities.Fields(visit); });
  visit("ids", ids);
  visit("born", born);
  visit("expires", expires);
  visit("next_id", next_id);
  visit("owed", owed);
  visit("dropped", dropped);
}

}  // namespace kinema
