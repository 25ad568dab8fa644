#include <map>
#include <string>

#include "fmt/core.h"
#include "tests/server/formats/models.h"

namespace kinema::formats {
namespace {

constexpr const char* kArm = R"(HIERARCHY
ROOT Hips
{
 OFFSET 0 9 0
 CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
 JOINT Hand_End
 {
  OFFSET 2 0 0
  CHANNELS 3 Zrotation Xrotation Yrotation
  End Site
  {
   OFFSET 0.5 0 0
  }
 }
}
MOTION
Frames: 2
Frame Time: 0.25
0 0 0 0 0 0 0 0 0
1 2.5 3 90 0 0 0 0 90
)";

Vec3 PlaceOf(const ModelFile& model, int joint, size_t frame, Vec3 point = {}) {
  return JointsAtKey(model, model.clips.at(0), frame).at(joint).Point(point);
}

void ExpectTheArm(const ModelFile& model) {
  EXPECT_EQ(model.clips.at(0).duration, 0.25F);
  EXPECT_TRUE(Near(PlaceOf(model, 1, 0), {2, 0, 0}, 1e-5F));
  EXPECT_TRUE(Near(PlaceOf(model, 1, 1, model.rig.skeleton.tips.at(1).value()),
                   {1, 4.5F, 2.5F}, 1e-5F));
  EXPECT_THAT(model.warnings, IsEmpty());
}

absl::StatusOr<ModelFile> ReadArm(std::string_view from, std::string_view to) {
  return Read("a.bvh", Replaced(kArm, from, to));
}

// A root, and a child at (0, 4, 0) that has `channels`.
ModelFile ReadChild(std::string_view channels, std::string_view frame,
                    PositionChannels meaning = PositionChannels::kDetect) {
  return Must(Read("a.bvh",
                   fmt::format("HIERARCHY\nROOT a {{ OFFSET 0 0 0\n"
                               "JOINT b {{ OFFSET 0 4 0 CHANNELS {} }} }}\n"
                               "MOTION\nFrames: 1\nFrame Time: 1\n{}\n",
                               channels, frame),
                   {meaning}));
}

TEST(Bvh, ReadsASkeletonAndATake) {
  const ModelFile model = Must(Read("a.bvh", kArm));
  EXPECT_THAT(JointNames(model), ElementsAre("Hips", "Hand_End"));
  EXPECT_THAT(model.rig.skeleton.parents, ElementsAre(kNoJoint, 0));
  EXPECT_EQ(model.rig.skeleton.rest[0].position, (Vec3{0, 9, 0}));
  ExpectTheArm(model);
}

TEST(Bvh, AppliesRotationsInEachJointsOwnOrder) {
  // Where quarter turns take (1, 2, 3). The last channel acts on it first.
  const std::map<std::string, Vec3> turned = {
      {"XYZ", {3, -2, 1}}, {"XZY", {-2, 1, 3}}, {"YXZ", {1, -3, 2}},
      {"YZX", {2, 1, -3}}, {"ZXY", {-1, 3, 2}}, {"ZYX", {3, 2, -1}}};
  for (const auto& [order, expected] : turned) {
    const ModelFile model =
        ReadChild(fmt::format("3 {}rotation {}rotation {}rotation", order[0],
                              order[1], order[2]),
                  "90 90 90");
    EXPECT_TRUE(
        Near(PlaceOf(model, 1, 0, {1, 2, 3}) - Vec3{0, 4, 0}, expected, 1e-5F))
        << order;
  }
}

TEST(Bvh, TakesChannelsInAnyOrderAndNumber) {
  const auto tip = [](std::string_view channels, std::string_view frame) {
    return PlaceOf(ReadChild(channels, frame), 1, 0, {1, 0, 0});
  };
  EXPECT_TRUE(Near(tip("4 Zrotation Zposition Xposition Yposition", "90 1 2 3"),
                   {2, 4, 1}, 1e-5F));
  EXPECT_TRUE(Near(tip("1 Xposition", "7"), {8, 4, 0}, 1e-5F));
  EXPECT_TRUE(Near(tip("2 Xscale Zrotation", "3 450"), {0, 7, 0}, 1e-5F));
}

TEST(Bvh, PositionsReplaceOffsetsUnlessTheyAreNearZero) {
  const auto place = [](std::string_view frame, PositionChannels meaning) {
    return PlaceOf(ReadChild("3 Xposition Yposition Zposition", frame, meaning),
                   1, 0);
  };
  EXPECT_EQ(place("0 5 0", PositionChannels::kDetect), (Vec3{0, 5, 0}));
  EXPECT_EQ(place("0 0.125 0", PositionChannels::kDetect),
            (Vec3{0, 4.125F, 0}));
  EXPECT_EQ(place("0 5 0", PositionChannels::kAdd), (Vec3{0, 9, 0}));
  EXPECT_EQ(place("0 0 0", PositionChannels::kReplace), Vec3{});
}

TEST(Bvh, TurnsTheShortWayAcrossAWrappedAngle) {
  const ModelFile model = Must(ReadArm("0 0 0 0 0 0 0 0 0\n1 2.5 3 90",
                                       "0 0 0 179 0 0 0 0 0\n0 0 0 -179"));
  const Channel& turn = model.clips[0].channels.at(1);
  EXPECT_GT(Dot(RotationKey(turn, 0), RotationKey(turn, 1)), 0.999F);
}

TEST(Bvh, KeepsNamesAsWritten) {
  const auto child = [](std::string_view name) {
    return JointNames(Must(ReadArm("Hand_End", name))).at(1);
  };
  EXPECT_EQ(child("Bip01 L Hand"), "Bip01 L Hand");
  EXPECT_EQ(child("rig:Hand.L"), "rig:Hand.L");
  EXPECT_EQ(child("End Site"), "End Site");
  EXPECT_EQ(child("Hips"), "Hips#1");
  EXPECT_EQ(child("Fu\xc3\x9f"), "Fu\xc3\x9f");
  EXPECT_EQ(child("Fu\xdf"), "Fu\xc3\x9f");
}

TEST(Bvh, ReadsTheSameHoweverItWasSaved) {
  for (const auto& [way, bytes] : AsPeopleSaveIt(kArm)) {
    SCOPED_TRACE(way);
    ExpectTheArm(Must(Read("a.bvh", bytes)));
  }
}

TEST(Bvh, ReadsTheSameHoweverItWasSpelled) {
  const std::multimap<std::string, std::string> spellings = {
      {"End Site", "end site"},
      {"End Site", "End Site Tip"},
      {"Xrotation", "XROTATION"},
      {"Hips\n{", "Hips{"},
      {"Frames: 2", "Frames : 2"},
      {"Frame Time", "FrameTime"},
      {"Time: 0.25", "Time:.25"},
      {"2.5", "+25e-001"},
      {"0 0 0 0 0 0 0 0 0\n1 2.5 3 ", "0 0 0\n0 0 0 0 0 0\n1 2.5 3\n"}};
  for (const auto& [from, to] : spellings) {
    SCOPED_TRACE(to);
    ExpectTheArm(Must(ReadArm(from, to)));
  }
}

TEST(Bvh, MayHaveSeveralRootsOrNoFrames) {
  EXPECT_THAT(Must(ReadArm("MOTION", "ROOT prop { OFFSET 1 1 1 }\nMOTION"))
                  .rig.skeleton.parents,
              ElementsAre(kNoJoint, 0, kNoJoint));
  const std::string text = kArm;
  const std::string skeleton = text.substr(0, text.find("MOTION"));
  EXPECT_TRUE(Warns(Must(Read("a.bvh", skeleton)), {"no MOTION"}));
  EXPECT_THAT(
      Must(Read("a.bvh", skeleton + "MOTION Frames: 0 Frame Time: 0")).clips,
      IsEmpty());
}

TEST(Bvh, CountsFramesRatherThanTrustTheHeader) {
  for (const char* header : {"Frames: 1", "Frames: 999999999999"}) {
    const ModelFile model = Must(ReadArm("Frames: 2", header));
    EXPECT_EQ(model.clips.at(0).channels[0].times->size(), 2);
    EXPECT_TRUE(Warns(model, {"a.bvh", "there are 2"}));
  }
}

TEST(Bvh, RefusesAFileThatIsCutOff) {
  const std::string text = kArm;
  const auto up_to = [&](const char* word) {
    return Read("a.bvh", text.substr(0, text.find(word)));
  };
  EXPECT_TRUE(Fails(up_to("End Site"), {"a.bvh:9", "ends", "Hand_End"}));
  EXPECT_TRUE(Fails(up_to("0 0 0 0"), {"a.bvh:18", "none of its 2 frames"}));
  EXPECT_TRUE(Fails(up_to("90"), {"a.bvh:20", "cut off", "3 of its 9"}));
}

TEST(Bvh, NeverLetsFramesSlipAgainstChannels) {
  EXPECT_TRUE(Fails(ReadArm("3 90", "3 3 90"),
                    {"a.bvh:20", "frame 2 has 10 numbers", "9 channels"}));
  EXPECT_TRUE(Fails(ReadArm("0 90\n", "\n1 2 3 4 5 6 7 8 9\n"),
                    {"a.bvh:20", "frame 2 has 7 numbers"}));
  EXPECT_TRUE(Fails(ReadArm("3 Zrotation", "4 Xscale Zrotation"),
                    {"a.bvh:20", "9 numbers before this line", "10 channels"}));
  EXPECT_TRUE(Fails(ReadArm("0 0 0 0 0 0\n1 2.5 3 ", "\n"),
                    {"says 2 frames", "9 channels", "make 1"}));
}

TEST(Bvh, GivesTheLineAndTheCauseOfAFault) {
  EXPECT_TRUE(Fails(ReadArm("HIERARCHY", "solid"), {"a.bvh:1", "solid"}));
  EXPECT_TRUE(Fails(ReadArm("0 9 0", "0 nine 0"), {"a.bvh:4", "nine"}));
  EXPECT_TRUE(
      Fails(ReadArm("Yposition", "Wposition"), {"a.bvh:5", "Wposition"}));
  EXPECT_TRUE(Fails(ReadArm("CHANNELS 3", "CHANNELS 99"), {"a.bvh:9", "99"}));
  EXPECT_TRUE(Fails(ReadArm("0.25", "0"), {"a.bvh:18", "Frame Time"}));
  for (const char* number : {"nan", "inf", "1e39", "1.#QNAN"}) {
    EXPECT_TRUE(Fails(ReadArm("2.5", number), {"a.bvh:20", "finite", number}));
  }
}

TEST(Bvh, NestsAsDeepAsTheJointLimit) {
  const auto chain = [](size_t joints) {
    std::string text = "ROOT a {\n";
    for (size_t i = 1; i < joints; ++i) text += "JOINT a {\n";
    return Read("a.bvh", text + std::string(joints, '}'));
  };
  EXPECT_EQ(Must(chain(65536)).rig.skeleton.size(), 65536);
  EXPECT_TRUE(Fails(chain(65537), {"a.bvh:65537", "more than 65536 joints"}));
}

}  // namespace
}  // namespace kinema::formats
