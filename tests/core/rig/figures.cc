#include "tests/core/rig/figures.h"

#include <cmath>
#include <cstdint>
#include <vector>

#include "tests/core/rig/gltf_writer.h"
#include "tests/core/rig/random_rigs.h"

namespace kinema::test {
namespace {

constexpr const char* kWave = R"(HIERARCHY
ROOT shoulder {
  OFFSET 0 0 0
  CHANNELS 3 Xposition Yposition Zposition
  JOINT elbow {
    OFFSET 1 0 0
    CHANNELS 3 Zrotation Xrotation Yrotation
    JOINT wrist {
      OFFSET 1 0 0
      CHANNELS 3 Zrotation Xrotation Yrotation
      JOINT thumb {
        OFFSET 0 0 0.1
        CHANNELS 3 Zrotation Xrotation Yrotation
        End Site { OFFSET 0 0 0.1 }
      }
    }
  }
}
MOTION
Frames: 2
Frame Time: 1
0 0 0  0 0 0  0 0 0  0 0 0
0 3 0 90 0 0  0 0 0 10 0 0
)";

// Rings every 0.1 m from x = 0 to 2. Those past the middle follow the elbow.
Mesh MakeTube() {
  constexpr uint32_t kRings = 21;
  constexpr uint32_t kAround = 12;
  Mesh mesh = {.influences = 4};
  for (uint32_t ring = 0; ring < kRings; ++ring) {
    for (uint32_t i = 0; i < kAround; ++i) {
      const float angle = Radians(360.0 * i / kAround);
      mesh.positions.push_back({0.1F * static_cast<float>(ring),
                                kArmRadius * std::cos(angle),
                                kArmRadius * std::sin(angle)});
      const uint16_t joint = ring > kRings / 2 ? 1 : 0;
      mesh.skin_joints.insert(mesh.skin_joints.end(), {joint, 0, 0, 0});
      mesh.skin_weights.insert(mesh.skin_weights.end(), {1, 0, 0, 0});
      if (ring == 0) continue;
      const uint32_t a = ring * kAround + i;
      const uint32_t b = ring * kAround + (i + 1) % kAround;
      mesh.triangles.push_back({a - kAround, b - kAround, b});
      mesh.triangles.push_back({a - kAround, b, a});
    }
  }
  for (const Vec3 offset : {Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
    mesh.morph_targets.push_back({std::vector(mesh.positions.size(), offset)});
  }
  return mesh;
}

}  // namespace

Rig MakeArm() {
  Rig rig;
  AddJoint(rig, "shoulder", kNoJoint);
  AddJoint(rig, "elbow", 0, {{1, 0, 0}});
  AddJoint(rig, "wrist", 1, {{1, 0, 0}});
  AddSkinnedPart(rig, MakeTube());
  rig.morph_names = {"lift", "push"};
  rig.rest_morphs = {0, 0.25F};
  return rig;
}

std::map<std::string, std::string> ArmFiles() {
  using enum Channel::Path;
  const Quat bent = AxisAngle({0, 0, 1}, kPi / 2);
  const std::vector<ClipKeys> clips = {
      {"slide", 2, {MakeChannel(kPosition, 0, {0, 2}, {0, 0, 0, 2, 0, 0})}},
      {"bend",
       1,
       {MakeChannel(kPosition, 0, {0}, {4, 0, 0}),
        MakeChannel(kRotation, 1, {0, 1}, {0, 0, 0, 1, 0, 0, bent.z, bent.w})}},
      {"flex", 1, {MakeChannel(kMorph, 0, {0, 1}, {0, 0, 1, 0})}}};
  return {{"arm.glb", WriteGlb(MakeArm(), clips)}, {"wave.bvh", kWave}};
}

}  // namespace kinema::test
