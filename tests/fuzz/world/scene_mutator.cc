// Has libFuzzer change a Scene's fields in place of its bytes.

#include <cstddef>
#include <cstdint>

#include "core/base/random.h"
#include "tests/fuzz/world/random_scene.h"

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size,
                                          size_t most, unsigned seed) {
  kinema::v1::Scene scene;
  if (!scene.ParseFromArray(data, static_cast<int>(size))) scene.Clear();
  kinema::Random random(seed, 0, 0, 0);
  kinema::fuzz::Mutate(scene, kinema::fuzz::Magnitudes::kAny, random);
  return scene.SerializeToArray(data, static_cast<int>(most))
             ? scene.ByteSizeLong()
             : size;
}
