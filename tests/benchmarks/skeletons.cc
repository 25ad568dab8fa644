// 1,000 characters of 64 joints, each at its own time: sample two clips, blend
// them, and place the joints.

#include <array>
#include <cmath>
#include <string>
#include <vector>

#include "core/base/status.h"
#include "core/world/node_tree.h"
#include "tests/benchmarks/workload.h"
#include "tests/core/rig/gltf_writer.h"
#include "tests/core/rig/random_rigs.h"
#include "tests/core/rig/twins.h"
#include "tests/support/matchers.h"

namespace kinema::test {
namespace {

constexpr int kCharacters = 1000;
constexpr int kKeysPerSecond = 30;
constexpr double kWeight = 0.5;

struct Key {
  Vec3 position;
  Quat rotation;
};

// A biped with fingers, about 1.7 m tall.
Rig MakeBiped() {
  Rig rig;
  const auto chain = [&](int parent, int links, Vec3 bone) {
    for (int i = 0; i < links; ++i) {
      parent =
          AddJoint(rig, std::to_string(rig.skeleton.size()), parent, {bone});
    }
    return parent;
  };
  const int hips = chain(kNoJoint, 1, {0, 0.95F, 0});
  const int chest = chain(hips, 3, {0, 0.15F, 0});
  chain(chest, 2, {0, 0.13F, 0});
  for (const float side : {-1.0F, 1.0F}) {
    chain(hips, 5, {0.03F * side, -0.19F, 0});
    const int hand = chain(chest, 4, {0.18F * side, 0, 0});
    for (const float spread : {-2.0F, -1.0F, 0.0F, 1.0F, 2.0F}) {
      chain(hand, 4, {0.04F * side, 0, 0.01F * spread});
    }
  }
  return rig;
}

// Every joint swings and shifts, so that no channel is constant. Also writes
// the keys for peers.
ClipKeys MakeCycle(const Rig& rig, const std::string& name, float duration,
                   RandomRigs& random) {
  std::vector<float> times;
  for (int i = 0; i <= std::lround(duration * kKeysPerSecond); ++i) {
    times.push_back(static_cast<float>(i) / kKeysPerSecond);
  }
  ClipKeys clip = {name, duration};
  std::vector<Key> keys;
  for (int joint = 0; joint < rig.skeleton.size(); ++joint) {
    const Vec3 swing = random.Vector(0.5F);
    const Vec3 sway = random.Vector(0.3F);
    const Vec3 shift = random.Vector(0.01F);
    std::vector<float> positions, rotations;
    for (const float time : times) {
      const float phase = 2 * kPi * time / duration;
      const Vec3 turn = swing * std::sin(phase) + sway * std::cos(2 * phase);
      const auto [p, q] = keys.emplace_back(
          Key{rig.skeleton.rest[joint].position + shift * std::sin(phase),
              AxisAngle(Normalized(turn), Length(turn))});
      positions.insert(positions.end(), {p.x, p.y, p.z});
      rotations.insert(rotations.end(), {q.x, q.y, q.z, q.w});
    }
    clip.channels.push_back(
        MakeChannel(Channel::Path::kPosition, joint, times, positions));
    clip.channels.push_back(
        MakeChannel(Channel::Path::kRotation, joint, times, rotations));
  }
  WriteInput(name, keys);
  return clip;
}

std::string MakeScene(const std::vector<std::array<float, 2>>& offsets) {
  std::string scene = "nodes:\n";
  for (size_t i = 0; i < offsets.size(); ++i) {
    scene += fmt::format(
        "- {{name: n{}, model: {{file: biped.glb}}, play: {{clip: clip0, "
        "repeat: loop, offset: {}, layers: [{{clip: clip1, repeat: loop, "
        "offset: {}, weight: {}}}]}}}}\n",
        i, offsets[i][0], offsets[i][1], kWeight);
  }
  return scene;
}

void Blend(benchmark::State& state, int characters) {
  RandomRigs random(1);
  const Rig rig = MakeBiped();
  const std::vector<ClipKeys> clips = {MakeCycle(rig, "clip0", 2, random),
                                       MakeCycle(rig, "clip1", 1.5F, random)};
  std::vector<std::array<float, 2>> offsets(characters);
  for (std::array<float, 2>& offset : offsets) {
    offset = {random.Between(0, clips[0].duration),
              random.Between(0, clips[1].duration)};
  }

  Meter meter(state);
  World world =
      LoadWorld(MakeScene(offsets), {{"biped.glb", WriteGlb(rig, clips)}});
  meter.Time([&] { Must(world.Step()); });

  std::vector<Vec3> placed, expected;
  for (int i = 0; i < characters; ++i) {
    const auto layer = [&](size_t clip, double weight) {
      return TwinLayer{
          &clips[clip],
          std::fmod(offsets[i][clip] + world.time(), clips[clip].duration),
          weight};
    };
    const TwinPose twin = PoseSlowly(rig, {layer(0, 1), layer(1, kWeight)});
    for (int joint = 0; joint < rig.skeleton.size(); ++joint) {
      expected.push_back(twin.joints[joint].origin);
      const Place place =
          Must(world.model().FindPlace(fmt::format("n{}/{}", i, joint)));
      placed.push_back(PoseOf(world.model(), world.state(), place).origin);
    }
  }
  state.counters["error_mm"] = 1000 * WorstError(placed, expected);
  WriteInput("parents", rig.skeleton.parents);
  WriteInput("offsets", offsets);
  WriteInput("expected", expected);
}

void Skeletons(benchmark::State& state) { Blend(state, kCharacters); }
void SkeletonsLarge(benchmark::State& state) { Blend(state, 10 * kCharacters); }

KINEMA_WORKLOAD(Skeletons, "skeletons", 600);
KINEMA_WORKLOAD(SkeletonsLarge, "skeletons_large", 600);

}  // namespace
}  // namespace kinema::test
