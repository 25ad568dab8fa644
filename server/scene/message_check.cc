#include "server/scene/message_check.h"

#include <vector>

#include "core/base/status.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/unknown_field_set.h"
#include "server/scene/values.h"

namespace kinema::scene {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

// `index` is negative for a field that is not repeated.
absl::Status CheckElement(const Message& message, const FieldDescriptor* field,
                          int index) {
  const auto* reflection = message.GetReflection();
  if (field->cpp_type() == FieldDescriptor::CPPTYPE_MESSAGE) {
    return CheckAllKnown(
        index < 0 ? reflection->GetMessage(message, field)
                  : reflection->GetRepeatedMessage(message, field, index));
  }
  const int number =
      index < 0 ? reflection->GetEnumValue(message, field)
                : reflection->GetRepeatedEnumValue(message, field, index);
  if (field->enum_type()->FindValueByNumber(number) != nullptr) {
    return absl::OkStatus();
  }
  return Invalid("{} is no value of {}", number, field->enum_type()->name());
}

}  // namespace

absl::Status CheckAllKnown(const Message& message) {
  const auto* reflection = message.GetReflection();
  if (const auto& unknown = reflection->GetUnknownFields(message);
      !unknown.empty()) {
    return Invalid("{} has no field number {} in this version of Kinema",
                   message.GetDescriptor()->name(), unknown.field(0).number());
  }
  std::vector<const FieldDescriptor*> fields;
  reflection->ListFields(message, &fields);
  for (const FieldDescriptor* field : fields) {
    if (field->cpp_type() != FieldDescriptor::CPPTYPE_MESSAGE &&
        field->cpp_type() != FieldDescriptor::CPPTYPE_ENUM) {
      continue;
    }
    if (!field->is_repeated()) {
      KINEMA_RETURN_IF_ERROR(
          InField(field->name(), CheckElement(message, field, -1)));
      continue;
    }
    for (int i = 0; i < reflection->FieldSize(message, field); ++i) {
      const absl::Status status = CheckElement(message, field, i);
      if (!status.ok()) return InField(Indexed(field->name(), i), status);
    }
  }
  return absl::OkStatus();
}

}  // namespace kinema::scene
