#include "server/text/scene_text.h"

#include <cmath>
#include <random>
#include <string>
#include <string_view>

#include "core/base/status.h"
#include "core/base/utf8.h"
#include "google/protobuf/util/json_util.h"
#include "gtest/gtest.h"
#include "proto/wire/error_detail.h"
#include "tests/server/text/expect_message.h"
#include "tests/support/matchers.h"

namespace kinema::text {
namespace {

using test::Fails;
using test::Holds;
using test::Must;

constexpr std::string_view kScene = R"(# Every form at once.
description: "Caf\u00e9 \U0001F600"
seed: 18446744073709551615
gravity: [0, -1.62, 0]
nodes:
  - name: ball
    rotation: [0, 0, 0, 1]
    scale: 2
    shape:
      sphere: {radius: 1e-3}
    material: {color: "#ff000033", emissive: [0, 0.5, 1]}
    tracks:
      - property: visible
        repeat: ping_pong
        keys:
          - {time: 0, value: true}
          - {time: 1, value: 0}
  - name: fox
    model: {file: fox.glb, up_axis: z, morphs: {smile: 0.5}}
    play: {clip: 0}
)";

absl::StatusOr<LocatedScene> Read(std::string_view text) {
  return ReadScene("a.yaml", text);
}

absl::StatusOr<LocatedScene> ReadNode(std::string_view fields) {
  return Read(fmt::format("nodes:\n  - {{{}}}", fields));
}

v1::Node NodeOf(std::string_view fields) {
  return Must(ReadNode(fields)).scene.nodes(0);
}

TEST(SceneText, ReadsEveryShortForm) {
  EXPECT_TRUE(Holds(Must(Read(kScene)).scene, R"(
    description: "Café 😀" seed: 18446744073709551615 gravity { y: -1.62 }
    nodes {
      name: "ball" rotation { quaternion { w: 1 } } scale { x: 2 y: 2 z: 2 }
      shape { sphere { radius: 0.001 } }
      material { color { r: 1 a: 0.2 } emissive { g: 0.5 b: 1 } }
      tracks {
        property: "visible" repeat: REPEAT_PING_PONG
        keys { value: 1 } keys { time: 1 value: 0 }
      }
    }
    nodes {
      name: "fox" play { clip: "0" }
      model {
        file: "fox.glb" up_axis: UP_AXIS_Z morphs { key: "smile" value: 0.5 }
      }
    })"));
}

TEST(SceneText, ReadsWhatProtobufWritesAsJsonAndAsText) {
  const v1::Scene scene = Must(Read(kScene)).scene;
  std::string json;
  ASSERT_TRUE(google::protobuf::util::MessageToJsonString(scene, &json).ok());
  EXPECT_TRUE(
      Holds(Must(ReadScene("a.json", json)).scene, scene.DebugString()));
  EXPECT_TRUE(Holds(Must(ReadScene("a.TXTPB", scene.DebugString())).scene,
                    scene.DebugString()));
}

TEST(SceneText, ReadsJsonWithTabsAndEscapedSurrogates) {
  EXPECT_EQ(
      Must(Read("{\n\t\"description\":\"\\ud83d\\ude00 \\\\ud83d\\/\"\n}"))
          .scene.description(),
      "😀 \\ud83d/");
}

TEST(SceneText, TellsNothingFromNull) {
  EXPECT_TRUE(
      Holds(Must(Read("nodes:\n- collider:\n  play: null\n  tracks:\n")).scene,
            "nodes { collider {} }"));
  EXPECT_TRUE(Fails(Read("rate:"), {"a.yaml:1: rate:", "no value"}));
  EXPECT_TRUE(Fails(Read("nodes:\n- material:\n    color: #ff0000"),
                    {"a.yaml:3: nodes[0].material.color:", "in quotes"}));
}

TEST(SceneText, KeepsZeroAndFalseWhereTheyAreNotTheDefault) {
  EXPECT_TRUE(Holds(NodeOf("visible: false, collider: {friction: 0}"),
                    "visible: false collider { friction: 0 }"));
}

TEST(SceneText, TypesGoByTheFieldAndNotByTheSpelling) {
  EXPECT_TRUE(Holds(
      NodeOf("name: no, parent: 1.10, visible: Off, "
             "particles: {count: 1e6, max_count: 1_000, substeps: 010, "
             "drag: '+.5', integrator: RK4}, field: {affects: spray}"),
      R"(name: "no" parent: "1.10" visible: false field { affects: "spray" }
               particles { count: 1000000 max_count: 1000 substeps: 10
                           drag: 0.5 integrator: INTEGRATOR_RK4 })"));
  EXPECT_TRUE(std::isnan(Must(Read("rate: .NaN")).scene.rate()));
  EXPECT_EQ(Must(Read("rate: -.inf")).scene.rate(), -INFINITY);
}

TEST(SceneText, RefusesWhatIsNotTheFieldsType) {
  EXPECT_TRUE(Fails(Read("rate: true"), {"rate: expected a number"}));
  EXPECT_TRUE(Fails(Read("rate: 60 Hz"), {"\"60 Hz\""}));
  EXPECT_TRUE(Fails(Read("rate: 29,97"), {"with a point"}));
  EXPECT_TRUE(Fails(Read("rate: 1e999"), {"range"}));
  for (const char* seed : {"-1", "1.5", "18446744073709551616", ".nan"}) {
    EXPECT_TRUE(Fails(Read(fmt::format("seed: {}", seed)), {"whole number"}));
  }
  EXPECT_TRUE(Fails(ReadNode("copies: {count: 4294967296}"),
                    {"nodes[0].copies.count: ", "4294967295"}));
  EXPECT_TRUE(Fails(ReadNode("position: [1, 2]"), {"[x, y, z]", "list of 2"}));
  EXPECT_TRUE(Fails(ReadNode("position: 1"), {"[x, y, z]"}));
  EXPECT_TRUE(Fails(ReadNode("position: [1, b, 3]"), {"position.y: "}));
  EXPECT_TRUE(Fails(ReadNode("rotation: [0, 90, 0]"), {"euler_degrees"}));
  EXPECT_TRUE(Fails(ReadNode("shape: sphere"), {"{sphere: {}}"}));
  EXPECT_TRUE(Fails(ReadNode("material: {color: '#12345g'}"), {"#rrggbb"}));
  EXPECT_TRUE(Fails(ReadNode("play: {repeat: lop}"), {"mean \"loop\""}));
  EXPECT_TRUE(Fails(ReadNode("play: {repeat: 17}"), {"\"ping_pong\""}));
}

TEST(SceneText, AnUnknownFieldGetsItsLineItsPathAndTheNearestName) {
  const absl::Status error =
      Read("nodes:\n- shape:\n    sphere:\n      raduis: 1").status();
  EXPECT_EQ(error.code(), absl::StatusCode::kInvalidArgument);
  EXPECT_EQ(error.message(),
            "a.yaml:4: nodes[0].shape.sphere: unknown field \"raduis\"; did "
            "you mean \"radius\"?");
  const v1::Diagnostic diagnostic = wire::DetailOf(error).errors(0);
  EXPECT_EQ(diagnostic.file(), "a.yaml");
  EXPECT_EQ(diagnostic.line(), 4U);
  EXPECT_EQ(diagnostic.field(), "nodes[0].shape.sphere");
  EXPECT_TRUE(Fails(ReadNode("name:ball"), {"space after the colon"}));
  EXPECT_TRUE(Fails(ReadNode("collider: {friction: 0,5}"), {"with a point"}));
}

TEST(SceneText, ARepeatedKeyGivesBothLines) {
  EXPECT_TRUE(Fails(Read("rate: 1\nseed: 2\nrate: 3"),
                    {"a.yaml:3", "\"rate\"", "line 1", "line 3"}));
  EXPECT_TRUE(
      Fails(ReadNode("particles: {per_second: 1, perSecond: 2}"), {"twice"}));
  EXPECT_TRUE(Fails(ReadNode("model: {morphs: {a: 1, a: 2}}"), {"twice"}));
  EXPECT_TRUE(Fails(ReadNode("shape: {box: {}, sphere: {}}"),
                    {"nodes[0].shape: ", "\"box\" or \"sphere\""}));
}

TEST(SceneText, MergesAnchorsWithOwnKeysFirstAndThenInOrder) {
  EXPECT_TRUE(Holds(Must(Read(R"(
x-parts:
  - &near {position: &up [0, 1, 0], parent: a}
  - &far {<<: *near, parent: b, visible: false, scale: 3}
nodes:
  - {name: one, <<: [*near, *far], scale: null}
  - {<<: *far, name: two, particles: {velocity: *up}})"))
                        .scene,
                    R"(
    nodes { name: "one" parent: "a" position { y: 1 } visible: false }
    nodes { name: "two" parent: "b" position { y: 1 } visible: false
            scale { x: 3 y: 3 z: 3 } particles { velocity { y: 1 } } })"));
  EXPECT_TRUE(Fails(ReadNode("<<: 3"), {"a map to merge"}));
}

TEST(SceneText, RefusesAliasBombsAndCycles) {
  std::string bomb = "x-0: &a0 {}\n";
  for (int i = 1; i < 25; ++i) {
    bomb += fmt::format(
        "x-{0}: &a{0} {{<<: [*a{1}, *a{1}, *a{1}, *a{1}, *a{1}]}}\n", i, i - 1);
  }
  EXPECT_TRUE(Fails(Read(bomb + "nodes: [*a24]"), {"a.yaml:", "aliases"}));
  EXPECT_TRUE(Fails(Read("nodes: &a [*a]"), {"a.yaml:1", "anchor \"a\""}));
}

TEST(SceneText, RefusesDeepNestingHoweverItIsWritten) {
  EXPECT_TRUE(Fails(Read(std::string(100000, '[')), {"nested"}));
  std::string chain = "x-0: &a0 {}\n";
  std::string braces = "nodes { play {";
  for (int i = 1; i < 1000; ++i) {
    chain += fmt::format("x-{0}: &a{0} {{layers: *a{1}}}\n", i, i - 1);
    braces += " layers {";
  }
  EXPECT_TRUE(Fails(Read(chain), {"nested"}));
  EXPECT_TRUE(Fails(ReadScene("a.txtpb", braces), {"a.txtpb:1", "deep"}));
}

std::string Widened(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8);
  }
  return bytes;
}

TEST(SceneText, ReadsWhatEditorsSave) {
  constexpr std::u16string_view kWide =
      u"\uFEFFdescription: é€😀\r\nrate: 5\r\n";
  const std::string utf32(
      reinterpret_cast<const char*>(U"description: é€😀\nrate: 5"), 24 * 4);
  for (const std::string& bytes :
       {Widened(kWide, false), Widened(kWide, true),
        Widened(kWide.substr(1), false), Widened(kWide.substr(1), true), utf32,
        std::string("\xEF\xBB\xBF"
                    "description: é€😀\rrate: 5"),
        std::string("# caf\xE9\ndescription: é€😀\n\t\n\t# note\nrate:\t5"),
        std::string("---\ndescription: é€😀\nrate: 5\n---\n")}) {
    EXPECT_TRUE(Holds(Must(Read(bytes)).scene, "description: 'é€😀' rate: 5"));
  }
}

TEST(SceneText, ExplainsTextThatIsNotAScene) {
  EXPECT_TRUE(Fails(Read("nodes:\n\t- name: a"), {"a.yaml:2", "tab"}));
  EXPECT_TRUE(Fails(Read("rate: 1\r\nnodes: [{name: a"), {"starts on line 2"}));
  EXPECT_TRUE(Fails(Read("description: 'cut"), {"a.yaml:1", "end of stream"}));
  EXPECT_TRUE(Fails(Read("# nothing\n"), {"a.yaml: ", "empty"}));
  EXPECT_TRUE(Fails(Read("- name: a"), {"not a scene"}));
  EXPECT_TRUE(Fails(Read("rate: 1\n---\nrate: 2"), {"a.yaml:3", "second"}));
  EXPECT_TRUE(Fails(Read("nodes: !include b.yaml"), {"!include"}));
  EXPECT_TRUE(Fails(Read("rate: 1\n\x01"), {"a.yaml:2", "not YAML"}));
}

TEST(SceneText, NamesTheHabitBehindAnError) {
  EXPECT_TRUE(Fails(Read("```yaml\nrate: 1\n```"), {"a.yaml:1", "```"}));
  EXPECT_TRUE(Fails(Read("{\n// so\n\"rate\": 1}"), {"starts with #"}));
  EXPECT_TRUE(Fails(Read("rate:\u00A01\nseed: 2"), {"no-break space"}));
  EXPECT_TRUE(Fails(ReadNode("position: [0,5, 1, 0]"), {"with a point"}));
  for (const char* path :
       {"a\\models.obj", "a\\tree.obj", "a\\Pine.obj", "a\\up.obj"}) {
    EXPECT_TRUE(Fails(ReadNode(fmt::format("model: {{file: \"{}\"}}", path)),
                      {"a.yaml:2", "single quotes"}))
        << path;
    EXPECT_EQ(NodeOf(fmt::format("model: {{file: '{}'}}", path)).model().file(),
              path);
  }
  EXPECT_TRUE(Fails(ReadScene("a.txtpb", "nodes { play { repeat: loop } }"),
                    {"\"loop\"", "in capitals"}));
}

TEST(SceneText, ReadsValuesAsTheyAreTypeset) {
  EXPECT_EQ(NodeOf("position: [\u22121.5, 0, 0]").position().x(), -1.5);
  for (const char* word : {"Ping Pong", "PING-PONG"}) {
    EXPECT_EQ(NodeOf(fmt::format("play: {{repeat: {}}}", word)).play().repeat(),
              v1::REPEAT_PING_PONG);
  }
}

TEST(SceneText, BadUtf8NeverReachesAString) {
  EXPECT_TRUE(Fails(Read("\ndescription: caf\xE9"), {"a.yaml:2", "UTF-8"}));
  EXPECT_TRUE(Fails(ReadNode("model: {morphs: {\xFF: 1}}"), {"UTF-8"}));
  EXPECT_TRUE(Fails(ReadScene("a.txtpb", "nodes {\n name: '\\377' }"),
                    {"a.txtpb:2: nodes[0].name", "UTF-8"}));
}

TEST(SceneText, DamagedTextGivesASceneOrALocatedError) {
  const std::string as_text = Must(Read(kScene)).scene.DebugString();
  std::mt19937 random(1);
  constexpr std::string_view kTricky = "{}[]:,-&*#'\"\\<!|>?\n\t \xFF\xC3";
  for (int i = 0; i < 600; ++i) {
    const char* name = i % 3 == 0 ? "a.txtpb" : "a.yaml";
    std::string text = i % 3 == 0 ? as_text : std::string(kScene);
    text[random() % text.size()] = kTricky[random() % kTricky.size()];
    if (i % 4 == 0) text.resize(random() % text.size());
    const auto read = ReadScene(name, text);
    if (read.ok()) {
      EXPECT_TRUE(v1::Scene().ParseFromString(read->scene.SerializeAsString()));
    } else {
      EXPECT_TRUE(Fails(read, {name}));
      EXPECT_TRUE(IsUtf8(std::string(read.status().message()))) << text;
    }
  }
}

TEST(SourceMap, LocatesALaterErrorAtItsFieldOrTheNearestAroundIt) {
  const SourceMap source = Must(Read(kScene)).source;
  EXPECT_EQ(source.Diagnose("nodes[0].tracks[0].keys[1].time", "").line(), 17U);
  EXPECT_EQ(source.Diagnose("nodes[0].shape.sphere.radius", "").line(), 10U);
  EXPECT_EQ(source.Diagnose("nodes[1].parent", "").line(), 18U);
  EXPECT_EQ(source.Diagnose("rate", "too low").text(), "a.yaml: rate: too low");
  const absl::Status error =
      source.Locate(InField("nodes[0].scale", TooLarge("too big")));
  EXPECT_EQ(error.code(), absl::StatusCode::kResourceExhausted);
  EXPECT_EQ(error.message(), "a.yaml:8: nodes[0].scale: too big");
  EXPECT_EQ(source.Locate(error), error);
}

TEST(ProtobufText, KeepsLinesAndSuggestsNames) {
  const SourceMap source =
      Must(ReadScene("a.pbtxt",
                     "nodes { name: 'a' }\nnodes {\n  name: 'b'\n"
                     "  field { affects: ['a', 'b'] }\n}"))
          .source;
  EXPECT_EQ(source.Diagnose("nodes[1]", "").line(), 2U);
  EXPECT_EQ(source.Diagnose("nodes[1].field.affects[1]", "").line(), 4U);
  EXPECT_TRUE(Fails(ReadScene("a.textproto", "nodes {\n  nmae: 'a' }"),
                    {"a.textproto:2", "mean \"name\""}));
}

TEST(ReadNodes, TakesANodeAListOrAScene) {
  for (const char* text : {"name: a", "- name: a", "nodes: [{name: a}]"}) {
    const LocatedScene read = Must(ReadNodes("n.yaml", text));
    EXPECT_TRUE(Holds(read.scene, "nodes { name: 'a' }"));
    EXPECT_EQ(read.source.Diagnose("nodes[0].name", "").line(), 1U);
  }
  for (const char* text : {"name: 'a'", "nodes { name: 'a' }"}) {
    EXPECT_TRUE(
        Holds(Must(ReadNodes("n.txtpb", text)).scene, "nodes { name: 'a' }"));
  }
  EXPECT_TRUE(Fails(ReadNodes("n.yaml", "nodes: [{name: a}]\nrate: 5"),
                    {"n.yaml:2: rate: only nodes"}));
  EXPECT_TRUE(Fails(ReadNodes("", "nam: a"), {"line 1: nodes[0]: unknown"}));
  EXPECT_TRUE(Fails(ReadNodes("n.yaml", "[]"), {"no nodes"}));
}

TEST(ReadPropertyValue, TakesNumbersTruthColoursAndRotations) {
  EXPECT_TRUE(Holds(Must(ReadPropertyValue("-2")), "value: -2"));
  EXPECT_TRUE(Holds(Must(ReadPropertyValue("[0,1,0]")), "value: [0, 1, 0]"));
  EXPECT_TRUE(Holds(Must(ReadPropertyValue("false")), "value: 0"));
  EXPECT_TRUE(Holds(Must(ReadPropertyValue("#00ff33")), "value: [0, 1, 0.2]"));
  EXPECT_TRUE(Holds(Must(ReadPropertyValue("{axis: [0, 1, 0], degrees: 9}")),
                    "rotation { axis { y: 1 } degrees: 9 }"));
  EXPECT_TRUE(Fails(ReadPropertyValue("high"), {"\"high\""}));
  EXPECT_TRUE(Fails(ReadPropertyValue(""), {"no value"}));
}

}  // namespace
}  // namespace kinema::text
