// A million vertices with normals, 4 influences and 64 matrices.

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "core/base/arena.h"
#include "core/base/status.h"
#include "tests/benchmarks/workload.h"
#include "tests/core/rig/gltf_writer.h"
#include "tests/core/rig/random_rigs.h"
#include "tests/core/rig/twins.h"
#include "tests/support/matchers.h"

namespace kinema::test {
namespace {

constexpr size_t kVertices = 1000000;
constexpr int kJoints = 64;

void WriteInputs(const Rig& rig, const TwinPose& pose) {
  std::vector<Affine> matrices(kJoints);
  for (int joint = 0; joint < kJoints; ++joint) {
    matrices[joint] = pose.joints[joint] * rig.skins[0].inverse_binds[joint];
  }
  const Mesh& mesh = *rig.parts[0].mesh;
  WriteInput("matrices", matrices);
  WriteInput("positions", mesh.positions);
  WriteInput("normals", mesh.normals);
  WriteInput("joints", mesh.skin_joints);
  WriteInput("weights", mesh.skin_weights);
}

void Skin(benchmark::State& state, int characters) {
  RandomRigs random(1);
  Rig rig = random.Joints(kJoints, 0);
  Mesh mesh = random.Vertices(kVertices, 4, kJoints, 0);
  // Skinning never reads triangles, but a glTF primitive has to have some.
  mesh.triangles = {{0, 1, 2}};
  AddSkinnedPart(rig, std::move(mesh));
  ClipKeys clip;
  for (int joint = 0; joint < kJoints; ++joint) {
    clip.channels.push_back(random.Keys(Channel::Path::kRotation, joint,
                                        {0, 10},
                                        Channel::Interpolation::kLinear));
  }

  Meter meter(state);
  std::string scene = "nodes:\n";
  for (int i = 0; i < characters; ++i) {
    scene += fmt::format(
        "- {{name: n{0}, model: {{file: a.glb}}, play: {{offset: 0.{0}}}}}\n",
        i);
  }
  World world = LoadWorld(scene, {{"a.glb", WriteGlb(rig, {clip})}});
  Arena arena;
  NodeFrame frame;
  meter.Time([&] {
    Must(world.Step());
    arena.Reset();
    for (int node = kRoot + 1; node < world.model().node_count(); ++node)
      frame = world.Look(node, {.vertices = true}, arena);
  });

  // From the joints as placed, so that the error is that of skinning alone.
  const auto& posed = std::get<SkeletonDrawable>(frame.drawables.at(0).kind);
  TwinPose pose;
  for (const std::string& name : rig.skeleton.names.all()) {
    pose.joints.push_back(
        posed.joints[posed.rig->skeleton.names.Find(name).value()]);
  }
  const TwinVertices expected = SkinSlowly(rig, pose);
  state.counters["error_mm"] =
      1000 * WorstError(posed.vertices.positions, expected.positions);
  if (WorstError(posed.vertices.normals, expected.normals) > 1e-5F) {
    state.SkipWithError("the normals are wrong");
  }
  WriteInputs(rig, pose);
  WriteInput("expected", expected.positions);
}

void Skinning(benchmark::State& state) { Skin(state, 1); }
void SkinningLarge(benchmark::State& state) { Skin(state, 10); }

KINEMA_WORKLOAD(Skinning, "skinning", 200);
KINEMA_WORKLOAD(SkinningLarge, "skinning_large", 200);

}  // namespace
}  // namespace kinema::test
