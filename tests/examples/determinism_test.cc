// Holds every scene in examples/ to the promise of the same bits.

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "core/base/parallel.h"
#include "core/base/random.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hwy/targets.h"
#include "tests/support/matchers.h"
#include "tests/support/scenes.h"

namespace kinema::test {
namespace {

constexpr double kMostSeconds = 8;

#ifdef KINEMA_AT_LENGTH
constexpr double kSeconds = kMostSeconds;
constexpr const char* kSuite = "AtLength";
#else
// The particles of every example have made their first contact by then.
constexpr double kSeconds = 1.6;
constexpr const char* kSuite = "Briefly";
#endif

std::vector<std::string> ExampleNames() {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator("examples")) {
    if (entry.path().extension() == ".yaml") {
      names.push_back(entry.path().stem());
    }
  }
  std::ranges::sort(names);
  return names;
}

// Fluids and crowds run at a size that is just enough to be shared between
// threads.
std::vector<std::string> Coarsening(const std::string& example) {
  if (example == "smoke") return {"air.gas.spacing=0.075"};
  if (example == "fire") return {"air.gas.spacing=0.06"};
  if (example == "clouds") return {"air.gas.spacing=110"};
  if (example == "splash") return {"water.liquid.spacing=0.11"};
  if (example == "ocean") return {"sea.shape.grid.resolution=65"};
  if (example.starts_with("harbour")) {
    std::vector<std::string> changes = {"sea.shape.grid.resolution=[91, 57]",
                                        "crates.copies.count=[2, 4, 4]"};
    if (example != "harbour") changes.emplace_back("wave.liquid.spacing=0.3");
    return changes;
  }
  if (example == "pour")
    return {"water.liquid.spacing=0.014", "honey.liquid.spacing=0.014"};
  if (example == "village")
    return {"villagers.crowd.map_spacing=0.5", "wolf.crowd.map_spacing=1"};
  if (example == "counterflow")
    return {"eastward.crowd.map_spacing=0.4", "westward.crowd.map_spacing=0.4"};
  std::vector<std::string> changes;
  for (const std::string side : {"north", "south", "west", "east"}) {
    if (example != "stadium") break;
    changes.push_back(side + "_fans.crowd.count=150");
    changes.push_back(side + "_fans.crowd.map_spacing=1");
  }
  return changes;
}

// These bodies meet only water, which raises no event, within kSeconds.
bool HasBodiesOnlyInWater(const std::string& example) {
  return example == "ocean" || example == "ripples" || example == "water-wheel";
}

// Whether it has rigid bodies, of which none has yet met anything but what it
// started on.
bool AwaitsContact(const World& world) {
  constexpr int64_t kSettlingSteps = 5;
  const auto has_bodies = [](const NodeState& node) {
    return !node.bodies.empty();
  };
  const auto is_contact = [&](const Event& event) {
    return event.kind == EventKind::kContactBegin &&
           event.step + kSettlingSteps < world.step();
  };
  return std::ranges::any_of(world.state().nodes, has_bodies) &&
         std::ranges::none_of(world.events().After(kSettlingSteps), is_contact);
}

class Examples : public testing::TestWithParam<std::string> {
 protected:
  static TestWorld Load() {
    return Must(TestWorld::FromFile("examples/" + GetParam() + ".yaml",
                                    Coarsening(GetParam())));
  }

  // The hash at every step of a plain run on one thread.
  static std::vector<uint64_t> PlainHashes() {
    std::vector<uint64_t> hashes;
    ThreadPool(1).Run([&] {
      TestWorld plain = Load();
      // One example is there to show what a warning is about.
      EXPECT_THAT(plain.warnings(),
                  testing::Conditional(
                      GetParam() == "gimbal-lock",
                      testing::ElementsAre(testing::HasSubstr("gimbal lock")),
                      testing::IsEmpty()));
      const World& world = plain.world();
      const double most =
          HasBodiesOnlyInWater(GetParam()) ? kSeconds : kMostSeconds;
      while (world.time() <= (AwaitsContact(world) ? most : kSeconds)) {
        hashes.push_back(world.Hash());
        plain.Step();
      }
    });
    return hashes;
  }

  // Steps on four threads, a few steps to a call, and disturbs the world
  // between calls.
  template <typename Disturb>
  void ExpectTheSameBits(const char* how, int most_steps_in_a_call,
                         const Disturb& disturb) {
    ThreadPool pool(4);
    World world = start_;
    while (std::cmp_less(world.step(), expected_.size())) {
      ASSERT_EQ(world.Hash(), expected_[world.step()])
          << how << ", at step " << world.step();
      pool.Run([&] {
        disturb(world);
        const uint64_t steps = 1 + random_.Bits() % most_steps_in_a_call;
        for (uint64_t i = 0; i < steps; ++i) Must(world.Step());
      });
    }
  }

  const std::vector<uint64_t> expected_ = PlainHashes();
  // Some scenes take seconds to load, so these serve all the disturbed runs.
  const World start_ = Load().world();
  const World for_restoring_ = Load().world();
  Random random_{1, 0, 0, 0};
};

TEST_P(Examples, GiveTheSameBitsHoweverTheyAreRun) {
  if ((hwy::SupportedTargets() & HWY_AVX3) != 0)
    hwy::SetSupportedTargetsForTest(HWY_AVX2);
  ExpectTheSameBits("on four threads, and by AVX2 if the first run had AVX-512",
                    1, [](World& /*world*/) {});
  hwy::SetSupportedTargetsForTest(0);
  ExpectTheSameBits("split into uneven calls, each on a copy", 20,
                    [](World& world) { world = World(world); });
  ExpectTheSameBits("without Scratch", 1,
                    [](World& world) { world.DiscardScratch(); });
  ExpectTheSameBits("looked at", 8, [](World& world) {
    Arena arena;
    for (int node = kRoot + 1; node < world.model().node_count(); ++node) {
      for (const bool vertices : {false, true}) {
        world.Look(node, {.vertices = vertices}, arena);
      }
    }
  });
  ExpectTheSameBits("saved and restored", 40, [this](World& world) {
    auto fresh = std::make_shared<const Model>(for_restoring_.model());
    world = Must(World::Restore(std::move(fresh), world.Save()));
  });
  ExpectTheSameBits("after edits that change nothing", 20,
                    [](World& world) { Must(world.Apply({})); });
}

INSTANTIATE_TEST_SUITE_P(, Examples, testing::ValuesIn(ExampleNames()),
                         [](const auto& test) {
                           std::string name = test.param + kSuite;
                           std::ranges::replace(name, '-', '_');
                           return name;
                         });

}  // namespace
}  // namespace kinema::test
