// Scenes that arrive as messages, which no text reader has had a chance to vet.

#include <cmath>
#include <limits>
#include <vector>

#include "core/base/arena.h"
#include "google/protobuf/text_format.h"
#include "gtest/gtest.h"
#include "proto/wire/error_detail.h"
#include "server/scene/loader.h"
#include "tests/support/matchers.h"

namespace kinema::test {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

class NoUploads final : public scene::AssetLibrary {
 public:
  std::shared_ptr<const std::string> Find(
      const std::string& /*sha256*/) override {
    return nullptr;
  }
};

v1::SceneSource Source(const std::string& scene) {
  v1::SceneSource source;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(
      scene, source.mutable_scene()));
  return source;
}

absl::StatusOr<scene::LoadedScene> Load(const v1::SceneSource& source) {
  NoUploads library;
  return scene::LoadScene(source, library);
}

TEST(Messages, AllMissingFilesAreAskedForAtOnce) {
  const absl::Status status = Load(Source(R"(
      nodes { name: "a" model { file: "models/../a.glb" } }
      nodes { name: "b" material { texture: "b.png" } })"))
                                  .status();
  EXPECT_TRUE(absl::IsFailedPrecondition(status));
  const v1::ErrorDetail detail = wire::DetailOf(status);
  ASSERT_EQ(detail.missing_assets_size(), 2);
  EXPECT_EQ(detail.missing_assets(0).name(), "a.glb");
  EXPECT_EQ(detail.missing_assets(1).name(), "b.png");
}

TEST(Messages, WhatThisVersionDoesNotKnowIsRefusedByPath) {
  v1::SceneSource source = Source("nodes { name: 'a' particles {} }");
  v1::Node& node = *source.mutable_scene()->mutable_nodes(0);
  v1::Node::GetReflection()->MutableUnknownFields(&node)->AddVarint(999, 1);
  EXPECT_TRUE(Fails(Load(source), {"nodes[0]", "999"}));
  EXPECT_TRUE(
      Fails(Load(Source("nodes { name: 'a' particles { integrator: 77 } }")),
            {"nodes[0].particles.integrator", "77"}));
}

// One of everything that needs no file, in touch with each other.
constexpr const char* kEverything = R"(
  rate: 30 gravity { y: -9 }
  nodes { name: "floor" shape { plane {} } collider {} }
  nodes { name: "box" scale { x: 1 y: 1 z: 1 } position {}
          rotation { axis { y: 1 } } shape { box { size { x: 1 y: 1 z: 1 } } }
          material { color {} } collider { hollow: true }
          copies { count { x: 2 y: 1 z: 1 } spacing { x: 1 } }
          tracks { property: "position.y" interpolation: INTERPOLATION_CUBIC
                   repeat: REPEAT_LOOP keys { value: 0 out_tangent: 1 }
                   keys { time: 0.05 value: 0.1 } } }
  nodes { name: "tube" parent: "box[1]" rotation { euler_degrees {} }
          shape { capsule {} } collider {} }
  nodes { name: "sheet" shape { grid { size { x: 1 z: 1 } } } collider {} }
  nodes { name: "wire" shape { curve { points {} points { x: 1 } } } collider {}
          particles { count: 2 } }
  nodes { name: "shard" collider {} particles { count: 2 }
          shape { mesh { vertices {} vertices { x: 1 } vertices { y: 1 }
                         triangles: [0, 1, 2] } } }
  nodes { name: "arm" collider {}
          skeleton { joints { name: "a" }
                     joints { name: "b" parent: "a" offset { y: 1 } } } }
  nodes { name: "pull" field { attractor {} } shape { cylinder {} } }
  nodes { name: "swirl" field { vortex { axis { x: 1 } } } }
  nodes { name: "gusts" field { turbulence {} } }
  nodes { name: "air" field { drag {} } }
  nodes { name: "wind" field { wind { velocity {} } } }
  nodes { name: "spray" position { y: 0.2 } scale { x: 1 y: 1 z: 1 }
          shape { sphere {} }
          particles { count: 3 per_second: 60 max_count: 20 lifetime: 0.1
                      velocity {} size_over_life: [1, 2] color_over_life {}
                      bursts { count: 2 every: 0.05 } } })";

