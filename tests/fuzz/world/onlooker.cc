#include "tests/fuzz/world/onlooker.h"

#include <cmath>
#include <cstdint>
#include <string>
#include <utility>

#include "core/base/arena.h"
#include "core/base/status.h"
#include "google/protobuf/io/coded_stream.h"
#include "google/protobuf/text_format.h"
#include "kinema/v1/query.pb.h"
#include "server/query/answer.h"
#include "server/scene/property_list.h"
#include "server/scene/values.h"
#include "tests/fuzz/target.h"
#include "tests/fuzz/world/schema.h"

namespace kinema::fuzz {
namespace {

absl::Status CheckNumbers(const Message& message) {
  const auto& access = *message.GetReflection();
  for (const Field* field : FieldsSetIn(message)) {
    const bool is_real = field->cpp_type() == Field::CPPTYPE_FLOAT ||
                         field->cpp_type() == Field::CPPTYPE_DOUBLE;
    if (!is_real && field->message_type() == nullptr) continue;
    const bool many = field->is_repeated();
    const int count = many ? access.FieldSize(message, field) : 1;
    for (int i = 0; i < count; ++i) {
      if (is_real && std::isfinite(GetNumber(message, *field, i))) continue;
      const absl::Status status =
          is_real
              ? Invalid("is not finite in {:.200}", message.ShortDebugString())
              : CheckNumbers(many ? access.GetRepeatedMessage(message, field, i)
                                  : access.GetMessage(message, field));
      if (!status.ok())
        return InField(scene::Indexed(field->name(), i), status);
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status Onlooker::Look(const World& world) {
  constexpr size_t kMostBytes = 64 << 20;
  const stream::View view = {
      .each = {{.vertices = true, .surfaces = true}, precision_},
      .events = true};
  Arena arena;
  KINEMA_ASSIGN_OR_RETURN(
      const absl::Cord encoded,
      stream::FrameEncoder(world, /*revision=*/1, catalog_, kMostBytes)
          .Encode(/*field=*/1, view, reader_, arena));
  const std::string bytes(encoded);
  google::protobuf::io::CodedInputStream in(
      reinterpret_cast<const uint8_t*>(bytes.data()),
      static_cast<int>(bytes.size()));
  v1::Frame frame;
  uint32_t size = 0;
  if (in.ReadTag() == 0 || !in.ReadVarint32(&size) ||
      !frame.ParseFromCodedStream(&in)) {
    return absl::DataLossError("the frame cannot be parsed");
  }
  return decoder_.Take(std::move(frame));
}

absl::Status Onlooker::CheckFinite() const {
  return CheckNumbers(decoder_.frame());
}

void Question(const World& world) {
  const query::Still still(world);
  for (const char* text :
       {"ray_cast {origin {x: 0.1 y: 3} direction {y: -1}}",
        "shape_cast {shape {sphere {}} position {x: -3} direction {x: 1}}",
        "overlap {shape {box {}}}", "closest_point {point {y: 1}}",
        "point_inside {point {y: 0.1}}", "contacts {}",
        "events {after_step: 0}"}) {
    v1::Query asked;
    Require(google::protobuf::TextFormat::ParseFromString(text, &asked), text);
    query::Answer(asked, still).IgnoreError();
  }
  scene::ListAllProperties(world);
}

void Exercise(World world, int steps) {
  Onlooker onlooker(/*precision=*/1e-3);
  const auto inspect = [&] {
    const absl::Status seen = onlooker.Look(world);
    Require(!absl::IsDataLoss(seen), std::string(seen.message()));
    Question(world);
  };
  inspect();
  for (int i = 0; i < steps; ++i) {
    if (!world.Step().ok()) return;
  }
  inspect();
}

}  // namespace kinema::fuzz
