#include "client/sdk/frame_decoder.h"

#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/matchers.h"
#include "tests/support/proto_text.h"

namespace kinema::sdk {
namespace {

using test::Fails;
using test::Must;
using testing::ElementsAre;

constexpr const char* kRig = "resources {id: 7 rig {joints {name: 'hip'}}}";
constexpr const char* kPose = R"(drawables {skeleton {
  rig: 7 joint_matrices: [1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 2, 3]}})";

v1::Frame FrameOf(const std::string& node, const std::string& rest = "") {
  return test::FromText<v1::Frame>(
      "nodes {name: 'a' position: [10, 20, 30] rotation: [0.5, 0.5, 0.5, 0.5]" +
      node + "}" + rest);
}

TEST(FrameDecoder, KeepsAResourceUntilItIsReleased) {
  FrameDecoder decoder;
  EXPECT_TRUE(Fails(decoder.Take(FrameOf(kPose)), {"\"a\"", "malformed"}));
  Must(decoder.Take(FrameOf(kPose, kRig)));
  Must(decoder.Take(FrameOf(kPose)));
  EXPECT_EQ(decoder.nodes().at(0).joints.at(0).name, "hip");
  Must(decoder.Take(FrameOf("", "released_resources: 7")));
  EXPECT_EQ(decoder.Find(7), nullptr);
}

TEST(FrameDecoder, PlacesJointsByScaleThenRotationOrByTheMatrix) {
  FrameDecoder decoder;
  Must(decoder.Take(FrameOf(std::string(kPose) + "scale: [2, 3, -4]", kRig)));
  // The rotation takes X to Y, Y to Z and Z to X.
  EXPECT_THAT(decoder.nodes()[0].joints[0].position, ElementsAre(-2, 22, 36));
  Must(decoder.Take(FrameOf(std::string(kPose) +
                            "matrix: [1, 0, 0, 5, 1, 0, 0, 0, 1, 0, 0, 7]")));
  EXPECT_THAT(decoder.nodes()[0].joints[0].position, ElementsAre(11, 2, 10));
}

TEST(FrameDecoder, PrefersPointsToCopiesAndCopiesToVertices) {
  const std::string mesh = "drawables {mesh {vertices {positions: [1, 1, 1]}}}";
  const std::string copies = "drawables {instances {positions: [2, 2, 2]}}";
  FrameDecoder decoder;
  const auto node = [&](const std::string& drawables) {
    Must(decoder.Take(FrameOf(drawables)));
    return decoder.nodes().at(0);
  };
  EXPECT_EQ(node("drawables {shape {}}").point_kind, PointKind::kNone);
  EXPECT_EQ(node(mesh + mesh).point_count(), 2);
  EXPECT_THAT(node(mesh + copies + mesh).points,
              ElementsAre(ElementsAre(2, 2, 2)));
  const Node emitter = node(copies + "drawables {points {}}");
  EXPECT_EQ(emitter.point_kind, PointKind::kPoints);
  EXPECT_EQ(emitter.point_count(), 0);
}

TEST(FrameDecoder, RefusesArraysOfTheWrongSize) {
  for (const char* node :
       {"position: 1", "rotation: 1", "scale: 1", "matrix: 1",
        "drawables {points {positions: [1, 2]}}",
        "drawables {skeleton {rig: 7 joint_matrices: 1}}"}) {
    FrameDecoder decoder;
    EXPECT_TRUE(absl::IsDataLoss(decoder.Take(FrameOf(node, kRig)))) << node;
    EXPECT_TRUE(decoder.nodes().empty());
  }
}

}  // namespace
}  // namespace kinema::sdk
