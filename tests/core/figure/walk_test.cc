#include <algorithm>

#include "tests/core/figure/figures.h"

namespace kinema::test {
namespace {

std::string Walker(const std::string& fields) {
  return "{name: a, model: {file: humanoid.glb}, " + fields + "}";
}

// The heel, the ball and the tip of the humanoid's left foot.
std::array<Vec3, 3> LeftSole(TestWorld& scene) {
  const Affine toes = scene.Pose("a/LeftToes");
  return {scene.Pose("a/LeftFoot").Point({0, -0.08F, -0.051F}), toes.origin,
          toes.Point({0, -0.02F, 0.075F})};
}

// The most that the stillest point of the left foot moves, over any one stance.
// Calls `visit` at each step of those.
float WorstSlide(
    TestWorld& scene, int steps, const std::function<void()>& visit = [] {}) {
  float worst = 0, slid = 0;
  for (int step = 0; step < steps; ++step) {
    const std::array<Vec3, 3> before = LeftSole(scene);
    const bool was_down = scene.Signal("a", "left_foot_down") == 1;
    scene.Step();
    const std::array<Vec3, 3> now = LeftSole(scene);
    if (!was_down || scene.Signal("a", "left_foot_down") == 0) {
      slid = 0;
      continue;
    }
    slid += std::min({Distance(before[0], now[0]), Distance(before[1], now[1]),
                      Distance(before[2], now[2])});
    worst = std::max(worst, slid);
    visit();
  }
  return worst;
}

TEST(Walks, HipKneeAndStanceAreThoseOfPeople) {
  const std::filesystem::path folder = ReferenceFolder();
  if (folder.empty()) GTEST_SKIP() << "KINEMA_REFERENCE_DIR is not set";
  const std::vector<std::vector<double>> winter =
      ReadTable(folder, "gait_winter_curves.csv");
  TestWorld scene = Must(Figures(Walker("walk: {speed: 1.325}")));
  scene.Step(180);
  const auto lean = [&](const char* top, const char* bottom) {
    const Vec3 down = scene.Pose(bottom).origin - scene.Pose(top).origin;
    return Degrees(std::atan2(down.z, -down.y));
  };
  constexpr int kSteps = 1200;
  double hip = 0, knee = 0, stance = 0;
  for (int step = 0; step < kSteps; ++step) {
    scene.Step();
    const std::vector<double>& row =
        winter.at(std::lround(50 * scene.Signal("a", "gait_phase")));
    const float thigh = lean("a/LeftUpperLeg", "a/LeftLowerLeg");
    hip += std::pow(thigh - lean("a/Neck", "a/Hips") - row[1], 2) / kSteps;
    knee += std::pow(thigh - lean("a/LeftLowerLeg", "a/LeftFoot") - row[2], 2) /
            kSteps;
    const std::array<Vec3, 3> sole = LeftSole(scene);
    stance += std::min(sole[0].y, sole[2].y) < 0.001 ? 100.0 / kSteps : 0;
  }
  RecordProperty("hip", std::to_string(std::sqrt(hip)));
  RecordProperty("knee", std::to_string(std::sqrt(knee)));
  RecordProperty("stance", std::to_string(stance));
  EXPECT_LT(std::sqrt(hip), 8);
  EXPECT_LT(std::sqrt(knee), 8);
  const std::string timing =
      ReadFile(folder / "data/tables/gait_timing.csv").value_or("");
  EXPECT_NEAR(stance, std::stod(timing.substr(timing.find("\nstance,") + 8)),
              3);
}

TEST(Walks, FeetStayPutOnHillsRoundBendsAndAtAnySpeed) {
  for (const std::string method : {"kinematic", "telescoping"}) {
    TestWorld scene = Must(Figures(
        "{name: hill, shape: {height_field: {size: 16, resolution: 128, "
        "formula: 0.25 * sin(x) * cos(0.8 * z)}}}, "
        "{name: way, shape: {curve: {points: [[4, 0, 0], [0, 0, 4], [-4, 0, "
        "0], [0, 0, -4]], closed: true, interpolation: catmull_rom}}}, " +
        Walker("walk: {ground: [hill], method: " + method +
               "}, follow: {curve: way, speed: 0, repeat: loop}, tracks: "
               "[{property: follow.speed, formula: 2 - 2 * cos(t / 2)}]")));
    const float slide = WorstSlide(scene, 800, [&] {
      const std::array<Vec3, 3> sole = LeftSole(scene);
      const auto above = [](Vec3 p) {
        return p.y - 0.25F * std::sin(p.x) * std::cos(0.8F * p.z);
      };
      EXPECT_NEAR(std::min(above(sole[0]), above(sole[2])), 0, 0.015);
    });
    EXPECT_LT(slide, 0.01) << method;
  }
}

TEST(Walks, AWalkHasDoubleSupportAndARunFlight) {
  for (const auto& [speed, fewest, most] :
       {std::tuple("1.3", 1, 2), {"4", 0, 1}}) {
    TestWorld scene = Must(Figures(Walker(Filled("walk: {speed: $0}", speed))));
    scene.Step(60);
    std::vector<double> down;
    for (int step = 0; step < 120; ++step) {
      scene.Step();
      down.push_back(scene.Signal("a", "left_foot_down") +
                     scene.Signal("a", "right_foot_down"));
    }
    EXPECT_EQ(std::ranges::min(down), fewest);
    EXPECT_EQ(std::ranges::max(down), most);
    EXPECT_NEAR(scene.Pose("a/Hips").origin.z, 3 * std::stod(speed), 0.03);
    EXPECT_LT(WorstSlide(scene, 120), 0.01);
  }
}

TEST(Walks, ItStopsOnBothFeetAndClimbsStairs) {
  TestWorld scene =
      Must(Figures("{name: floor, shape: {plane: {}}}, {name: step, position: "
                   "[0, 0, 3], shape: {box: {size: [2, 0.36, 4]}}}, " +
                   Walker("walk: {speed: 1, ground: [floor, step]}")));
  EXPECT_LT(WorstSlide(scene, 180), 0.01);
  Must(scene.Set("a.walk.speed", "0"));
  scene.Step(240);
  EXPECT_TRUE(Near(scene.Pose("a/LeftFoot").origin, {0.085F, 0.26F, 3}, 0.06));
  EXPECT_TRUE(
      Near(scene.Pose("a/RightFoot").origin, {-0.085F, 0.26F, 3}, 0.06));
  EXPECT_NEAR(scene.Pose("a/Hips").origin.y, 0.96 + 0.18, 0.01);
}

TEST(Walks, TelescopingLegsGiveUnderMoreWeight) {
  TestWorld scene =
      Must(Figures(Walker("walk: {speed: 0, method: telescoping}")));
  Must(scene.Set("gravity", "[0, -30, 0]"));
  scene.Step(120);
  const float height = scene.Pose("a/Hips").origin.y;
  Must(scene.Set("gravity", "[0, -50, 0]"));
  scene.Step(120);
  // Two springs, each of 24 weights for a leg's length.
  EXPECT_NEAR(height - scene.Pose("a/Hips").origin.y,
              20 / (2 * 24 * 9.81 / 0.84), 1e-3);
}

TEST(Walks, EveryNamingSchemeGivesTheSameWalk) {
  using Names = std::vector<std::string>;
  std::optional<Vec3> foot, hand;
  for (const auto& [names, left, right] :
       std::vector<std::tuple<Names, std::string, std::string>>{
           {{"mixamorig:Hips", "mixamorig:Spine2", "mixamorig:Head",
             "mixamorig:$UpLeg", "mixamorig:$Leg", "mixamorig:$Foot",
             "mixamorig:$Arm", "mixamorig:$ForeArm", "mixamorig:$Hand"},
            "Left",
            "Right"},
           {{"root", "thorax", "head", "$femur", "$tibia", "$foot", "$humerus",
             "$radius", "$wrist"},
            "l",
            "r"},
           {{"Hips", "Chest", "Head", "$Hip", "$Knee", "$Ankle", "$Shoulder",
             "$Elbow", "$Wrist"},
            "Left",
            "Right"},
           {{"pelvis", "spine_03", "head", "thigh_$", "calf_$", "foot_$",
             "upperarm_$", "lowerarm_$", "hand_$"},
            "l",
            "r"},
           {{"J_Bip_C_Hips", "J_Bip_C_Chest", "J_Bip_C_Head",
             "J_Bip_$_UpperLeg", "J_Bip_$_LowerLeg", "J_Bip_$_Foot",
             "J_Bip_$_UpperArm", "J_Bip_$_LowerArm", "J_Bip_$_Hand"},
            "L",
            "R"}}) {
    TestWorld scene = Must(Figures("{name: a, walk: {}, " +
                                   SkeletonNamed(names, left, right) + "}"));
    scene.Step(50);
    const std::span<const Affine> joints =
        std::get<SkeletonDrawable>(scene.Look("a").drawables.at(0).kind).joints;
    EXPECT_EQ(joints[5].origin, foot.value_or(joints[5].origin)) << names[3];
    EXPECT_EQ(joints[14].origin, hand.value_or(joints[14].origin)) << names[3];
    foot = joints[5].origin;
    hand = joints[14].origin;
    // The arm hangs, though it rests at 45 degrees.
    EXPECT_NEAR(hand->x, -0.26, 0.05);
  }
}

TEST(Walks, MissingJointsAreNamedAndAMapGivesThem) {
  std::string skeleton = SkeletonNamed(
      {"a", "b", "c", "$Thigh", "$Shin", "$Paw", "$d", "$e", "$f"}, "Left",
      "Right");
  EXPECT_TRUE(Fails(Figures("{name: a, walk: {}, " + skeleton + "}").status(),
                    {"walk", "left_foot, right_foot", "skeleton.humanoid"}));
  skeleton.pop_back();
  EXPECT_TRUE(
      Figures("{name: a, walk: {}, " + skeleton +
              ", humanoid: {left_foot: LeftPaw, right_foot: RightPaw}}}")
          .ok());
  EXPECT_TRUE(Fails(
      Figures("{name: a, " + skeleton + ", humanoid: {left_foot: RightPaw}}}")
          .status(),
      {"humanoid", "must hang from"}));
  EXPECT_TRUE(Fails(Figures("{name: a, walk: {}}").status(),
                    {"walk", "needs a model"}));
  EXPECT_TRUE(
      Fails(Figures("{name: b}, " + Walker("walk: {ground: [b]}")).status(),
            {"walk.ground[0]", "shape"}));
}

TEST(BodyForces, TheGroundBearsTheWeightOverAStride) {
  TestWorld scene = Must(Figures(Walker("walk: {}, body_forces: {mass: 80}")));
  scene.Step(180);
  constexpr int kSteps = 1300;
  double up = 0, forward = 0, push_off = 0;
  for (int step = 0; step < kSteps; ++step) {
    scene.Step();
    up += scene.Signal("a", "ground_force_y") / kSteps;
    forward += scene.Signal("a", "ground_force_z") / kSteps;
    push_off = std::max(push_off, scene.Signal("a", "left_ankle_torque"));
  }
  EXPECT_NEAR(up, 80 * 9.81, 8);
  EXPECT_NEAR(forward, 0, 4);
  // People push off with about 1.6 N m for each kilogram.
  EXPECT_NEAR(push_off / 80, 1.6, 0.7);
}

TEST(BodyForces, ARunnerIsBorneTooAndAClipOnTheSpot) {
  for (const std::string motion : {"walk: {speed: 4}", "walk: {speed: -1}",
                                   "play: {clip: walk, repeat: loop}"}) {
    TestWorld scene = Must(Figures(Walker(motion + ", body_forces: {}")));
    scene.Step(120);
    double mean = 0, most = 0;
    for (int step = 0; step < 600; ++step, scene.Step()) {
      mean += scene.Signal("a", "ground_force_y") / 600;
      most = std::max(most, scene.Signal("a", "ground_force_y"));
    }
    EXPECT_NEAR(mean / (70 * 9.81), 1, 0.1) << motion;
    EXPECT_LT(most / (70 * 9.81), 4) << motion;
  }
}

TEST(Walks, ASidestepDoesNotCrossTheLegs) {
  TestWorld scene = Must(Figures(
      Walker("walk: {}, tracks: [{property: position.x, formula: t}]")));
  scene.Step(60);
  for (int step = 0; step < 200; ++step, scene.Step())
    ASSERT_GT(
        scene.Pose("a/LeftFoot").origin.x - scene.Pose("a/RightFoot").origin.x,
        0.05)
        << step;
}

TEST(Walks, OtherRigsKeepTheirSolesAboveTheFloor) {
  const std::filesystem::path folder = ReferenceFolder();
  if (folder.empty()) GTEST_SKIP() << "KINEMA_REFERENCE_DIR is not set";
  const TestWorld::Files files = {
      {"man.glb", ReadFile(folder / "data/gltf/CesiumMan.glb").value_or("")},
      {"take.bvh",
       ReadFile(folder / "data/bvh/accad_Male1_B3_Walk.bvh").value_or("")}};
  for (const std::string motion :
       {"walk: {speed: 1}", "play: {file: take.bvh, retarget: {}}"}) {
    TestWorld scene = Must(
        Figures("{name: a, model: {file: man.glb}, " + motion + "}", files));
    float lowest = kInfinity;
    for (int step = 0; step < 200; ++step, scene.Step())
      lowest = std::min(lowest, BoundsOf(SkinOf(scene, "a")).min.y);
    EXPECT_NEAR(lowest, 0, 0.02) << motion;
  }
  // This one's rest pose is a heap of bones.
  TestWorld heap = Must(Figures(
      "{name: a, model: {file: take.bvh, meters_per_unit: 0.01}, walk: {}}",
      files));
  heap.Step(100);
  EXPECT_TRUE(
      Near(Normalized(heap.Pose("a/Head").origin - heap.Pose("a/Hips").origin),
           {0, 1, 0}, 0.2));
}

TEST(BodyForces, ALegThatIsHeldOutTakesItsMoment) {
  TestWorld scene = Must(Figures(
      Walker("body_forces: {mass: 100}, tracks: [{joint: Hips, property: "
             "position.y, formula: 2 + t}, {joint: LeftUpperLeg, property: "
             "rotation.euler_degrees.x, formula: '-90'}]")));
  scene.Step(5);
  // Thigh, shank and foot, at their distances from the hip.
  EXPECT_NEAR(scene.Signal("a", "left_hip_torque"),
              -9.81 * (10 * 0.433 * 0.42 + 4.65 * 1.433 * 0.42 + 1.45 * 0.87),
              0.1);
  EXPECT_EQ(scene.Signal("a", "ground_force_y"), 0);
}

}  // namespace
}  // namespace kinema::test
