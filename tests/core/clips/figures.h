// Scenes of one node, `a`, whose clips have closed forms.

#ifndef KINEMA_TESTS_CORE_CLIPS_FIGURES_H_
#define KINEMA_TESTS_CORE_CLIPS_FIGURES_H_

#include <cmath>
#include <string>
#include <vector>

#include "core/base/status.h"
#include "tests/core/rig/figures.h"
#include "tests/core/rig/gltf_writer.h"
#include "tests/core/rig/random_rigs.h"
#include "tests/support/files.h"
#include "tests/support/matchers.h"
#include "tests/support/scenes.h"

namespace kinema::test {

// Joints `base`, `body` and `mast`, each a metre above the last. The base is
// turned and scaled, as an exporter's armature is. In each 1 s clip the body:
//   still: stands.
//   slow, fast: goes 1 or 3 m along Z.
//   surge: goes 1.5 m along Z in its first half, and 0.5 m in its second.
//   turn: goes a quarter of the way round the point (2, 0, 0), facing ahead.
//   climb: goes 1 m along Z and 0.5 m up.
//   aside: goes 1 m along X, facing that way, from (5, 0, 7).
inline std::string CartFile() {
  const Transform base = {{}, AxisAngle({1, 0, 0}, kPi / 2), Vec3::All(0.5F)};
  const auto local = [&](Vec3 place, float yaw) {
    const Quat back = Conjugate(base.rotation);
    return Transform{Rotate(back, place + Vec3{0, 1, 0}) * 2,
                     back * AxisAngle({0, 1, 0}, yaw)};
  };
  Rig rig;
  AddJoint(rig, "base", kNoJoint, base);
  AddJoint(rig, "body", 0, local({}, 0));
  AddJoint(rig, "mast", 1, {{0, 2, 0}});
  std::vector<ClipKeys> clips;
  const auto add = [&](const char* name, const auto& at) {
    constexpr int kSpans = 32;
    std::vector<float> times, positions, rotations;
    for (int i = 0; i <= kSpans; ++i) {
      const auto [p, q, scale] = at(times.emplace_back(1.0F * i / kSpans));
      positions.insert(positions.end(), {p.x, p.y, p.z});
      rotations.insert(rotations.end(), {q.x, q.y, q.z, q.w});
    }
    clips.push_back(
        {name,
         1,
         {MakeChannel(Channel::Path::kPosition, 1, times, positions),
          MakeChannel(Channel::Path::kRotation, 1, times, rotations)}});
  };
  add("still", [&](float) { return local({}, 0); });
  add("slow", [&](float t) { return local({0, 0, t}, 0); });
  add("fast", [&](float t) { return local({0, 0, 3 * t}, 0); });
  add("surge",
      [&](float t) { return local({0, 0, std::min(3 * t, 1 + t)}, 0); });
  add("turn", [&](float t) {
    const float yaw = t * kPi / 2;
    return local({2 - 2 * std::cos(yaw), 0, 2 * std::sin(yaw)}, yaw);
  });
  add("climb", [&](float t) { return local({0, t / 2, t}, 0); });
  add("aside", [&](float t) { return local({5 + t, 0, 7}, kPi / 2); });
  return WriteGlb(rig, clips);
}

// `model` is `arm`, `cart` or `humanoid`, and `fields` are the node's others.
inline absl::StatusOr<TestWorld> LoadFigure(const std::string& model,
                                            const std::string& fields,
                                            double rate = 10) {
  TestWorld::Files files = ArmFiles();
  if (model == "cart") files["cart.glb"] = CartFile();
  if (model == "humanoid") {
    files["humanoid.glb"] = ReadFile("examples/assets/humanoid.glb").value();
  }
  return TestWorld::FromText(
      fmt::format(
          "rate: {}\nnodes:\n- {{name: a, model: {{file: {}.glb}}, {}}}", rate,
          model, fields),
      files);
}

inline void RunTo(TestWorld& world, double seconds) {
  const double rate = world.world().model().settings().rate;
  world.Step(
      static_cast<int>(std::llround(seconds * rate) - world.world().step()));
}

inline bool JointsJumped(TestWorld& world) {
  return world.world().state().nodes[1].jumped.members != 0;
}

inline double Smoothstep(double t) { return t * t * (3 - 2 * t); }

}  // namespace kinema::test

#endif  // KINEMA_TESTS_CORE_CLIPS_FIGURES_H_
