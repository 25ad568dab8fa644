#include <cmath>
#include <string>
#include <vector>

#include "core/rig/kinematics.h"
#include "fmt/core.h"
#include "tests/server/formats/models.h"
#include "tests/support/files.h"

namespace kinema::formats {
namespace {

using testing::SizeIs;

constexpr const char* kRobot = R"(<?xml version="1.0"?>
<robot name="r">
  <link name="tip"/>
  <link name="arm">
    <inertial>
      <origin xyz="0 0 0.5" rpy="0 0 1.5707963"/><mass value="2"/>
      <inertia ixx="0.2" iyy="0.3" izz="0.4" ixy="0.05" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 0.5"/><material name="red"/>
      <geometry><cylinder radius="0.1" length="1"/></geometry>
    </visual>
    <collision><geometry><box size="1 2 3"/></geometry></collision>
  </link>
  <link name="base"/>
  <joint name="slide" type="prismatic">
    <parent link="arm"/><child link="tip"/><origin xyz="0 0 1"/>
    <limit lower="-0.5" upper="0.25" effort="0" velocity="3"/>
    <mimic joint="turn" multiplier="-2" offset="0.125"/>
  </joint>
  <joint name="turn" type="revolute">
    <parent link="base"/><child link="arm"/><axis xyz="0 0 2"/>
    <limit lower="-1" upper="2" effort="30" velocity="4"/>
    <dynamics damping="0.5" friction="0.25"/>
  </joint>
  <material name="red"><color rgba="1 0 0 0.5"/></material>
</robot>
)";

constexpr const char* kTetrahedron =
    "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nv 0.1 0.1 0.1\n"
    "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";

absl::StatusOr<ModelFile> ReadWith(std::string_view from, std::string_view to,
                                   MemoryFiles files = {}) {
  return Read("r.urdf", Replaced(kRobot, from, to), files);
}

// The robot, with meshes for the arm's visual and collision.
std::string WithMeshes(std::string_view visual, std::string_view collision) {
  return Replaced(Replaced(kRobot, R"(cylinder radius="0.1" length="1")",
                           fmt::format("mesh {}", visual)),
                  R"(box size="1 2 3")", fmt::format("mesh {}", collision));
}

// The inertia tensor times a vector.
Vec3 Momentum(const MassProperties& mass, Vec3 spin) {
  return Rotate(mass.axes, mass.moments * Rotate(Conjugate(mass.axes), spin));
}

TEST(Urdf, GivesLinksInTheTreesOrderWithTheirJoints) {
  const ModelFile model = Must(Read("r.urdf", kRobot));
  EXPECT_THAT(model.warnings, IsEmpty());
  EXPECT_THAT(JointNames(model), ElementsAre("base", "arm", "tip"));
  const RobotLink &arm = model.robot->links[1], &tip = model.robot->links[2];
  EXPECT_EQ(arm.joint_name, "turn");
  EXPECT_EQ(arm.freedom.kind, JointKind::kHinge);
  EXPECT_EQ(arm.freedom.axes[0], (Vec3{0, 0, 1}));
  EXPECT_EQ(arm.freedom.ranges[0].max, 2);
  EXPECT_EQ(arm.effort, 30);
  EXPECT_EQ(arm.speed, 4);
  EXPECT_EQ(arm.damping, 0.5);
  EXPECT_EQ(arm.friction, 0.25);
  EXPECT_EQ(tip.freedom.kind, JointKind::kSlider);
  EXPECT_EQ(tip.freedom.axes[0], (Vec3{1, 0, 0}));
  EXPECT_EQ(tip.effort, std::nullopt);
  EXPECT_EQ(tip.mass.mass, 0);
  EXPECT_EQ(tip.mimic->leader, 1);
  EXPECT_EQ(tip.mimic->multiplier, -2);
  EXPECT_EQ(tip.mimic->offset, 0.125);
}

TEST(Urdf, TurnsTheInertiaIntoTheLinksAxes) {
  const MassProperties mass = Must(Read("r.urdf", kRobot)).robot->links[1].mass;
  EXPECT_EQ(mass.mass, 2);
  EXPECT_EQ(mass.center, (Vec3{0, 0, 0.5}));
  EXPECT_TRUE(Near(Momentum(mass, {1, 0, 0}), {0.3F, -0.05F, 0}, 1e-6F));
  EXPECT_TRUE(Near(Momentum(mass, {0, 1, 0}), {-0.05F, 0.2F, 0}, 1e-6F));
}

TEST(Urdf, RepairsAnImpossibleInertiaFromTheSolids) {
  const ModelFile model = Must(ReadWith(R"(izz="0.4")", R"(izz="40")"));
  EXPECT_TRUE(Warns(model, {"r.urdf:7", "\"arm\"", "impossible"}));
  const MassProperties& mass = model.robot->links[1].mass;
  EXPECT_EQ(mass.center, (Vec3{0, 0, 0.5}));
  EXPECT_TRUE(Near(Momentum(mass, {1, 1, 1}), Vec3{13, 10, 5} / 6, 1e-5F));
  EXPECT_TRUE(Warns(Must(ReadWith("inertial>", "other>")),
                    {"r.urdf:4", "\"arm\" has no mass"}));
}

TEST(Urdf, DrawsACylinderAlongZInANamedMaterial) {
  const ModelFile model = Must(Read("r.urdf", kRobot));
  ASSERT_THAT(model.rig.parts, SizeIs(1));
  const Bounds bounds = BoundsOf(FirstMesh(model).positions);
  EXPECT_TRUE(Near(bounds.min, {-0.1F, -0.1F, 0}, 1e-6F));
  EXPECT_TRUE(Near(bounds.max, {0.1F, 0.1F, 1}, 1e-6F));
  const Material& material = model.rig.parts[0].runs[0].material;
  EXPECT_EQ(material.color, (Color{1, 0, 0, 0.5}));
  EXPECT_EQ(material.alpha_mode, AlphaMode::kBlend);
  EXPECT_EQ(Must(ReadWith("1 0 0 0.5", "255 0 0 1"))
                .rig.parts[0]
                .runs[0]
                .material.color,
            (Color{1, 0, 0, 1}));
}

TEST(Urdf, ScalesMeshesAndCollidesAsTheirHulls) {
  MemoryFiles files;
  files.files = {
      {"a.obj", std::string("mtllib a.mtl\nusemtl m\n") + kTetrahedron},
      {"a.mtl", "newmtl m\nKd 0 1 0"},
      {"b.obj", kTetrahedron}};
  const ModelFile model =
      Must(Read("r.urdf",
                WithMeshes(R"(filename="a.obj" scale="2 3 4")",
                           R"(filename="b.obj" scale="-1 2 3")"),
                files));
  EXPECT_THAT(model.warnings, IsEmpty());
  EXPECT_THAT(files.asked, testing::Contains(testing::Pair("a.obj", "a.mtl")));
  EXPECT_EQ(BoundsOf(FirstMesh(model).positions).max, (Vec3{2, 3, 4.5}));
  EXPECT_EQ(model.rig.parts[0].runs[0].material.color, (Color{0, 1, 0, 1}));
  const ShapePart& solid = model.robot->links[1].solids.at(0);
  EXPECT_EQ(solid.surface->kind(), SurfaceKind::kHull);
  EXPECT_EQ(solid.surface->bounds().min, (Vec3{-1, 0, 0}));
  EXPECT_NEAR(MassOf(solid.shape, Vec3::All(1), false).mass, 1, 1e-5);
}

TEST(Urdf, PutsOtherShapesInPlaceOfLostMeshes) {
  MemoryFiles files;
  files.files = {{"good.obj", kTetrahedron}, {"bad.stl", "solid"}};
  const auto read = [&](std::string_view visual, std::string_view collision) {
    return Read("r.urdf",
                WithMeshes(fmt::format("filename='{}'", visual),
                           fmt::format("filename='{}'", collision)),
                files);
  };
  const ModelFile unseen = Must(read("a.max", "good.obj"));
  EXPECT_TRUE(Warns(unseen, {"r.urdf:11", "a.max", "not an STL"}));
  EXPECT_THAT(FirstMesh(unseen).triangles, SizeIs(4));
  EXPECT_EQ(unseen.rig.parts[0].runs[0].material.color.g, 0);

  const ModelFile unfelt = Must(read("good.obj", "bad.stl"));
  EXPECT_TRUE(Warns(unfelt, {"r.urdf:13", "bad.stl", "no triangles"}));
  EXPECT_EQ(unfelt.robot->links[1].solids.at(0).shape.kind, ShapeKind::kMesh);

  const ModelFile neither = Must(read("a.stl", "b.stl"));
  EXPECT_TRUE(Warns(neither, {"2 meshes"}));
  const ShapePart& guess = neither.robot->links[1].solids.at(0);
  EXPECT_EQ(guess.shape.kind, ShapeKind::kCapsule);
  EXPECT_TRUE(Near(guess.placement.Point({0, guess.shape.length / 2, 0}),
                   {0, 0, 1}, 1e-6F));

  files.awaited = {"a.stl", "b.stl"};
  files.asked.clear();
  EXPECT_TRUE(absl::IsFailedPrecondition(read("a.stl", "b.stl").status()));
  EXPECT_THAT(files.asked, SizeIs(2));
}

TEST(Urdf, MakesFloatingAndPlanarJointsOfSliders) {
  const std::string plain = Replaced(kRobot, "<mimic", "<other");
  const ModelFile floating =
      Must(Read("r.urdf", Replaced(plain, "prismatic", "floating")));
  EXPECT_THAT(JointNames(floating),
              ElementsAre("base", "arm", "tip#x", "tip#y", "tip#z", "tip"));
  EXPECT_EQ(floating.robot->links[5].freedom.kind, JointKind::kBall);
  EXPECT_EQ(RestJoints(floating.rig.skeleton)[5].origin, (Vec3{0, 0, 1}));

  const ModelFile planar =
      Must(Read("r.urdf", Replaced(plain, "revolute", "planar")));
  const std::vector<RobotLink>& links = planar.robot->links;
  EXPECT_EQ(links[1].freedom.axes[0], (Vec3{1, 0, 0}));
  EXPECT_EQ(links[2].freedom.axes[0], (Vec3{0, 1, 0}));
  EXPECT_EQ(links[3].freedom.axes[0], (Vec3{0, 0, 1}));
  EXPECT_TRUE(links[3].passive && links[3].freedom.ranges[0].unbounded());
}

TEST(Urdf, FollowsAChainOfMimicsToItsLeader) {
  const ModelFile model = Must(ReadWith("</robot>", R"(<link name="last"/>
    <joint name="j" type="continuous"><parent link="tip"/><child link="last"/>
      <mimic joint="slide" multiplier="4" offset="1"/></joint></robot>)"));
  const Mimic mimic = *model.robot->links[3].mimic;
  EXPECT_EQ(mimic.leader, 1);
  EXPECT_EQ(mimic.multiplier, -8);
  EXPECT_EQ(mimic.offset, 1.5);
}

TEST(Urdf, TakesTheWaysInWhichExportersWriteNoLimit) {
  for (const char* limits :
       {R"(lower="0" upper="-1")", R"(lower="-inf" upper="inf")",
        R"(lower="-1.79769e+308" upper="1e16")"}) {
    const ModelFile model = Must(ReadWith(R"(lower="-1" upper="2")", limits));
    EXPECT_TRUE(model.robot->links[1].freedom.ranges[0].unbounded()) << limits;
  }
}

TEST(Urdf, ReadsTheSameHoweverItWasSaved) {
  auto ways = AsPeopleSaveIt(kRobot);
  ways["comments"] = Replaced(kRobot, "\n", "<!-- it's <so> -->\n");
  ways["licence first"] = std::string("\n<!-- Caf\xe9's -->\n") + kRobot;
  ways["single quotes"] = Replaced(kRobot, "\"", "'");
  ways["doctype"] = Replaced(kRobot, "<robot", "<!DOCTYPE robot><robot");
  ways["decimal commas"] = Replaced(kRobot, "0.5", "0,5");
  for (const auto& [way, bytes] : ways) {
    SCOPED_TRACE(way);
    const ModelFile model = Must(Read("r.URDF", bytes));
    EXPECT_THAT(model.warnings, IsEmpty());
    EXPECT_EQ(model.robot->links[1].mass.center, (Vec3{0, 0, 0.5}));
  }
}

TEST(Urdf, SaysWhereAndWhyAFileIsWrong) {
  struct Case {
    std::string_view from, to, where, why;
  };
  for (const auto& [from, to, where, why] : std::vector<Case>{
           {"<link name=\"tip\"/>", "<xacro:leg/>", ":3:", "unexpanded xacro"},
           {"1 2 3", "${w} 2 3", ":13:", "unexpanded xacro"},
           {"1 2 3", "1 2", ":13:", "3 numbers"},
           {"1 2 3", "1 2 nan", ":13:", "3 numbers"},
           {"1 2 3", "1 -2 3", ":13:", "negative"},
           {"value=\"2\"", "value=\"2kg\"", ":6:", "\"2kg\""},
           {"radius=\"0.1\"", "", ":11:", "needs `radius`"},
           {"link=\"base\"", "link=\"bose\"", ":21:", "did you mean \"base\""},
           {"link=\"base\"", "link=\"tip\"", "r.urdf:", "hangs from itself"},
           {"child link=\"arm\"", "child link=\"tip\"", ":21:", "a loop"},
           {"</robot>", "<link name='x'/></robot>", ":27:", "two roots"},
           {"name=\"base\"", "name=\"arm\"", ":15:", "another link"},
           {"revolute", "revolut", ":21:", "did you mean \"revolute\""},
           {"0 0 2", "0 0 0", ":22:", "cannot be zero"},
           {"joint=\"turn\"", "joint=\"slide\"", ":16:", "form a loop"},
           {"joint=\"turn\"", "joint=\"spin\"", ":16:", "not a joint"},
           {"<parent link=\"arm\"/>", "", ":16:", "needs <parent>"},
           {"</visual>", "", ":9:", "not well-formed"},
           {"robot", "sdf", "r.urdf:", "not URDF"}}) {
    EXPECT_TRUE(Fails(ReadWith(from, to), {where, why})) << to;
  }
}

TEST(Urdf, BoundsWhatAFileCanAskFor) {
  std::string nested, attributes, links;
  for (int i = 0; i < 200; ++i) {
    nested += "<a>";
    attributes += fmt::format(" a{}='<'", i);
  }
  for (int i = 0; i < 17000; ++i) links += "<link/>";
  EXPECT_TRUE(Fails(ReadWith("</robot>", nested), {"too deeply"}));
  EXPECT_TRUE(Fails(ReadWith(" name=\"r\"", attributes), {":2:", "at most"}));
  EXPECT_TRUE(Fails(ReadWith("</robot>", links + "</robot>"), {"at most"}));
}

TEST(Urdf, SurvivesDamageToEveryByte) {
  const std::string whole = kRobot;
  int loaded = 0;
  for (size_t at = 0; at < whole.size(); ++at) {
    std::string bytes = whole;
    bytes[at] = "9<\"-e"[at % 5];
    if (Read("r.urdf", bytes).ok()) ++loaded;
    EXPECT_FALSE(Read("r.urdf", whole.substr(0, at - (at > 0))).ok());
  }
  EXPECT_GT(loaded, 0);
}

TEST(Urdf, TheExampleArmIsClean) {
  const ModelFile arm = Must(ReadFromDisk("examples/assets/arm.urdf"));
  EXPECT_THAT(arm.warnings, IsEmpty());
  EXPECT_TRUE(
      Near(RestJoints(arm.rig.skeleton).back().origin, {0, 0, 1.27F}, 1e-5F));
}

TEST(Urdf, TakesKeywordsInAnyCaseAndKeepsThatOfNames) {
  std::string text = kRobot;
  for (const auto& [from, to] : {std::pair{"robot", "Robot"},
                                 {"origin xyz", "ORIGIN XYZ"},
                                 {"revolute", "Revolute"},
                                 {"tip", "Tip"}}) {
    text = Replaced(text, from, to);
  }
  const ModelFile model = Must(Read("r.urdf", text));
  EXPECT_THAT(JointNames(model), ElementsAre("base", "arm", "Tip"));
  EXPECT_EQ(model.rig.skeleton.rest[2].position, (Vec3{0, 0, 1}));
  EXPECT_EQ(model.robot->links[1].freedom.kind, JointKind::kHinge);
}

TEST(Urdf, ACommentInLatin1SpoilsNoNameInUtf8) {
  const ModelFile model = Must(
      Read("r.urdf", "<!-- caf\xe9 -->\n" + Replaced(kRobot, "tip", "\u624b")));
  EXPECT_THAT(JointNames(model), ElementsAre("base", "arm", "\u624b"));
}

}  // namespace
}  // namespace kinema::formats
