// Small scenes that between them hold every family, for tests to vary.

#ifndef KINEMA_TESTS_FUZZ_WORLD_SAMPLES_H_
#define KINEMA_TESTS_FUZZ_WORLD_SAMPLES_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "kinema/v1/scene.pb.h"
#include "server/scene/asset_library.h"
#include "server/scene/limits.h"
#include "server/scene/loader.h"

namespace kinema::fuzz {

struct Sample {
  std::string name;
  v1::Scene scene;
};

// Those of tests/stored/scenes and tests/fuzz/world/scenes.
const std::vector<Sample>& Samples();

// Whether it fits a skeleton into a mesh, which dwarfs all other loading.
bool IsSlowToLoad(const v1::Scene& scene);

// The files of examples/assets, which scenes name as `assets/NAME`.
scene::AssetLibrary& SampleFiles();

// They keep a step short.
inline constexpr scene::Limits kSmallWorld = {.nodes = 40,
                                              .world_bytes = 40'000'000};

absl::StatusOr<scene::LoadedScene> Load(
    const v1::Scene& scene, const scene::Limits& limits = kSmallWorld);

}  // namespace kinema::fuzz

#endif  // KINEMA_TESTS_FUZZ_WORLD_SAMPLES_H_
