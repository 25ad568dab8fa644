// Scenes made from the schema. The compiler is the judge of what is valid, so
// nothing here knows what a field means.

#ifndef KINEMA_TESTS_FUZZ_WORLD_RANDOM_SCENE_H_
#define KINEMA_TESTS_FUZZ_WORLD_RANDOM_SCENE_H_

#include <cstdint>

#include "core/base/random.h"
#include "kinema/v1/scene.pb.h"

namespace kinema::fuzz {

enum class Magnitudes : uint8_t {
  // From a hundredth to a hundred or so.
  kOrdinary,
  // Also vast, minute and not finite.
  kAny,
};

// Sets, changes or clears one field, anywhere in the scene. Words and whole
// messages are borrowed from the samples.
void Mutate(v1::Scene& scene, Magnitudes magnitudes, Random& random);

// A sample, or two together, after those of many mutations that left it valid.
v1::Scene RandomValidScene(uint64_t seed);

}  // namespace kinema::fuzz

#endif  // KINEMA_TESTS_FUZZ_WORLD_RANDOM_SCENE_H_
