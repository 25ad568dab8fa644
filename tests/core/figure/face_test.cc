#include <algorithm>

#include "absl/strings/str_split.h"
#include "core/figure/face/face_muscles.h"
#include "core/figure/face/vocabulary.h"
#include "tests/core/figure/figures.h"

namespace kinema::test {
namespace {

absl::StatusOr<TestWorld> Person(const std::string& fields,
                                 const std::string& others = "") {
  return Figures("{name: a, model: {file: person.glb}, " + fields + "}" +
                 others);
}

TEST(Faces, BlendShapesAreKnownUnderTheirUsualSpellings) {
  for (const auto& [written, meant] : {std::pair("eyeBlink_L", "eyeBlinkLeft"),
                                       {"blendShape1.JawOpen", "jawOpen"},
                                       {"mouth_smile_right", "mouthSmileRight"},
                                       {"viseme_PP", "PP"},
                                       {"viseme_O", "oh"},
                                       {"vrc.v_ch", "CH"},
                                       {"Fcl_MTH_A", "aa"}})
    EXPECT_EQ(figure::MovementNamed(written), figure::Movements().Find(meant))
        << written;
  EXPECT_EQ(figure::MovementNamed("faceWidth"), std::nullopt);
  EXPECT_EQ(figure::Movements().size(), figure::kMovementCount);
  EXPECT_EQ(figure::Movements().Find("PP"), figure::kFirstViseme);
}

TEST(Faces, EachEmotionIsItsActionUnits) {
  const std::filesystem::path folder = ReferenceFolder();
  if (folder.empty()) GTEST_SKIP() << "KINEMA_REFERENCE_DIR is not set";
  const std::vector<std::string> rows = absl::StrSplit(
      ReadFile(folder / "data/tables/facs_basic_emotions.csv").value_or(""),
      absl::ByAnyChar("\r\n"), absl::SkipEmpty());
  ASSERT_EQ(rows.size(), 7);
  for (const std::string& row : std::span(rows).subspan(1)) {
    const std::vector<std::string> cells = absl::StrSplit(row, ',');
    std::string units;
    for (const absl::string_view unit : absl::StrSplit(cells[1], '+'))
      units += fmt::format("'{}': 1, ", std::stoi(std::string(unit)));
    TestWorld named = Must(Person("face: {emotions: {" + cells[0] + ": 1}}")),
              spelt = Must(Person("face: {action_units: {" + units + "}}")),
              blank = Must(Person("face: {}"));
    EXPECT_EQ(SkinOf(named, "a"), SkinOf(spelt, "a")) << row;
    EXPECT_NE(SkinOf(named, "a"), SkinOf(blank, "a")) << row;
  }
}

TEST(Faces, ParametersAddUpAndLeaveTheShapeAlone) {
  TestWorld scene =
      Must(Person("face: {jaw: 0.2, mpeg4: {open_jaw: 512, raise_r_cornerlip: "
                  "-128, head_yaw: 50000}, shape: {faceWidth: 0.7}}"));
  EXPECT_FLOAT_EQ(MorphWeight(scene, "a", "jawOpen"), 0.7F);
  EXPECT_FLOAT_EQ(MorphWeight(scene, "a", "mouthFrownRight"), 0.5F);
  EXPECT_EQ(MorphWeight(scene, "a", "mouthFrownLeft"), 0);
  EXPECT_TRUE(
      Near(scene.Pose("a/Head").z, {std::sin(0.5F), 0, std::cos(0.5F)}, 1e-5));
  Must(scene.Set("a.face.emotions.surprise", "1"));
  EXPECT_EQ(MorphWeight(scene, "a", "jawOpen"), 1);
  EXPECT_FLOAT_EQ(MorphWeight(scene, "a", "faceWidth"), 0.7F);
}

TEST(Faces, EyeJointsMeetAtWhatItLooksAtAndAJawJointOpens) {
  TestWorld scene = Must(Figures(
      "{name: b, position: [0.5, 0.4, 0.8]}, {name: a, face: {look_at: b, jaw: "
      "1}, skeleton: {joints: [{name: Head}, {name: Jaw, parent: Head}, {name: "
      "LeftEye, parent: Head, offset: [0.03, 0.1, 0.08]}, {name: RightEye, "
      "parent: Head, offset: [-0.03, 0.1, 0.08]}]}}"));
  for (const char* eye : {"a/LeftEye", "a/RightEye"})
    EXPECT_TRUE(Near(
        scene.Pose(eye).z,
        Normalized(scene.Pose("b").origin - scene.Pose(eye).origin), 1e-4));
  EXPECT_NEAR(std::atan2(scene.Pose("a/Head").z.x, scene.Pose("a/Head").z.z),
              std::atan2(0.5, 0.8) / 2, 1e-4);
  EXPECT_NEAR(
      Degrees(std::acos(Dot(scene.Pose("a/Head").z, scene.Pose("a/Jaw").z))),
      22, 0.01);
}

TEST(Faces, BlinkAsOftenAsTheyAreTold) {
  TestWorld scene = Must(Person("face: {blinks_per_minute: 30}"));
  int blinks = 0;
  bool was_shut = false;
  for (int step = 0; step < 1200; ++step, scene.Step()) {
    const bool is_shut = MorphWeight(scene, "a", "eyeBlinkRight") > 0.9F;
    blinks += is_shut && !was_shut ? 1 : 0;
    was_shut = is_shut;
  }
  EXPECT_EQ(blinks, 10);
}

TEST(Faces, NameTheBlendShapesThatAModelLacks) {
  EXPECT_TRUE(Fails(Figures("{name: a, model: {file: humanoid.glb}, face: "
                            "{emotions: {anger: 1}}}")
                        .status(),
                    {"face.emotions.anger", "browDownLeft"}));
  EXPECT_TRUE(Fails(
      Figures("{name: a, model: {file: humanoid.glb}, speech: {text: Hi}}")
          .status(),
      {"speech", "jawOpen"}));
  EXPECT_TRUE(Fails(Person("face: {emotions: {hapiness: 1}}").status(),
                    {"did you mean \"happiness\""}));
  EXPECT_TRUE(Fails(Person("face: {shape: {jawOpen: 1}}").status(),
                    {"is an expression"}));
  EXPECT_TRUE(Fails(Person("face: {muscles: [{name: m, origin: [5, 0, 0], "
                           "insertion: [5, 0.1, 0]}]}")
                        .status(),
                    {"face.muscles[0]", "reaches no skin"}));
}

TEST(FaceMuscles, EachKindPullsItsOwnWay) {
  using Kind = figure::FaceMuscle::Kind;
  const Mesh skin = MakeGrid({0.4F, 0.4F}, 41, 41);
  const auto move_at = [&](Kind kind, int x, int z, float spread = 0) {
    return figure::MovesOfSkin(skin, {kind, {}, {0.06F, 0, 0}, 0.04F},
                               spread)[20 + x + 41 * (20 + z)];
  };
  EXPECT_TRUE(Near(move_at(Kind::kLinear, 6, 0), {-0.02F, 0, 0}, 1e-6));
  EXPECT_TRUE(Near(Normalized(move_at(Kind::kLinear, 6, 2)),
                   Normalized(Vec3{-6, 0, -2}), 1e-5));
  EXPECT_TRUE(Near(move_at(Kind::kSheet, 6, 2), {-0.02F, 0, 0}, 1e-6));
  EXPECT_TRUE(Near(move_at(Kind::kSphincter, 0, -3), {0, 0, 0.01F}, 1e-6));
  // Only the springs take a pull beyond the muscle.
  EXPECT_EQ(move_at(Kind::kSheet, 6, 5), Vec3());
  EXPECT_LT(move_at(Kind::kSheet, 6, 5, 0.01F).x, -1e-3);
}

TEST(FaceMuscles, TheSkinSwingsAsADampedSpring) {
  TestWorld scene = Must(Person(
      "face: {skin: {frequency: 2, damping_ratio: 0.3}, muscles: [{name: m, "
      "origin: [0.06, 1.61, 0.07], insertion: [0.025, 1.564, 0.1]}]}"));
  scene.Step();
  Must(scene.Set("a.face.muscles[0].contraction", "1"));
  const double rate = 4 * kPi, swing = rate * std::sqrt(0.91);
  for (int step = 1; step < 60; ++step, scene.Step()) {
    const double t = step / 60.0;
    ASSERT_NEAR(MorphWeight(scene, "a", "m"),
                1 - std::exp(-0.3 * rate * t) *
                        (std::cos(swing * t) +
                         0.3 * rate / swing * std::sin(swing * t)),
                1e-5);
  }
}

std::vector<float> WeightsOver(TestWorld& scene, const std::string& morph,
                               int steps) {
  std::vector<float> weights(steps);
  for (float& weight : weights) {
    weight = MorphWeight(scene, "a", morph);
    scene.Step();
  }
  return weights;
}

TEST(Speech, LipsCloseForAPAndRoundBeforeAnOo) {
  const auto say = [](const std::string& sounds, const std::string& alphabet,
                      const std::string& morph) {
    std::string list;
    int count = 0;
    for (const absl::string_view sound : absl::StrSplit(sounds, ' '))
      list += fmt::format("{{phoneme: '{}', start: {}}}, ", std::string(sound),
                          0.1 * count++);
    TestWorld scene = Must(Person("speech: {alphabet: " + alphabet +
                                  ", phonemes: [" + list + "]}"));
    return WeightsOver(scene, morph, 60);
  };
  const std::vector<float> jaw = say("ˈɑ p ˈɑ", "ipa", "jawOpen");
  EXPECT_GT(std::min(jaw[2], jaw[16]), 0.35);
  EXPECT_LT(jaw[9], 0.07);
  EXPECT_LT(jaw[59], 1e-4);
  EXPECT_EQ(say("AA1 P AA1", "arpabet", "jawOpen"), jaw);
  EXPECT_EQ(say("\"A p \"A", "sampa", "jawOpen"), jaw);
  // The same t, before two vowels.
  EXPECT_GT(say("t u", "ipa", "mouthPucker")[3],
            say("t i", "ipa", "mouthPucker")[3] + 0.2);
  EXPECT_TRUE(Fails(Person("speech: {phonemes: [{phoneme: AA1}]}").status(),
                    {"speech.phonemes[0].phoneme", "alphabet"}));
  EXPECT_TRUE(Fails(Person("speech: {phonemes: [{phoneme: a, start: 1, end: "
                           "2}, {phoneme: a, start: 1.5}]}")
                        .status(),
                    {"speech.phonemes[1].start"}));
}

TEST(Speech, ATextClosesTheLipsOnceForEachOfItsPsBsAndMs) {
  TestWorld scene = Must(Person("speech: {text: 'A puppy ate my banana.'}"));
  const std::vector<float> press = WeightsOver(scene, "mouthPressLeft", 180);
  int closures = 0;
  for (size_t i = 1; i < press.size(); ++i)
    closures += press[i] > 0.5F && press[i - 1] <= 0.5F ? 1 : 0;
  EXPECT_EQ(closures, 4);
  EXPECT_EQ(scene.Signal("a", "speech_left"), 0);
  EXPECT_TRUE(Fails(Person("speech: {text: Hi, language: klingonese}").status(),
                    {"speech.language", "klingonese"}));
}

TEST(Speech, AQuestionLiftsTheBrowsAndAMoodSetsPaceAndVigour) {
  const auto brows = [](const std::string& text) {
    TestWorld scene = Must(Person("speech: {text: '" + text + "'}"));
    return std::ranges::max(WeightsOver(scene, "browInnerUp", 90));
  };
  EXPECT_GT(brows("Really?"), 0.5);
  EXPECT_EQ(brows("Really."), 0);
  const auto manner = [](const std::string& mood) {
    TestWorld scene = Must(Person(
        "play: {}, speech: {text: 'Give it back now.', at: 1, mood: " + mood +
        "}"));
    Vec3 most = {static_cast<float>(scene.Signal("a", "speech_left")), 0, 0};
    for (int step = 0; step < 200; ++step, scene.Step())
      most = Max(most, {0, -scene.Pose("a/Head").z.y,
                        scene.Pose("a/RightHand").origin.z});
    return most;
  };
  const Vec3 angry = manner("anger"), sad = manner("sadness");
  EXPECT_LT(angry.x, sad.x);
  EXPECT_GT(angry.y, sad.y + 0.05);
  EXPECT_GT(angry.z, sad.z + 0.03);
}

}  // namespace
}  // namespace kinema::test
