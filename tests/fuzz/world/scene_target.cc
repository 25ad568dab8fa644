// The scene compiler. An input is a serialized Scene.

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "tests/fuzz/target.h"
#include "tests/fuzz/world/onlooker.h"
#include "tests/fuzz/world/random_scene.h"
#include "tests/fuzz/world/samples.h"

namespace kinema::fuzz {
namespace {

bool CompileAndStep(std::string_view bytes) {
  v1::Scene scene;
  if (!scene.ParseFromString(std::string(bytes))) return false;
  if (IsSlowToLoad(scene)) return false;
  bool accepted = false;
  ThreadPool(1).Run([&] {
    absl::StatusOr<scene::LoadedScene> loaded = Load(scene);
    accepted = loaded.ok();
    if (accepted) Exercise(std::move(loaded->world), 2);
  });
  return accepted;
}

std::vector<std::string> SerializedSamples() {
  std::vector<std::string> seeds;
  for (const Sample& sample : Samples())
    seeds.push_back(sample.scene.SerializeAsString());
  return seeds;
}

void ChangeFields(unsigned seed, std::string& bytes) {
  v1::Scene scene;
  if (!scene.ParseFromString(bytes)) scene.Clear();
  Random random(seed, 0, 0, 0);
  Mutate(scene, Magnitudes::kAny, random);
  bytes = scene.SerializeAsString();
}

const bool kScene = Add({.name = "scene",
                         .run = CompileAndStep,
                         .more_seeds = SerializedSamples,
                         .mutate = ChangeFields});

}  // namespace
}  // namespace kinema::fuzz
