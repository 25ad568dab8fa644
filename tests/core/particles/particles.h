// The particles of a test's world, whose emitter is called `p`.

#ifndef KINEMA_TESTS_CORE_PARTICLES_PARTICLES_H_
#define KINEMA_TESTS_CORE_PARTICLES_PARTICLES_H_

#include <string_view>
#include <utility>
#include <vector>

#include "core/base/math.h"
#include "fmt/core.h"
#include "tests/support/matchers.h"
#include "tests/support/scenes.h"

namespace kinema::test {

// Each `$0`, `$1` and so on in the scene stands for an argument.
TestWorld Load(std::string_view scene, const std::vector<std::string>& values);

template <typename... Args>
TestWorld Scene(std::string_view scene, const Args&... args) {
  return Load(scene, {fmt::format("{}", args)...});
}

struct Particle {
  Vec3 position, velocity;
};

// In order of birth.
std::vector<Particle> Particles(TestWorld& world, std::string_view node = "p");

inline Particle Only(TestWorld& world) { return Particles(world).at(0); }

}  // namespace kinema::test

#endif  // KINEMA_TESTS_CORE_PARTICLES_PARTICLES_H_
