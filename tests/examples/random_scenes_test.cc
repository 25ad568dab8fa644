// Scenes that nobody wrote are finite and deterministic too.

#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/base/parallel.h"
#include "core/base/status.h"
#include "gtest/gtest.h"
#include "tests/examples/capped.h"
#include "tests/fuzz/world/damage.h"
#include "tests/fuzz/world/onlooker.h"
#include "tests/fuzz/world/random_scene.h"
#include "tests/fuzz/world/samples.h"
#include "tests/fuzz/world/schema.h"

namespace kinema::test {
namespace {

constexpr int kSteps = 6;

// The world at each step, on one thread and with nobody looking.
absl::StatusOr<std::vector<World>> PlainRun(const v1::Scene& scene) {
  KINEMA_ASSIGN_OR_RETURN(scene::LoadedScene loaded, fuzz::Load(scene));
  std::vector<World> worlds = {loaded.world};
  for (int i = 0; i < kSteps; ++i) {
    KINEMA_RETURN_IF_ERROR(loaded.world.Step());
    worlds.push_back(loaded.world);
  }
  return worlds;
}

std::string FieldsThatDiffer(const World& a, const World& b) {
  std::map<std::string, std::string> first;
  for (const auto& [name, bytes] : fuzz::SavedFieldsOf(a)) first[name] = bytes;
  std::string names;
  for (const auto& [name, bytes] : fuzz::SavedFieldsOf(b))
    if (first[name] != bytes) names += " " + name;
  return names;
}

// Compiled anew, and looked at, saved and restored on every other step.
absl::Status CheckDisturbed(const v1::Scene& scene,
                            const std::vector<World>& plain) {
  KINEMA_ASSIGN_OR_RETURN(scene::LoadedScene loaded, fuzz::Load(scene));
  World& world = loaded.world;
  const auto compare = [&](const char* after) {
    const World& expected = plain[world.step()];
    return world.Hash() == expected.Hash()
               ? absl::OkStatus()
               : Invalid("step {} differs after {}, in{}", world.step(), after,
                         FieldsThatDiffer(world, expected));
  };
  KINEMA_RETURN_IF_ERROR(compare("loading"));
  for (fuzz::Onlooker onlooker;;) {
    if (world.step() % 3 == 0) {
      KINEMA_RETURN_IF_ERROR(onlooker.Look(world));
      if (const absl::Status finite = onlooker.CheckFinite(); !finite.ok())
        return Invalid("{} {}", FieldOf(finite), std::string(finite.message()));
      KINEMA_RETURN_IF_ERROR(compare("a look"));
    }
    if (world.step() % 2 == 0) {
      KINEMA_ASSIGN_OR_RETURN(
          world, World::Restore(loaded.blueprint->model, world.Save()));
      KINEMA_RETURN_IF_ERROR(compare("restoring"));
    }
    if (world.step() == kSteps) return absl::OkStatus();
    KINEMA_RETURN_IF_ERROR(world.Step());
    KINEMA_RETURN_IF_ERROR(compare("a step"));
  }
}

absl::Status CheckScene(const v1::Scene& scene) {
  absl::StatusOr<std::vector<World>> plain;
  ThreadPool(1).Run([&] { plain = PlainRun(scene); });
  absl::Status status = plain.status();
  if (status.ok())
    ThreadPool(2).Run([&] { status = CheckDisturbed(scene, *plain); });
  return status;
}

absl::Status CheckCapped(const v1::Scene& scene) {
  fuzz::SampleFiles();
  return RunCapped([&]() -> absl::StatusOr<std::string> {
           KINEMA_RETURN_IF_ERROR(CheckScene(scene));
           return "";
         })
      .status();
}

// Checks the scenes of a run of seeds, and returns the fields that none set.
std::set<std::string> CheckSeeds(uint64_t first, uint64_t count) {
  std::set<std::string> unreached;
  for (const fuzz::Field* field : fuzz::FieldsBelow(*v1::Scene::descriptor()))
    unreached.insert(field->full_name());
  // Once, and not in each child.
  v1::Scene scene = fuzz::Samples().front().scene;
  fuzz::SampleFiles();
  for (uint64_t seed = first; seed < first + count; ++seed) {
    const absl::StatusOr<std::string> made = RunCapped([&] {
      ThreadPool(1).Run([&] { scene = fuzz::RandomValidScene(seed); });
      return scene.SerializeAsString();
    });
    EXPECT_TRUE(made.ok()) << "seed " << seed << ": " << made.status();
    if (!made.ok() || !scene.ParseFromString(*made)) continue;
    const absl::Status status = CheckCapped(scene);
    EXPECT_TRUE(status.ok()) << "seed " << seed << ": " << status << "\n"
                             << scene.ShortDebugString();
    for (const fuzz::Site& site : fuzz::SitesOf(scene)) {
      for (const fuzz::Field* field : fuzz::FieldsSetIn(*site.message))
        unreached.erase(field->full_name());
    }
  }
  return unreached;
}

void ExpectEveryFamilyAndAShareOfFields(const std::set<std::string>& unreached,
                                        double share) {
  for (const fuzz::Field* family : fuzz::FieldsOf(*v1::Node::descriptor()))
    EXPECT_FALSE(unreached.contains(family->full_name())) << family->name();
  const size_t all = fuzz::FieldsBelow(*v1::Scene::descriptor()).size();
  std::cout << all - unreached.size() << " of " << all << " fields reached\n";
  EXPECT_LE(unreached.size(), (1 - share) * all)
      << testing::PrintToString(unreached);
}

TEST(RandomScenes, StartFromSamplesThatAreFiniteAndDeterministic) {
  for (const fuzz::Sample& sample : fuzz::Samples()) {
    const absl::Status status = CheckCapped(sample.scene);
    EXPECT_TRUE(status.ok()) << sample.name << ": " << status;
  }
}

TEST(RandomScenes, AreFiniteAndDeterministic) {
  ExpectEveryFamilyAndAShareOfFields(CheckSeeds(0, fuzz::Samples().size()),
                                     0.55);
}

// KINEMA_FIRST_SEED chooses others.
TEST(RandomScenesAtLength, AreFiniteAndDeterministic) {
  const char* first = std::getenv("KINEMA_FIRST_SEED");
  ExpectEveryFamilyAndAShareOfFields(
      CheckSeeds(first == nullptr ? 100 : std::stoull(first), 1000), 0.9);
}

}  // namespace
}  // namespace kinema::test
