// Random calls against a model that only remembers which edits were made when,
// and whose worlds come from running those from the start.

#include <map>
#include <memory>
#include <random>
#include <string>
#include <vector>

#include "fmt/core.h"
#include "gmock/gmock.h"
#include "tests/server/session/test_host.h"
#include "tests/support/files.h"
#include "tests/support/scenes.h"

namespace kinema::test {
namespace {

constexpr const char* kYard = R"(
rate: 10
nodes:
  - {name: ball, shape: {sphere: {radius: 0.5}}, tracks: [{property: position.y, formula: t}]}
  - {name: spray, particles: {per_second: 10, velocity: [0, 3, 0], spread_degrees: 30}}
  - {name: ground, shape: {plane: {}}, collider: {}}
  - {name: crates, position: [0, 0.6, 0], shape: {box: {}}, rigid: {}, copies: {count: [1, 2, 1], spacing: 1.1, jitter: [0.05, 0, 0.05]}}
)";

struct Plain {
  std::string Hash(int at) const {
    TestWorld world =
        Must(TestWorld::FromText(fmt::format("seed: {}{}", seed, kYard)));
    for (const auto& [when, edit] : edits) {
      if (when > at) break;
      world.Step(when - static_cast<int>(world.world().step()));
      Must(world.Edit({edit}));
    }
    world.Step(at - static_cast<int>(world.world().step()));
    return fmt::format("{:016x}", world.world().Hash());
  }

  void EndAt(int at) {
    edits.erase(edits.upper_bound(at), edits.end());
    step = last_step = at;
  }

  int step = 0, last_step = 0;
  uint64_t seed = 0;
  std::multimap<int, std::string> edits;
};

class RandomHistory : public testing::TestWithParam<int> {
 protected:
  int Below(int count) { return static_cast<int>(random_() % count); }

  void Restart() {
    test_.reset();
    // Checkpoints come with every call, and are thinned as they come.
    const session::SessionLimits limits = {
        .history_bytes = 8'000,
        .memory_history_bytes = 8'000,
        .checkpoint_interval = {},
        .idle_time = std::chrono::seconds(5)};
    test_ = std::make_unique<TestHost>(
        session::HostLimits{.session = limits},
        store::StoreOptions{.folder = stored_ ? data_.path() : "",
                            .sync = false});
  }

  std::string SomeEdit(const Plain& plain) {
    bool has_extra = false;
    for (const auto& [when, edit] : plain.edits) {
      if (when <= plain.step && edit.find("extra") != std::string::npos)
        has_extra = edit.starts_with("add");
    }
    switch (Below(3)) {
      case 0:
        return fmt::format("set {{target: 'gravity.x' value: {}}}",
                           Below(5) - 2);
      case 1:
        return fmt::format("push {{target: 'crates[1]' impulse {{z: {}}}}}",
                           100 * Below(9));
      default:
        return has_extra ? "remove {name: 'extra'}"
                         : "add {nodes {name: 'extra' particles {per_second: "
                           "10 spread_degrees: 90}}}";
    }
  }

  void Act(const std::string& name, Plain& plain) {
    const int somewhere = Below(plain.last_step + 1);
    const int choice = Below(20);
    if (choice < 6) {
      const int steps = Below(12);
      test_->Step(fmt::format("steps: {}", steps)).response();
      plain.last_step = std::max(plain.last_step, plain.step += steps);
    } else if (choice < 10) {
      const std::string edit = SomeEdit(plain);
      test_->Edit("edits {" + edit + "}").response();
      plain.EndAt(plain.step);
      plain.edits.emplace(plain.step, edit);
    } else if (choice < 14) {
      const bool discard = Below(4) == 0;
      test_
          ->Seek(fmt::format("step: {} discard_future: {}", somewhere, discard))
          .response();
      plain.step = somewhere;
      if (discard) plain.EndAt(somewhere);
    } else if (choice == 14) {
      Plain branch = plain;
      branch.EndAt(somewhere);
      models_[test_->Fork(fmt::format("step: {}", somewhere))
                  .response()
                  .session()
                  .name()] = branch;
    } else if (choice == 15) {
      const auto reader = test_->ReadFrames(
          fmt::format("from_step: {} frame {{hash: true}}", somewhere));
      EXPECT_EQ(reader->messages.at(0).frame().hash(), plain.Hash(somewhere));
      EXPECT_EQ(reader->LastFrame().hash(), plain.Hash(plain.last_step));
    } else if (choice == 16) {
      const std::string file = test_->Save();
      test_->Delete();
      EXPECT_EQ(test_->Load(file).response().session().name(), name);
    } else if (choice == 17 && Below(3) == 0) {
      plain = {.seed = random_()};
      test_->Step(fmt::format("reset {{seed: {}}}", plain.seed)).response();
    } else if (choice == 18 || !stored_) {
      test_->executor.RunFor(std::chrono::seconds(6));
    } else {
      if (Below(2) == 0) test_->StopCleanly();
      Restart();
    }
  }

  const bool stored_ = GetParam() % 4 != 0;
  const TemporaryFolder data_;
  std::mt19937 random_{static_cast<uint32_t>(GetParam())};
  std::unique_ptr<TestHost> test_;
  std::map<std::string, Plain> models_;
};

TEST_P(RandomHistory, AgreesWithRunningFromTheStart) {
  Restart();
  test_->Create(kYard);
  models_["session"] = {};
  for (int move = 0; move < 120; ++move) {
    auto& [name, plain] =
        *std::next(models_.begin(), Below(static_cast<int>(models_.size())));
    test_->Use(name);
    Act(name, plain);
    test_->Use(name);
    ASSERT_EQ(test_->Hash(), plain.Hash(plain.step))
        << name << ", move " << move;
    const v1::Session session = test_->Describe();
    ASSERT_EQ(session.step(), plain.step);
    ASSERT_EQ(session.last_step(), plain.last_step);
    ASSERT_EQ(session.warning(), "");
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomHistory, testing::Range(0, 12));

}  // namespace
}  // namespace kinema::test
