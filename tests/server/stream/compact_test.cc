#include <bit>
#include <cmath>
#include <map>
#include <random>
#include <string>

#include "client/sdk/frame_decoder.h"
#include "fmt/core.h"
#include "gmock/gmock.h"
#include "proto/wire/compact_nodes.h"
#include "proto/wire/compression.h"
#include "tests/server/session/test_host.h"
#include "tests/support/files.h"

namespace kinema::test {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

constexpr double kPrecision = 0.001;

// What docs/streams.md promises for an array of floats; other fields are exact.
double ToleranceOf(const std::string& field, double largest) {
  const std::map<std::string, double> stated = {
      {"position", kPrecision / 2},
      {"positions", kPrecision / 2},
      {"velocity", kPrecision / 2},
      {"velocities", kPrecision / 2},
      {"angular_velocity", kPrecision / 2},
      {"distances", kPrecision / 2},
      {"rotations", kPrecision / 2},
      {"rotation", kPrecision / 32},
      {"radii", kPrecision / 32},
      {"joint_matrices", kPrecision / 2},
      {"heat", 1.0 / 8192},
      {"morph_weights", 1.0 / 8192},
      {"density", largest / 8192},
      {"normals", largest / 256}};
  return stated.contains(field) ? stated.at(field) + largest * 2e-7 : 0;
}

// Moves the floats of `near` onto those of `exact`, if they are close enough.
void Snap(const Message& exact, Message& near) {
  const auto& reflection = *exact.GetReflection();
  std::vector<const FieldDescriptor*> fields;
  reflection.ListFields(exact, &fields);
  for (const FieldDescriptor* field : fields) {
    if (field->is_map()) continue;
    const bool is_message = field->message_type() != nullptr;
    if (!field->is_repeated()) {
      if (is_message)
        Snap(reflection.GetMessage(exact, field),
             *reflection.MutableMessage(&near, field));
      continue;
    }
    const int count = reflection.FieldSize(exact, field);
    ASSERT_EQ(reflection.FieldSize(near, field), count) << field->name();
    for (int i = 0; is_message && i < count; ++i)
      Snap(reflection.GetRepeatedMessage(exact, field, i),
           *reflection.MutableRepeatedMessage(&near, field, i));
    if (field->type() != FieldDescriptor::TYPE_FLOAT) continue;
    float largest = 0;
    for (int i = 0; i < count; ++i)
      largest = std::max(
          largest, std::abs(reflection.GetRepeatedFloat(exact, field, i)));
    const double tolerance = ToleranceOf(field->name(), largest);
    for (int i = 0; i < count; ++i) {
      const float value = reflection.GetRepeatedFloat(exact, field, i);
      ASSERT_NEAR(reflection.GetRepeatedFloat(near, field, i), value, tolerance)
          << field->full_name();
      reflection.SetRepeatedFloat(&near, field, i, value);
    }
  }
}

// Holds each frame that `compact` got to the plain one of its revision.
void ExpectNear(const RecordingWatcher& plain,
                const RecordingWatcher& compact) {
  std::map<uint64_t, const v1::Frame*> truth;
  for (const auto& message : plain.messages)
    truth.emplace(message.frame().revision(), &message.frame());
  sdk::FrameDecoder decoder;
  for (const auto& message : compact.messages) {
    if (!message.has_frame()) continue;
    EXPECT_EQ(message.frame().nodes_size(), 0);
    Must(decoder.Take(message.frame()));
    const v1::Frame& exact = *truth.at(message.frame().revision());
    ASSERT_EQ(decoder.frame().nodes_size(), exact.nodes_size());
    for (int i = 0; i < exact.nodes_size(); ++i) {
      v1::NodeFrame node = decoder.frame().nodes(i);
      Snap(exact.nodes(i), node);
      EXPECT_TRUE(history::SerializeInOrder(node) ==
                  history::SerializeInOrder(exact.nodes(i)))
          << node.name();
    }
  }
}

TEST(Compact, KeepsEveryFamilyToItsPrecisionAcrossSkipsEditsAndSeeks) {
  for (const auto& entry :
       std::filesystem::directory_iterator("tests/stored/scenes")) {
    SCOPED_TRACE(entry.path());
    TestHost test;
    v1::CreateSessionRequest request =
        CreateRequest("", ReadFile(entry.path()).value());
    for (const std::string file :
         {"examples/assets/wave.bvh", "examples/assets/arm.urdf"})
      (*request.mutable_source()->mutable_assets())["../../../" + file] =
          test.Upload(ReadFile(file).value());
    Must(test.Create(request));
    const auto plain =
        test.Watch("delivery: DELIVERY_EVERY frame {vertices: true}");
    const auto every = test.Watch(
        "delivery: DELIVERY_EVERY frame {vertices: true precision: 0.001}");
    const auto skipper = test.Watch("frame {vertices: true precision: 0.001}");
    test.Step(
            "steps: 4 edits {add {nodes {name: 'extra' particles {per_second: "
            "99}}}}")
        .response();
    skipper->Stall();
    test.Step("steps: 4").response();
    test.Step("edits {remove {name: 'extra'}}").response();
    skipper->Resume();
    test.Seek("step: 2").response();
    ExpectNear(*plain, *every);
    ExpectNear(*plain, *skipper);
    EXPECT_TRUE(skipper->LastFrame().compact_nodes().is_difference());
  }
}

TEST(Compact, WhatRestsCostsNothing) {
  TestHost test;
  test.Create(
      "nodes: [{name: pegs, shape: {box: {}}, copies: {count: [100, 1, 100], "
      "jitter: [0.4, 0.4, 0.4]}}]");
  const auto watcher = test.Watch("frame {precision: 0.001}");
  EXPECT_GT(watcher->LastFrame().ByteSizeLong(), 20'000);
  test.Step().response();
  EXPECT_LT(watcher->LastFrame().ByteSizeLong(), 40);
  test.Edit("edits {set {target: 'pegs[5000].position.y' value: 7}}")
      .response();
  EXPECT_LT(watcher->LastFrame().ByteSizeLong(), 150);
}

TEST(Compact, WatchersOutOfStepAreAllServed) {
  TestHost test;
  test.Create();
  const auto plain = test.Watch("delivery: DELIVERY_EVERY");
  std::vector<std::shared_ptr<RecordingWatcher>> watchers;
  for (int i = 0; i < 12; ++i) {
    watchers.push_back(test.StartWatch("frame {precision: 0.001}"));
    watchers.back()->Stall();
    test.Step().response();
  }
  for (const auto& watcher : watchers) watcher->Resume();
  test.executor.RunUntilIdle();
  for (const auto& watcher : watchers) ExpectNear(*plain, *watcher);
  EXPECT_FALSE(watchers.back()->LastFrame().compact_nodes().is_difference());
}

wire::CompactNodes NodeOf(const std::vector<float>& numbers) {
  wire::CompactNode node = {.id = 1};
  node.AddRun(1, std::as_bytes(std::span(numbers)), wire::Grain::Even(1, 0.5));
  node.SetOutline("<>");
  return {std::make_shared<wire::CompactNode>(node)};
}

TEST(Compact, NumbersThatDoNotFitAreSentExactly) {
  for (const float odd : {NAN, INFINITY, 1e30F}) {
    const std::vector<float> numbers = {0.3F, odd};
    const std::string bytes =
        Must(wire::UnpackNodes(wire::PackNodes(NodeOf(numbers), {}), {}))
            .at(0)
            ->Expand();
    EXPECT_EQ(
        bytes,
        "<" + std::string(reinterpret_cast<const char*>(numbers.data()), 8) +
            ">");
  }
}

TEST(Compact, DamagedDataIsRefusedOrReadWithinBounds) {
  const wire::CompactNodes base = NodeOf({1, 2});
  const std::string packed = wire::PackNodes(NodeOf({1, 5, 9}), base);
  EXPECT_FALSE(wire::UnpackNodes(packed.substr(1), base).ok());
  const std::string body = Must(wire::Decompress(packed, 1000));
  std::mt19937 random(1);
  int refused = 0;
  for (int trial = 0; trial < 3000; ++trial) {
    std::string damaged = body.substr(
        0, trial % 10 == 0 ? random() % body.size() + 1 : body.size());
    damaged[random() % damaged.size()] = static_cast<char>(random());
    const auto nodes = wire::UnpackNodes(wire::Compress(damaged), base);
    refused += nodes.ok() ? 0 : 1;
    for (const auto& node : nodes.value_or(wire::CompactNodes()))
      EXPECT_LE(node->Expand().size(), 2 * body.size());
  }
  EXPECT_GT(refused, 500);
}

}  // namespace
}  // namespace kinema::test
