#include <algorithm>

#include "tests/core/figure/figures.h"

namespace kinema::test {
namespace {

constexpr const char* kBiceps =
    "{name: biceps, origin: {joint: LeftUpperArm, position: [0.19, 1.38, "
    "0.01]}, insertion: {joint: LeftLowerArm, position: [0.49, 1.38, 0.01]}, "
    "radius: 0.025}";

std::string Bent(const std::string& degrees) {
  return "tracks: [{joint: LeftLowerArm, property: rotation.euler_degrees.y, "
         "formula: '" +
         degrees + "'}]";
}

float FarthestApart(const std::vector<Vec3>& a, const std::vector<Vec3>& b) {
  float worst = a.size() == b.size() ? 0 : kInfinity;
  for (size_t i = 0; i < std::min(a.size(), b.size()); ++i)
    worst = std::max(worst, Distance(a[i], b[i]));
  return worst;
}

TEST(Muscles, ABellyKeepsItsVolumeAndSwellsTheSkinOverIt) {
  TestWorld scene = Must(Figures(Filled(
      "{name: a, model: {file: person.glb}, musculature: {visible: true, "
      "muscles: [$0]}, $1}, {name: b, model: {file: person.glb}, $1}",
      kBiceps, Bent("-120 * t"))));
  const auto volume = [&] {
    const MeshDrawable drawn =
        std::get<MeshDrawable>(scene.Look("a").drawables.at(1).kind);
    Mesh belly = {
        {drawn.vertices.positions.begin(), drawn.vertices.positions.end()},
        drawn.mesh->triangles};
    belly.triangles.resize(belly.triangles.size() / 2);
    return EnclosedVolume(belly);
  };
  const float at_rest = volume();
  EXPECT_LT(FarthestApart(SkinOf(scene, "a"), SkinOf(scene, "b")), 1e-6);
  scene.Step(60);
  EXPECT_NEAR(volume() / at_rest, 1, 1e-3);
  EXPECT_GT(scene.Signal("a", "biceps_radius"), 0.029);
  const std::vector<Vec3> with = SkinOf(scene, "a"),
                          without = SkinOf(scene, "b");
  EXPECT_GT(FarthestApart(with, without), 0.005);
  for (size_t i = 0; i < with.size(); ++i)
    ASSERT_TRUE(Distance(with[i], without[i]) < 1e-6 ||
                Distance(with[i], {0.34F, 1.38F, 0}) < 0.16F)
        << with[i];
}

TEST(Muscles, HoldAJointWhereTheirTorqueMeetsTheLoads) {
  TestWorld scene = Must(Figures(
      "{name: a, skeleton: {joints: [{name: top}, {name: elbow, parent: top, "
      "offset: [0, -0.3, 0]}, {name: hand, parent: elbow, offset: [0, -0.3, "
      "0]}]}, musculature: {driven: [{joint: elbow, mass: 3}], muscles: "
      "[{name: m, activation: 0.35, origin: {joint: top, position: [0, 0, "
      "0.02]}, insertion: {joint: elbow, position: [0, -0.34, 0.02]}}]}}"));
  scene.Step(400);
  const Affine elbow = scene.Pose("a/elbow");
  const Vec3 arm = elbow.Vector({0, -0.04F, 0.02F}),
             pull = Normalized(Vec3{0, 0, 0.02F} - elbow.origin - arm) *
                    static_cast<float>(scene.Signal("a", "m_force"));
  EXPECT_LT(scene.Signal("a", "elbow_degrees"), -30);
  EXPECT_NEAR(Cross(arm, pull).x, -3 * 9.81 * scene.Pose("a/hand").origin.z,
              0.02);
  Must(scene.Set("a.musculature.muscles[0].activation", "0"));
  scene.Step(600);
  EXPECT_NEAR(scene.Signal("a", "elbow_degrees"), 0, 0.5);
}

TEST(Muscles, FaultsAreNamed) {
  const auto load = [](const std::string& fields) {
    return Figures("{name: a, model: {file: humanoid.glb}, musculature: {" +
                   fields + "}}")
        .status();
  };
  EXPECT_TRUE(Fails(load("muscles: [{name: m, origin: {joint: Hip}}]"),
                    {"musculature.muscles[0].origin.joint", "Hips"}));
  EXPECT_TRUE(Fails(
      load(Filled("muscles: [$0], driven: [{joint: LeftLowerArm}]", kBiceps)),
      {"driven[0].center", "off the axis"}));
  EXPECT_TRUE(Fails(load(Filled("muscles: [$0], driven: [{joint: "
                                "LeftUpperLeg}, {joint: LeftLowerLeg}]",
                                kBiceps)),
                    {"driven[1].joint", "one chain"}));
}

TEST(AutoRigs, FindAModelsOwnJointsAndBendItAlike) {
  TestWorld scene = Must(
      Figures(Filled("{name: a, model: {file: humanoid.glb, auto_rig: {}}, "
                     "$0}, {name: b, model: {file: humanoid.glb}, $0}",
                     Bent("-90 * t"))));
  for (const std::string joint :
       {"Hips", "Neck", "Head", "LeftUpperArm", "LeftLowerArm", "RightHand",
        "LeftUpperLeg", "RightLowerLeg", "LeftFoot", "RightToes"})
    EXPECT_TRUE(Near(scene.Pose("a/" + joint).origin,
                     scene.Pose("b/" + joint).origin, 0.04))
        << joint;
  EXPECT_LT(FarthestApart(SkinOf(scene, "a"), SkinOf(scene, "b")), 1e-5);
  scene.Step(60);
  EXPECT_LT(FarthestApart(SkinOf(scene, "a"), SkinOf(scene, "b")), 0.04);
  EXPECT_TRUE(Fails(Figures("{name: a, model: {file: bowl.obj, auto_rig: {}}}",
                            {{"bowl.mtl", ""}})
                        .status(),
                    {"model.auto_rig", "arms out"}));
}

std::string Shaped(const std::string& fields) {
  return "{name: a, model: {file: bodies/mannequin.glb, body_shape: {bodies: "
         "[bodies/tall.obj, bodies/stout.obj, bodies/broad.obj], " +
         fields + "}}";
}

TEST(BodyShapes, TheMeanAndTheSpreadAreThoseOfTheExamples) {
  const auto skin = [](const std::string& nodes) {
    TestWorld scene = Must(Figures(nodes));
    return SkinOf(scene, "a");
  };
  const std::vector<Vec3> mean = skin(Shaped("") + "}");
  std::vector<Vec3> sum(mean.size());
  double spread = 0, explained = 0;
  for (const std::string file :
       {"mannequin.glb", "tall.obj", "stout.obj", "broad.obj"}) {
    const std::vector<Vec3> body =
        skin("{name: a, model: {file: bodies/" + file + "}}");
    for (size_t i = 0; i < sum.size(); ++i) {
      sum[i] += body[i] / 4;
      spread += SquaredLength(body[i] - mean[i]) / 3;
    }
  }
  EXPECT_LT(FarthestApart(mean, sum), 1e-5);
  for (const std::string amounts : {"1", "0, 1", "0, 0, 1"}) {
    const std::vector<Vec3> body =
        skin(Shaped("components: [" + amounts + "]") + "}");
    for (size_t i = 0; i < body.size(); ++i)
      explained += SquaredLength(body[i] - mean[i]);
  }
  EXPECT_NEAR(explained / spread, 1, 1e-3);
  EXPECT_TRUE(Fails(Figures(Shaped("components: [0, 0, 0, 1]") + "}").status(),
                    {"components", "only 3 ways"}));
  EXPECT_TRUE(Fails(
      Figures(Shaped("poses: [{file: bodies/stranger.obj}]") + "}").status(),
      {"poses[0].file", "must have the model's"}));
}

TEST(BodyShapes, ALearnedPoseComesBackWhereSkinningMissesIt) {
  TestWorld scene = Must(Figures(Filled(
      "{name: a, model: {file: bodies/mannequin.glb, body_shape: {poses: "
      "[{file: bodies/flexed.obj, joints: {LeftLowerArm: {euler_degrees: [0, "
      "-100, 0]}, RightLowerArm: {euler_degrees: [0, 100, 0]}}}]}}, $0}, "
      "{name: b, model: {file: bodies/mannequin.glb}, $0}, {name: truth, "
      "model: {file: bodies/flexed.obj}}",
      "tracks: [{joint: LeftLowerArm, property: rotation.euler_degrees.y, "
      "formula: -100 * t}, {joint: RightLowerArm, property: "
      "rotation.euler_degrees.y, formula: 100 * t}]")));
  EXPECT_LT(FarthestApart(SkinOf(scene, "a"), SkinOf(scene, "b")), 1e-5);
  scene.Step(60);
  EXPECT_GT(FarthestApart(SkinOf(scene, "b"), SkinOf(scene, "truth")), 0.02);
  EXPECT_LT(FarthestApart(SkinOf(scene, "a"), SkinOf(scene, "truth")), 0.001);
}

TEST(BodyShapes, AStrangersMeshGetsJointsWhereItsOwnAre) {
  TestWorld scene =
      Must(Figures(Shaped("fit: bodies/stranger.obj") +
                   "}, {name: b, model: {file: bodies/stranger.obj}}"));
  EXPECT_LT(FarthestApart(SkinOf(scene, "a"), SkinOf(scene, "b")), 1e-5);
  EXPECT_LT(scene.Signal("a", "fit_miss"), 0.004);
  // It was made 7.8% shorter, with its arms 32.6 mm and its legs 12.6 mm
  // farther out.
  EXPECT_TRUE(Near(scene.Pose("a/LeftLowerArm").origin,
                   {0.455F * 0.922F + 0.0326F, 1.38F * 0.922F, -0.01F}, 0.012));
  EXPECT_TRUE(Near(scene.Pose("a/RightLowerLeg").origin,
                   {-0.085F * 0.922F - 0.0126F, 0.5F * 0.922F, 0}, 0.012));
}

}  // namespace
}  // namespace kinema::test
