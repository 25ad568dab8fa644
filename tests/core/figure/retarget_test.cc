#include <algorithm>

#include "tests/core/figure/figures.h"

namespace kinema::test {
namespace {

// The farthest that `joint` gets from where it was planted, while `guide` moves
// at under 0.1 m/s; and those steps' number.
std::pair<float, int> SlideWhileResting(TestWorld& scene,
                                        const std::string& guide,
                                        const std::string& joint, int steps) {
  std::vector<Vec3> guides, places;
  for (int step = 0; step < steps; ++step, scene.Step()) {
    guides.push_back(scene.Pose(guide).origin);
    places.push_back(scene.Pose(joint).origin);
  }
  float worst = 0;
  int count = 0;
  for (int step = 2, since = 2; step + 2 < steps; ++step) {
    if (Distance(guides[step - 2], guides[step + 2]) * 15 > 0.1F) {
      since = step + 1;
      continue;
    }
    worst = std::max(worst, Distance(places[step], places[since]));
    ++count;
  }
  return {worst, count};
}

TEST(Retargeting, BonesPointAsTheSourcesDoInAnotherRestPose) {
  const std::string skeleton =
      SkeletonNamed({"pelvis", "spine_03", "head", "thigh_$", "calf_$",
                     "foot_$", "upperarm_$", "lowerarm_$", "hand_$"},
                    "l", "r", 0.63F);
  TestWorld scene = Must(
      Figures("{name: from, model: {file: stroll.bvh}, play: {}}, {name: to, " +
              skeleton + ", play: {file: stroll.bvh, retarget: {}}}"));
  const auto bone = [&](const char* top, const char* bottom) {
    return Normalized(scene.Pose(bottom).origin - scene.Pose(top).origin);
  };
  for (int i = 0; i < 12; ++i) {
    scene.Step(11);
    EXPECT_TRUE(Near(bone("to/upperarm_l", "to/lowerarm_l"),
                     bone("from/LeftUpperArm", "from/LeftLowerArm"), 0.01));
    EXPECT_TRUE(Near(bone("to/lowerarm_r", "to/hand_r"),
                     bone("from/RightLowerArm", "from/RightHand"), 0.01));
    EXPECT_TRUE(Near(bone("to/thigh_l", "to/calf_l"),
                     bone("from/LeftUpperLeg", "from/LeftLowerLeg"), 0.2));
    EXPECT_NEAR(scene.Pose("to/pelvis").origin.z,
                1.5 * scene.Pose("from/Hips").origin.z, 0.02);
  }
  const auto [slide, steps] =
      SlideWhileResting(scene, "from/LeftFoot", "to/foot_l", 100);
  EXPECT_LT(slide, 0.002);
  EXPECT_GT(steps, 15);
}

TEST(Retargeting, CapturedWalksKeepCesiumMansFeetPlanted) {
  const std::filesystem::path folder = ReferenceFolder();
  if (folder.empty()) GTEST_SKIP() << "KINEMA_REFERENCE_DIR is not set";
  for (const auto& [take, unit, steps] :
       {std::tuple("cmu_12_01_walk.bvh", "0.0564", 250),
        {"accad_Male1_B3_Walk.bvh", "0.01", 250}}) {
    for (const auto& [guide, joint, height] :
         {std::tuple("LeftFoot", "leg_joint_L_3", 0.085),
          {"RightFoot", "leg_joint_R_3", 0.085},
          {"LeftToeBase", "leg_joint_L_5", 0.02},
          {"RightToeBase", "leg_joint_R_5", 0.02}}) {
      SCOPED_TRACE(std::string(take) + " " + guide);
      TestWorld scene = Must(Figures(
          Filled("{name: from, model: {file: take.bvh, meters_per_unit: $0}, "
                 "play: {}}, {name: to, model: {file: man.glb}, play: {file: "
                 "take.bvh, retarget: {}}}",
                 unit),
          {{"take.bvh", ReadFile(folder / "data/bvh" / take).value_or("")},
           {"man.glb",
            ReadFile(folder / "data/gltf/CesiumMan.glb").value_or("")}}));
      const auto [slide, resting] =
          SlideWhileResting(scene, std::string("from/") + guide,
                            std::string("to/") + joint, steps);
      EXPECT_LT(slide, 0.01);
      EXPECT_GT(resting, 20);
      EXPECT_NEAR(scene.Pose(std::string("to/") + joint).origin.y,
                  height + 0.05, 0.09);
    }
  }
}

TEST(Retargeting, NamesTheJointsThatEitherSideLacks) {
  EXPECT_TRUE(Fails(Figures("{name: a, model: {file: bowl.obj}, play: {file: "
                            "wave.bvh, retarget: {}}}",
                            {{"bowl.mtl", ""}})
                        .status(),
                    {"play.retarget", "left_upper_leg", "model.humanoid"}));
  EXPECT_TRUE(
      Fails(Figures("{name: a, model: {file: humanoid.glb}, play: {file: "
                    "wave.bvh, retarget: {joints: {left_foot: Paw}}}}")
                .status(),
            {"play.retarget.joints.left_foot", "Paw"}));
}

}  // namespace
}  // namespace kinema::test
