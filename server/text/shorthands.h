// What scene text takes beyond protobuf's JSON. The reader and the JSON Schema
// both go by these.

#ifndef KINEMA_SERVER_TEXT_SHORTHANDS_H_
#define KINEMA_SERVER_TEXT_SHORTHANDS_H_

#include <cstddef>
#include <string>
#include <string_view>

#include "google/protobuf/descriptor.h"

namespace kinema::text {

// A message that may be written as a list of its fields, in their order.
struct Tuple {
  const google::protobuf::Descriptor* type;
  std::string_view form;
  // How many of the last fields may be left out.
  size_t optional_parts = 0;
  bool takes_one_number = false;
};

// Null for a message that is none.
const Tuple* FindTuple(const google::protobuf::Descriptor* type);

// A field named `value` holds any property's value as numbers, so it takes
// truth and colours too.
bool HoldsPropertyValue(const google::protobuf::FieldDescriptor& field);

// In lower case, without its enum's prefix.
std::string ShortName(const google::protobuf::EnumValueDescriptor& value);

}  // namespace kinema::text

#endif  // KINEMA_SERVER_TEXT_SHORTHANDS_H_
