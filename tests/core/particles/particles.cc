#include "tests/core/particles/particles.h"

#include <map>
#include <string>

#include "core/particles/particle_state.h"

namespace kinema::test {

TestWorld Load(std::string_view scene, const std::vector<std::string>& values) {
  std::string text;
  for (size_t i = 0; i < scene.size(); ++i) {
    if (scene[i] == '$') {
      text += values.at(scene[++i] - '0');
    } else {
      text += scene[i];
    }
  }
  return Must(TestWorld::FromText(text));
}

std::vector<Particle> Particles(TestWorld& world, std::string_view node) {
  const int index = Must(world.world().model().FindNode(node));
  const auto& state =
      world.world().state().nodes[index].pieces.Get<ParticleState>();
  std::map<uint32_t, Particle> by_id;
  for (size_t i = 0; i < state.size(); ++i) {
    by_id[state.ids[i]] = {state.positions.Get(i), state.velocities.Get(i)};
  }
  std::vector<Particle> particles;
  particles.reserve(by_id.size());
  for (const auto& [id, particle] : by_id) particles.push_back(particle);
  return particles;
}

}  // namespace kinema::test
