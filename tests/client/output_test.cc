#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <random>
#include <string>
#include <vector>

#include "client/cli/frame_json.h"
#include "client/cli/plain_text.h"
#include "client/cli/progress_bar.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/support/matchers.h"
#include "tests/support/proto_text.h"

namespace kinema::cli {
namespace {

using test::FromText;
using test::Must;
using testing::HasSubstr;

constexpr const char* kFrame = R"(
  step: 60 time: 1 hash: "9f2c"
  resources {id: 1 rig {joints {name: "h\303\257p"}}}
  nodes {
    name: "a \"b\"\\\033" position: [0.1, -0.0, 1e-9] rotation: [0, 0, 0, 1]
    drawables {skeleton {
      rig: 1 joint_matrices: [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 2, 0]
      vertices {positions: [1, 2, 3, 4, 5, 6]}}}
  }
  nodes {
    name: "spray" position: [0, 0, 0] rotation: [0, 0, 0, 1]
    drawables {points {}}
    signals {key: "z" value: inf} signals {key: "a" value: 1234567}
  })";

TEST(FrameJson, IsOneLineInTheAgreedForm) {
  sdk::FrameDecoder decoder;
  Must(decoder.Take(FromText<v1::Frame>(kFrame)));
  EXPECT_EQ(
      FrameJson(FromText<v1::Session>("compute_seconds: 0.012"), decoder),
      R"({"step": 60, "time": 1.0, "hash": "9f2c", "compute_seconds": 0.012, )"
      R"("nodes": {"a \"b\"\\\u001b": {"position": [0.1, 0, 1e-09], )"
      R"("rotation": [0, 0, 0, 1], "joints": {"hïp": [0.1, 2, 1e-09]}, )"
      R"("points": [[1, 2, 3], [4, 5, 6]]}, )"
      R"("spray": {"position": [0, 0, 0], "rotation": [0, 0, 0, 1], )"
      R"("points": [], "signals": {"a": 1234567, "z": null}}}})"
      "\n");
}

TEST(FrameJson, EveryFloatReadsBackTheSame) {
  using Limits = std::numeric_limits<float>;
  std::vector<float> numbers = {Limits::lowest(), -Limits::min(),
                                Limits::denorm_min()};
  for (std::mt19937 random(1); numbers.size() < 30000;) {
    const auto number = std::bit_cast<float>(static_cast<uint32_t>(random()));
    if (std::isfinite(number)) numbers.push_back(number);
  }
  auto frame =
      FromText<v1::Frame>("nodes {position: [0, 0, 0] rotation: [0, 0, 0, 1]}");
  frame.mutable_nodes(0)
      ->add_drawables()
      ->mutable_points()
      ->mutable_positions()
      ->Add(numbers.begin(), numbers.end());
  sdk::FrameDecoder decoder;
  Must(decoder.Take(frame));
  std::string json = FrameJson({}, decoder);
  char* next = &json[json.find("[[")];
  for (const float number : numbers) {
    next += std::strspn(next, "[], ");
    ASSERT_EQ(std::strtof(next, &next), number);
  }
  EXPECT_STREQ(next, "]]}}}\n");
}

TEST(PlainText, TablesLineUpAndCarryNoControlCharacters) {
  sdk::FrameDecoder decoder;
  Must(decoder.Take(FromText<v1::Frame>(kFrame)));
  EXPECT_EQ(FrameTable({}, decoder),
            "step 60 (1 s), hash 9f2c, computed in 0.000 s\n"
            "NODE     POSITION     ROTATION      CONTENTS\n"
            "a \"b\"\\   [0.1, 0, 0]  [0, 0, 0, 1]  1 joint, 2 vertices\n"
            "spray    [0, 0, 0]    [0, 0, 0, 1]  0 points, a=1234567, z=inf\n");
  EXPECT_THAT(FrameLine(decoder, 1), testing::EndsWith("]  and 1 more\n"));
}

constexpr const char* kShot = R"(
  camera: 2
  nodes {
    id: 1 name: "a" position: [0, 0, 0] rotation: [0, 0, 0, 1]
    drawables {camera {field_of_view_degrees: 45 near: 0.05 far: 1000}}
  }
  nodes {
    id: 2 name: "b" position: [0, 0, 0] rotation: [0, 0, 0, 1]
    drawables {camera {field_of_view_degrees: 20 aspect: 2.4 near: 1 far: 9}}
    drawables {light {kind: LIGHT_KIND_SPOT color: [1, 0.5, 0] intensity: 3
                      cone_degrees: 30 softness: 0.2 shadows: true}}
  })";

TEST(FrameJson, NamesTheActiveCameraAndGivesItsValues) {
  sdk::FrameDecoder decoder;
  Must(decoder.Take(FromText<v1::Frame>(kShot)));
  const std::string json = FrameJson({}, decoder);
  EXPECT_THAT(json, HasSubstr(R"(0.0, "camera": "b", "nodes": {"a": {)"));
  EXPECT_THAT(
      json, testing::EndsWith(
                R"(1], "camera": {"field_of_view_degrees": 20, "aspect": 2.4, )"
                R"("near": 1, "far": 9}, "light": {"kind": "spot", )"
                R"("color": [1, 0.5, 0], "intensity": 3, "cone_degrees": 30, )"
                R"("softness": 0.2, "shadows": true}}}})"
                "\n"));
}

TEST(PlainText, MarksTheActiveCamera) {
  sdk::FrameDecoder decoder;
  Must(decoder.Take(FromText<v1::Frame>(kShot)));
  const std::string table = FrameTable({}, decoder);
  EXPECT_THAT(table, HasSubstr("1]  camera (45 degrees, from 0.05 to 1000 m)"));
  EXPECT_THAT(table, HasSubstr("1]  active camera (20 degrees, aspect 2.4, "
                               "from 1 to 9 m), spot light (intensity 3)\n"));
  EXPECT_THAT(FrameLine(decoder, 1), HasSubstr("(0 s) through b  a "));
}

TEST(PlainText, ASessionSaysWhenItIsSlowOrHasFailed) {
  auto session = FromText<v1::Session>(R"(
    name: "a" step: 30 time: 0.5 activity: ACTIVITY_PLAYING
    speed: 2 achieved_speed: 0.412 running_slow: true)");
  EXPECT_EQ(
      SessionLine(session),
      "a: playing at step 30 (0.5 s), running slow, at speed 0.41 of 2\n");
  session.set_fault("not finite");
  EXPECT_THAT(SessionTable({&session, 1}), HasSubstr("fault: not finite"));
  EXPECT_THAT(SessionJson(session), HasSubstr(R"("fault": "not finite")"));
}

TEST(StepProgressLine, ShowsTheShareAndTheTimeLeft) {
  EXPECT_EQ(StepProgressLine(15, 60, 2),
            "[======                  ]  25%  step 15 of 60, 6 s left");
  EXPECT_THAT(StepProgressLine(1, 601, 1), HasSubstr("10 min left"));
  EXPECT_THAT(StepProgressLine(0, 60, 1), testing::EndsWith("0 of 60"));
  EXPECT_THAT(StepProgressLine(0, 0, 0), HasSubstr("=] 100%"));
}

}  // namespace
}  // namespace kinema::cli
