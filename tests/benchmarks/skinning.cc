// A million vertices with normals, 4 influences and 64 matrices.

#include <cstddef>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "core/base/arena.h"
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

void Skinning(benchmark::State& state) {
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
  World world = LoadWorld("nodes: [{name: a, model: {file: a.glb}, play: {}}]",
                          {{"a.glb", WriteGlb(rig, {clip})}});
  const int node = Must(world.model().FindNode("a"));
  Arena arena;
  NodeFrame frame;
  meter.Time([&] {
    Must(world.Step());
    arena.Reset();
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

KINEMA_WORKLOAD(Skinning, "skinning", 200);

}  // namespace
}  // namespace kinema::test
