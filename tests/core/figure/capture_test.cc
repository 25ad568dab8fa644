#include <algorithm>
#include <numbers>

#include "core/figure/capture/views.h"
#include "tests/core/figure/figures.h"

namespace kinema::test {
namespace {

// At 100 Hz, in metres. A place that is not finite is left blank.
std::string TrcOf(const std::vector<std::string>& labels, int frames,
                  const std::function<Vec3(size_t marker, float time)>& place) {
  std::string text = fmt::format(
      "PathFileType\t4\nDataRate\tNumFrames\tUnits\n100\t{}\tm\nFrame#\tTime",
      frames);
  for (const std::string& label : labels) text += "\t" + label + "\t\t";
  for (int frame = 0; frame < frames; ++frame) {
    text += fmt::format("\n{}\t{}", frame + 1, frame / 100.0);
    for (size_t marker = 0; marker < labels.size(); ++marker) {
      const Vec3 p = place(marker, static_cast<float>(frame) / 100);
      text +=
          IsFinite(p) ? fmt::format("\t{}\t{}\t{}", p.x, p.y, p.z) : "\t\t\t";
    }
  }
  return text;
}

std::vector<Affine> JointsOf(TestWorld& scene) {
  const std::span<const Affine> joints =
      std::get<SkeletonDrawable>(scene.Look("a").drawables.at(0).kind).joints;
  return {joints.begin(), joints.end()};
}

TEST(MarkerFiles, SixEncodingsOfOneTrialAgree) {
  const std::filesystem::path folder = ReferenceFolder();
  if (folder.empty()) GTEST_SKIP() << "KINEMA_REFERENCE_DIR is not set";
  const auto load = [&](const std::string& name) {
    return Must(
        Figures("{name: a, model: {file: " + name + "}, play: {}}",
                {{name, ReadFile(folder / "data/c3d" / name).value_or("")}}));
  };
  for (const std::string encoding : {"pr", "si", "sr", "vi", "vr"}) {
    TestWorld first = load("Eb015pi.c3d"),
              other = load("Eb015" + encoding + ".c3d");
    for (int step = 0; step < 540; ++step, first.Step(), other.Step()) {
      const std::vector<Affine> ours = JointsOf(first),
                                theirs = JointsOf(other);
      ASSERT_EQ(theirs.size(), 26);
      for (size_t i = 0; i < ours.size(); ++i)
        ASSERT_TRUE(Near(ours[i].origin, theirs[i].origin, 1e-6))
            << encoding << step;
    }
    EXPECT_EQ(first.Pose("a/RFT1").x, other.Pose("a/RFT1").x);
  }
  TestWorld walk = load("bmc_walk.trc"), vicon = load("Vicon.c3d"),
            qualisys = load("Qualisys.c3d");
  EXPECT_TRUE(Near(walk.Pose("a/R.ASIS").origin,
                   {0.51654236F, 0.96688F, -0.30610416F}, 1e-6));
  EXPECT_EQ(JointsOf(vicon).size(), 51);
  EXPECT_EQ(JointsOf(qualisys).size(), 55);
}

TEST(MarkerFiles, FaultsAreNamed) {
  const auto load = [](const std::string& name, const std::string& bytes) {
    return Figures("{name: a, capture: {file: " + name + "}}", {{name, bytes}})
        .status();
  };
  EXPECT_TRUE(Fails(load("a.c3d", "text"), {"a.c3d", "not a C3D"}));
  EXPECT_TRUE(Fails(load("a.trc", "text"), {"a.trc:1", "DataRate"}));
  EXPECT_TRUE(
      Fails(load("a.trc",
                 TrcOf({"m"}, 1, [](size_t, float) { return Vec3::All(1); }) +
                     "\n2\t0\t1\tx\t1"),
            {"a.trc:6", "\"x\", in column 4"}));
}

TEST(Capture, FillsGapsAndTakesOutNoiseWithoutLag) {
  const auto truth = [](float t) { return Vec3{std::sin(4 * t), 1 + t, 1}; };
  const std::string take = TrcOf({"m"}, 200, [&](size_t, float t) {
    return t > 0.9F && t < 1 ? Vec3::All(kInfinity)
                             : truth(t) + Vec3{0, 0,
                                               0.003F * std::sin(250 * t) *
                                                   (t > 1.1F ? 1.0F : 0.0F)};
  });
  TestWorld clean = Must(Figures("{name: a, capture: {file: a.trc, cutoff: 8}}",
                                 {{"a.trc", take}})),
            raw = Must(
                Figures("{name: a, capture: {file: a.trc, longest_gap: 0}}",
                        {{"a.trc", take}}));
  for (int step = 0; step < 110; ++step, clean.Step())
    ASSERT_TRUE(Near(clean.Pose("a/m").origin,
                     truth(static_cast<float>(step) / 60), 0.001))
        << step;
  raw.Step(57);
  EXPECT_EQ(raw.Pose("a/m").Determinant(), 0);
}

// Two blocks on a ball joint, with three markers each.
Vec3 OnTwoBlocks(size_t marker, float t) {
  const std::array<Vec3, 3> corners = {
      {{0.1F, 0.2F, 0}, {-0.1F, 0.3F, 0.05F}, {0, 0.45F, -0.1F}}};
  const Isometry joint = {{t, 1, 0.2F * t * t}, AxisAngle({0, 1, 0}, t)};
  return joint.Point(marker < 3
                         ? corners[marker]
                         : Rotate(FromRotationVector({std::sin(3 * t), 0,
                                                      0.7F * std::sin(5 * t)}),
                                  corners[marker - 3] * Vec3{1.3F, -1, 1}));
}

TEST(Capture, FindsTheJointBetweenTwoSegments) {
  TestWorld scene = Must(Figures(
      "{name: a, capture: {file: a.trc, segments: [{name: top, markers: [m0, "
      "m1, m2]}, {name: bottom, parent: top, markers: [m3, m4, m5]}]}}",
      {{"a.trc",
        TrcOf({"m0", "m1", "m2", "m3", "m4", "m5"}, 200, OnTwoBlocks)}}));
  scene.Step(60);
  EXPECT_TRUE(Near(scene.Pose("a/bottom").origin, {1, 1, 0.2F}, 0.001));
  EXPECT_LT(scene.Signal("a", "fit_miss"), 2e-4);
}

TEST(Capture, LabelsMarkersThatAFileShuffles) {
  std::string markers;
  for (size_t i = 0; i < 6; ++i) {
    const Vec3 p = Rotate(AxisAngle({0, 1, 0}, 2), OnTwoBlocks(i, 0));
    markers += fmt::format("{{name: m{}, position: [{}, {}, {}]}}, ", i,
                           p.x + 3, p.y, p.z);
  }
  const std::string take =
      TrcOf({"a", "b", "c", "d", "e", "f"}, 200, [](size_t marker, float t) {
        return OnTwoBlocks((marker + static_cast<size_t>(t * 70)) % 6, t);
      });
  TestWorld scene = Must(
      Figures("{name: a, capture: {file: a.trc, relabel: true, markers: [" +
                  markers + "]}}",
              {{"a.trc", take}}));
  scene.Step(90);
  for (size_t i = 0; i < 6; ++i)
    EXPECT_TRUE(Near(scene.Pose(fmt::format("a/m{}", i)).origin,
                     OnTwoBlocks(i, 1.5F), 1e-4));
  EXPECT_TRUE(
      Fails(Figures("{name: a, model: {file: humanoid.glb}, capture: {file: "
                    "a.trc, markers: [{name: a, joint: Hips}, {name: knee, "
                    "joint: Hips}, {name: toe, joint: Hips}]}}",
                    {{"a.trc", take}})
                .status(),
            {"capture.markers", "lacks knee, toe"}));
}

// Grey, and not compressed.
std::string PngOf(int width, const std::string& pixels) {
  const auto word = [](uint32_t n) {
    return std::string{static_cast<char>(n >> 24), static_cast<char>(n >> 16),
                       static_cast<char>(n >> 8), static_cast<char>(n)};
  };
  const auto chunk = [&](const std::string& body) {
    uint32_t check = ~0U;
    for (const char byte : body) {
      check ^= static_cast<uint8_t>(byte);
      for (int bit = 0; bit < 8; ++bit)
        check = check >> 1 ^ (0xEDB88320 & -(check & 1));
    }
    return word(body.size() - 4) + body + word(~check);
  };
  std::string stream = "\x78\x01";
  uint32_t low = 1, high = 0;
  for (size_t row = 0; row < pixels.size(); row += width) {
    const std::string line = '\0' + pixels.substr(row, width);
    stream += std::string{static_cast<char>(row + width == pixels.size()),
                          static_cast<char>(line.size()),
                          static_cast<char>(line.size() >> 8),
                          static_cast<char>(~line.size()),
                          static_cast<char>(~line.size() >> 8)} +
              line;
    for (const char byte : line) {
      low = (low + static_cast<uint8_t>(byte)) % 65521;
      high = (high + low) % 65521;
    }
  }
  return "\x89PNG\r\n\x1a\n" +
         chunk("IHDR" + word(width) + word(pixels.size() / width) +
               std::string("\x08\0\0\0\0", 5)) +
         chunk("IDAT" + stream + word(high << 16 | low)) + chunk("IEND");
}

TEST(Capture, TriangulatesTheBrightSpotsOfImages) {
  const std::array<Vec3, 3> truth = {
      {{0.3F, 0.1F, 0.2F}, {-0.4F, -0.3F, 0}, {0, 0.5F, -0.3F}}};
  // One looks along -Z and one along -X, from 3 m, with 90 degrees over 200
  // pixels.
  const auto picture = [&](bool is_beside) {
    std::string pixels(40'000, 20);
    for (const Vec3 p : truth) {
      const float depth = 3 - (is_beside ? p.x : p.z),
                  x = 100 + 100 * (is_beside ? -p.z : p.x) / depth,
                  y = 100 - 100 * p.y / depth;
      for (int i = 0; i < 40'000; ++i) {
        const int row = i / 200;
        if (const float gap = std::hypot(static_cast<float>(i % 200) + 0.5F - x,
                                         static_cast<float>(row) + 0.5F - y);
            gap < 3)
          pixels[i] = static_cast<char>(static_cast<int>(250 - 75 * gap));
      }
    }
    return PngOf(200, pixels);
  };
  TestWorld scene = Must(Figures(
      "{name: a, capture: {views: [{position: [0, 0, 3], "
      "field_of_view_degrees: 90, images: [front.png]}, {position: [3, 0, 0], "
      "field_of_view_degrees: 90, images: [side.png]}], markers: [{name: m0, "
      "position: [0.3, 0.1, 0.25]}, {name: m1, position: [-0.4, -0.25, 0]}, "
      "{name: m2, position: [0, 0.5, -0.3]}]}}",
      {{"front.png", picture(false)}, {"side.png", picture(true)}}));
  for (int i = 0; i < 3; ++i)
    EXPECT_TRUE(
        Near(scene.Pose(fmt::format("a/m{}", i)).origin, truth[i], 0.002));
}

TEST(Capture, NoisyCamerasGiveBackThePoseThatTheyFilmed) {
  TestWorld scene = Must(TestWorld::FromFile("examples/markers.yaml"));
  float worst = 0;
  for (int step = 0; step < 150; ++step, scene.Step()) {
    for (const std::string joint :
         {"Hips", "Chest", "Head", "LeftLowerArm", "LeftHand", "RightLowerArm",
          "RightHand", "LeftLowerLeg", "LeftFoot", "RightLowerLeg",
          "RightToes"})
      worst = std::max(worst, Distance(scene.Pose("actor/" + joint).origin -
                                           scene.Pose("actor").origin,
                                       scene.Pose("captured/" + joint).origin -
                                           scene.Pose("captured").origin));
  }
  RecordProperty("worst", std::to_string(worst));
  EXPECT_LT(worst, 0.01);
}

TEST(Capture, FitsAFacesWeightsWhileItsHeadMoves) {
  TestWorld truth = Must(Figures(
                "{name: a, model: {file: person.glb, morphs: {jawOpen: 0.6, "
                "mouthSmileLeft: 0.8, browInnerUp: 0.4}}, position: [0.1, 0, "
                "0], rotation: {euler_degrees: [5, 30, 0]}}")),
            rest = Must(Figures("{name: a, model: {file: person.glb}}"));
  const std::vector<Vec3> places = SkinOf(rest, "a"),
                          moved = SkinOf(truth, "a");
  std::vector<std::string> labels;
  std::vector<size_t> vertices;
  std::string markers;
  for (size_t i = 0; i < places.size(); i += 13) {
    const Vec3 p = places[i];
    if (p.y < 1.52F || p.y > 1.68F || p.z < 0.07F ||
        std::ranges::count(places, p) > 1)
      continue;
    labels.push_back(fmt::format("m{}", i));
    vertices.push_back(i);
    markers +=
        fmt::format("{{name: m{}, joint: Head, position: [{}, {}, {}]}}, ", i,
                    p.x, p.y, p.z);
  }
  TestWorld scene = Must(Figures(
      "{name: a, model: {file: person.glb}, capture: {file: a.trc, markers: [" +
          markers + "]}}",
      {{"a.trc", TrcOf(labels, 2, [&](size_t marker, float) {
          return moved[vertices[marker]];
        })}}));
  for (const auto& [name, weight] : {std::pair("jawOpen", 0.6),
                                     {"mouthSmileLeft", 0.8},
                                     {"browInnerUp", 0.4},
                                     {"mouthSmileRight", 0},
                                     {"eyeBlinkLeft", 0}})
    EXPECT_NEAR(MorphWeight(scene, "a", name), weight, 0.05) << name;
}

}  // namespace
}  // namespace kinema::test
