// Queries and pushes from words, and bodies and answers as they are printed.

#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "client/cli/answers.h"
#include "client/cli/arguments.h"
#include "client/cli/details.h"
#include "client/cli/frame_json.h"
#include "client/cli/plain_text.h"
#include "gmock/gmock.h"
#include "tests/support/matchers.h"
#include "tests/support/proto_text.h"

namespace kinema::cli {
namespace {

using test::FromText;
using test::Must;
using testing::HasSubstr;
using testing::Not;

ParsedArguments Parse(const std::string& line) {
  return ParseArguments(absl::StrSplit(line, ' '), "1.2");
}

TEST(QueryWords, MakeTheirMessage) {
  for (const auto& [words, message] : {
           std::pair{"demo ray --from -1,2,0 --to [2,6,0] --sensors",
                     "ray_cast {origin {x: -1 y: 2} direction {x: 3 y: 4} "
                     "max_distance: 5} filter {sensors: true}"},
           {"demo cast --shape capsule:1,2 --from 0,0,0 --direction 0,1,0 "
            "--euler-degrees 0,0,90 --limit 3",
            "shape_cast {shape {capsule {radius: 1 length: 2}} position {} "
            "rotation {euler_degrees {z: 90}} direction {y: 1}} filter {} "
            "limit: 3"},
           {"demo overlap --shape box:2 --at 1,0,0 --only a[1] --only b",
            "overlap {shape {box {size {x: 2 y: 2 z: 2}}} position {x: 1}} "
            "filter {only: ['a[1]', 'b']}"},
           {"demo closest --at 0,0,1 --max-distance 2 --layer l --except c",
            "closest_point {point {z: 1} max_distance: 2} "
            "filter {layers: 'l' except: 'c'}"},
           {"demo events", "events {} filter {}"},
           {"a.yaml events --time 2", "events {after_step: 0} filter {}"},
           {"demo forward-dynamics --articulation arm --coordinate knee "
            "--efforts -2",
            "forward_dynamics {articulation: 'arm' coordinates: 'knee' "
            "efforts: -2}"},
       }) {
    const ParsedArguments parsed = Parse(std::string("query ") + words);
    ASSERT_EQ(parsed.complaint, "") << words;
    EXPECT_EQ(Must(QueryOf(*parsed.invocation)).DebugString(),
              FromText<v1::Query>(message).DebugString());
  }
}

TEST(QueryWords, AreRefusedWithTheOptionThatIsWrong) {
  for (const auto& [words, complaint] : {
           std::pair{"query demo rays", "QUESTION takes"},
           {"query demo ray --to 1,0,0", "ray needs --from"},
           {"query demo ray --from 0,0,0", "either --to or --direction"},
           {"query demo inside --at 1,2", "--at takes X,Y,Z"},
           {"query demo inside --at 1,2,nan", "--at takes X,Y,Z"},
           {"query demo inside --at 1,2,3 --at 1,2,3", "--at"},
           {"query demo overlap --at 0,0,0 --shape cone:1", "--shape takes"},
           {"query demo contacts --from 0,0,0", "--from does not go with"},
           {"query demo contacts --limit -1", "--limit takes"},
           {"query demo contacts --time 1", "need a file"},
           {"query demo batch", "batch needs --queries"},
           {"edit demo --push ball", "--push needs --impulse"},
           {"edit demo gravity.y=0 --force 1,0,0", "--force needs --push"},
       }) {
    EXPECT_THAT(Parse(words).complaint, HasSubstr(complaint));
  }
}

constexpr const char* kBodyFrame = R"(
  step: 3 time: 1 hash: "9f"
  signals {key: "momentum_x" value: 2} signals {key: "momentum_y" value: 0}
  signals {key: "momentum_z" value: 0.5}
  events {step: 2 kind: EVENT_KIND_CONTACT_BEGIN subject {node: 4}
          other {node: 5 address: "ball"} point {x: 0.10000000149011612}
          normal {y: 1} impulse: 7}
  events {step: 3 kind: EVENT_KIND_SENSOR_END subject {address: "gate"}
          other {address: "ball"}}
  nodes {
    name: "ball" position: [0, 0, 0] rotation: [0, 0, 0, 1]
    velocity: [1, 0, 0.25] angular_velocity: [0, 3, 0]
    signals {key: "mass" value: 2} signals {key: "wear" value: 9}
  })";

TEST(BodyOutput, HasVelocitiesSignalsAndEventsInJson) {
  sdk::FrameDecoder decoder;
  Must(decoder.Take(FromText<v1::Frame>(kBodyFrame)));
  EXPECT_EQ(
      FrameJson({}, decoder, /*events=*/true),
      R"({"step": 3, "time": 1.0, "hash": "9f", "compute_seconds": 0.0, )"
      R"("signals": {"momentum_x": 2, "momentum_y": 0, "momentum_z": 0.5}, )"
      R"("events": [{"step": 2, "kind": "contact_begin", "subject": null, )"
      R"("other": "ball", "point": [0.1, 0, 0], "normal": [0, 1, 0], )"
      R"("impulse": 7}, {"step": 3, "kind": "sensor_end", "subject": "gate", )"
      R"("other": "ball"}], "nodes": {"ball": {"position": [0, 0, 0], )"
      R"("rotation": [0, 0, 0, 1], "velocity": [1, 0, 0.25], )"
      R"("angular_velocity": [0, 3, 0], "signals": {"mass": 2, "wear": 9}}}})"
      "\n");
  EXPECT_THAT(FrameJson({}, decoder), Not(HasSubstr("events")));
}

TEST(BodyOutput, StaysShortAsText) {
  sdk::FrameDecoder decoder;
  Must(decoder.Take(FromText<v1::Frame>(kBodyFrame)));
  EXPECT_THAT(FrameTable({}, decoder),
              testing::EndsWith("  velocity [1, 0, 0.25], spin [0, 3, 0], "
                                "wear=9\nin all: momentum=[2, 0, 0.5]\n"));
  EXPECT_EQ(EventTable(decoder.frame().events()),
            "STEP  EVENT          SUBJECT    OTHER  POINT        IMPULSE\n"
            "2     contact_begin  (removed)  ball   [0.1, 0, 0]  7\n"
            "3     sensor_end     gate       ball\n");
}

TEST(BodyOutput, RefusesAVelocityOfTheWrongSize) {
  auto frame = FromText<v1::Frame>(kBodyFrame);
  frame.mutable_nodes(0)->add_velocity(4);
  EXPECT_TRUE(absl::IsDataLoss(sdk::FrameDecoder().Take(frame)));
}

TEST(AnswerOutput, ListsDynamicsByCoordinate) {
  const auto result = FromText<v1::QueryResult>(
      "dynamics {coordinates: 'knee' positions: 0.5 velocities: 0 "
      "accelerations: 1 efforts: -2.25}");
  EXPECT_EQ(AnswerTable({}, result),
            "COORDINATE  POSITION  VELOCITY  ACCELERATION  EFFORT\n"
            "knee        0.5       0         1             -2.25\n");
  EXPECT_EQ(AnswerJson({}, {}, result),
            R"({"step": 0, "time": 0.0, "dynamics": {"coordinates": ["knee"], )"
            R"("positions": [0.5], "velocities": [0], "accelerations": [1], )"
            R"("efforts": [-2.25]}})"
            "\n");
}

}  // namespace
}  // namespace kinema::cli