// Calls `visit` with each double of the messages present set to `value`.
template <typename Visit>
void ForEachNumber(Message& message, double value, const Visit& visit) {
  const auto* reflection = message.GetReflection();
  for (int f = 0; f < message.GetDescriptor()->field_count(); ++f) {
    const FieldDescriptor* field = message.GetDescriptor()->field(f);
    const int size =
        field->is_repeated() ? reflection->FieldSize(message, field) : 0;
    if (field->cpp_type() == FieldDescriptor::CPPTYPE_MESSAGE) {
      for (int i = 0; i < size; ++i) {
        ForEachNumber(*reflection->MutableRepeatedMessage(&message, field, i),
                      value, visit);
      }
      if (!field->is_repeated() && reflection->HasField(message, field)) {
        ForEachNumber(*reflection->MutableMessage(&message, field), value,
                      visit);
      }
    }
    if (field->cpp_type() != FieldDescriptor::CPPTYPE_DOUBLE) continue;
    if (field->is_repeated()) {
      if (size == 0) continue;
      const double old = reflection->GetRepeatedDouble(message, field, 0);
      reflection->SetRepeatedDouble(&message, field, 0, value);
      visit(field);
      reflection->SetRepeatedDouble(&message, field, 0, old);
      continue;
    }
    const bool had = reflection->HasField(message, field);
    const double old = reflection->GetDouble(message, field);
    reflection->SetDouble(&message, field, value);
    visit(field);
    reflection->SetDouble(&message, field, old);
    if (!had) reflection->ClearField(&message, field);
  }
}

TEST(Messages, EveryNumberThatIsNotFiniteIsRefusedByName) {
  v1::SceneSource source = Source(kEverything);
  Must(Load(source));
  for (const double value :
       {std::nan(""), -std::numeric_limits<double>::infinity(), 1e300}) {
    int fields = 0;
    ForEachNumber(*source.mutable_scene(), value, [&](const auto* field) {
      ++fields;
      const absl::Status status = Load(source).status();
      EXPECT_TRUE(absl::IsInvalidArgument(status)) << field->full_name();
      EXPECT_EQ(wire::DetailOf(status).errors_size(), 1) << field->full_name();
    });
    EXPECT_GT(fields, 120);
  }
}

TEST(Messages, ExtremeNumbersAreRefusedOrRunOrStopWithAnError) {
  v1::SceneSource source = Source(kEverything);
  Arena arena;
  for (const double value : {0.0, 1e-300, 1e-9, -1.0, 1e9, -1e9}) {
    int runs = 0;
    ForEachNumber(*source.mutable_scene(), value, [&](const auto* field) {
      SCOPED_TRACE(field->full_name() + " = " + std::to_string(value));
      auto loaded = Load(source);
      if (!loaded.ok()) return;
      World& world = loaded->world;
      for (int step = 0; step < 3; ++step) {
        const absl::Status status = world.Step();
        ASSERT_TRUE(status.ok() || absl::IsAborted(status)) << status;
        if (!status.ok()) return;
      }
      ++runs;
      arena.Reset();
      for (int node = kRoot + 1; node < world.model().node_count(); ++node) {
        const NodeFrame frame = world.Look(node, {.vertices = true}, arena);
        EXPECT_TRUE(IsFinite(frame.world));
        for (const Signal& signal : frame.signals) {
          EXPECT_TRUE(std::isfinite(signal.value)) << signal.name;
        }
      }
    });
    EXPECT_GT(runs, 40);
  }
}

}  // namespace
}  // namespace kinema::test
